from games.models.concerns import Flag, Report
from games.models.daily import DailyRun
from games.models.deck import HomeMadeDeck
from games.models.event import Event
from games.models.match import Match
from games.models.player import Player
from games.models.process import Process
from games.models.seat import Seat
from games.models.site import SiteSettings

__all__ = ["DailyRun", "Event", "Flag", "HomeMadeDeck", "Match", "Player", "Process", "Report", "Seat", "SiteSettings"]
