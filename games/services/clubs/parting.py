"""Leaving a club, being removed from it, and its end."""

from django.db.models import Q

from games.models import Club, ClubMember, Match, Player, Role
from games.services.clubs import access, invitations
from games.services.common import locks, notify
from games.services.matches import interruptions
from games.services.people import leaders, players
from games.services.retention import erasing, lots
from games.services.retention.lots import Lot


def leave(me: ClubMember) -> None:
    with access.changing(me, as_leader=False) as club:
        _part(access.member_of(club, me.pk))


def remove(leader: ClubMember, member: int, withdraw: bool | None = False) -> None:
    """A child is erased. Anybody else keeps all that is theirs, and the invitations of today no longer admit them."""
    with access.changing(leader, is_news=False) as club:
        going = access.member_of(club, member)
    lots.erase_all(what_goes_with(going))
    with access.changing(leader) as club:
        going = access.member_of(club, member)
        if going.is_child:
            club.last_list = ""
            players.delete(going.player)
            return
        _part(going)
        if withdraw:
            club.invitations.all().delete()
        for invitation in club.invitations.all():
            invitation.barred.add(going.player)


def what_goes_with(member: ClubMember) -> list[Lot]:
    return erasing.with_child(member.player) if member.is_child else [erasing.progress_of(Q(member=member))]


def delete(leader: ClubMember) -> None:
    with access.changing(leader) as club:
        club.invitations.all().delete()
    lots.erase_all(what_goes_with_club(club))


def what_goes_with_club(club: Club) -> list[Lot]:
    return erasing.of_clubs(Club.objects.filter(pk=club.pk))


def hand_on(club: Club, successor: Player, *, alone: bool) -> None:
    """An administrator's way. With `alone`, those who led it are out of the club."""
    with access.locked(club.pk) as club:
        others = list(club.people.filter(role=Role.LEADER).exclude(player=successor)) if alone else []
        if successor.pk not in locks.players_with_all_theirs(successor, *(other.player for other in others)):
            raise locks.player_gone()
        # First, so that a club with ten leaders has room.
        club.people.filter(pk__in=[other.pk for other in others]).update(role=Role.MEMBER)
        invitations.make_leader(club, successor)
        for other in others:
            _part(other)


def _part(member: ClubMember) -> None:
    """For a caller who has locked the club. Their open pages and sockets find out at once."""
    player = locks.player_with_all_theirs(member.player)
    if member.is_leader:
        leaders.step_down(member)
    member.delete()
    player.memberships.filter(classroom__club=member.club_id).update(left=True)
    for match in Match.objects.naming(player).filter(club=member.club_id).unfinished():
        if match.seats_of(player) or match.has_controls(player):
            interruptions.leave(match, player)
    Match.objects.filter(club=member.club_id, owner=player).update(owner=None)
    notify.close_sockets_of_player(player.pk)
