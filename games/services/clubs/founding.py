"""Making a club, and what its leaders choose for it."""

from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Club, ClubMember, Player, Role
from games.services.clubs import access
from games.services.common.refusals import Refused
from games.services.matches.changing import locked_player
from games.services.matches.lobby import REPEAT_WITHIN

MAX_PEOPLE = 200
MAX_LEADERS = 10
MAX_CLUBS_LED = 20


@transaction.atomic
def found(founder: Player, title: str, *, standings: bool = True) -> ClubMember:
    """Returns the leader's place in the new club. A second tap gets that of the first."""
    founder = locked_player(founder)
    led = founder.in_clubs.filter(role=Role.LEADER)
    if repeat := led.filter(club__title=title, club__created_at__gte=timezone.now() - REPEAT_WITHIN).first():
        return repeat
    require_may_lead(founder)
    return Club.objects.create(title=title, standings=standings).people.create(player=founder, role=Role.LEADER)


def change(leader: ClubMember, title: str, standings: bool | None) -> None:
    with access.changing(leader) as club:
        club.title = title or club.title
        club.standings = club.standings if standings is None else standings


def require_may_lead(player: Player) -> None:
    """For a caller who has locked the player."""
    if player.is_guest:
        raise needs_account()
    if player.in_clubs.filter(role=Role.LEADER).count() >= MAX_CLUBS_LED:
        message = _("One account can lead %(number)s clubs at most.") % {"number": MAX_CLUBS_LED}
        raise Refused("too_many_clubs", message)


def require_room(club: Club, newcomers: int = 1) -> None:
    if club.people.count() + newcomers > MAX_PEOPLE:
        raise Refused("club_full", _("A club can have %(number)s people at most.") % {"number": MAX_PEOPLE})


def needs_account() -> Refused:
    return Refused("needs_account", _("That takes an account. Please sign in first."), HTTPStatus.FORBIDDEN)
