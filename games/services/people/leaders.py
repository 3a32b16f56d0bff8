"""A club is never without a leader, and its lessons outlast the leader who opened them."""

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.models import Club, ClubMember, Player, Role
from games.services.common.refusals import Refused


def led_alone(player: Player) -> QuerySet[ClubMember]:
    others = ClubMember.objects.filter(club=OuterRef("club"), role=Role.LEADER).exclude(player=player)
    return player.in_clubs.filter(~Exists(others), role=Role.LEADER).select_related("club")


def require_successors(player: Player) -> None:
    if alone := led_alone(player).first():
        raise _last_leader(alone.club)


def step_down(leader: ClubMember) -> None:
    """For a caller who has locked the club. They have seen its invitations, so those go too."""
    club = leader.club
    successor = club.people.filter(role=Role.LEADER).exclude(pk=leader.pk).first()
    if successor is None:
        raise _last_leader(club)
    club.lessons.filter(owner=leader.player_id).update(owner=successor.player_id, revision=F("revision") + 1)
    club.invitations.all().delete()


def leave_all(player: Player) -> None:
    """For somebody who is being deleted, and is locked with all that is theirs."""
    for leader in player.in_clubs.filter(role=Role.LEADER):
        step_down(leader)
    tell_clubs(player)


def tell_clubs(player: Player) -> None:
    Club.objects.filter(pk__in=player.in_clubs.values("club")).update(revision=F("revision") + 1)


def _last_leader(club: Club) -> Refused:
    message = _("“%(title)s” needs a leader. First invite another leader, or delete the club.")
    return Refused("last_leader", message % {"title": club.title})
