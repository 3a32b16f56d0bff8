from games.models.classroom import Classroom, Member
from games.models.club import Club, ClubMember, Invitation, Role
from games.models.concerns import Flag, Report
from games.models.daily import DailyRun
from games.models.deck import HomeMadeDeck
from games.models.event import Event
from games.models.match import Match
from games.models.picture import Picture
from games.models.player import Player
from games.models.process import Process
from games.models.progress import ClubDeck, FactProgress, WeekProgress
from games.models.rating import Rating
from games.models.seat import Seat
from games.models.site import SiteSettings
from games.models.stored_options import StoredDeck

__all__ = [
    "Classroom",
    "Club",
    "ClubDeck",
    "ClubMember",
    "DailyRun",
    "Event",
    "FactProgress",
    "Flag",
    "HomeMadeDeck",
    "Invitation",
    "Match",
    "Member",
    "Picture",
    "Player",
    "Process",
    "Rating",
    "Report",
    "Role",
    "Seat",
    "SiteSettings",
    "StoredDeck",
    "WeekProgress",
]
