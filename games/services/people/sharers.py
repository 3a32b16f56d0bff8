"""The others who have played on a player's device. They have no row of their own, and are known by their names."""

from django.db import transaction
from django.db.models import F, Q, QuerySet

from games.models import Classroom, Match, Member, Player, Seat
from games.services.common import locks, notify, spelling
from games.services.people import history


def names(holder: Player) -> list[str]:
    found = {name for rows in (_seats(holder), _members(holder)) for name in rows.values_list("name", flat=True)}
    return sorted(found, key=spelling.sort_key)


@transaction.atomic
def rename(holder: Player, old: str, new: str) -> bool:
    """At their seats, their ghosts and in their classes. Says whether anybody had that name."""
    locks.player_with_all_theirs(holder)
    seats = _seats(holder).filter(name=old)
    for match in Match.objects.filter(pk__in=seats.values("match"), ended_at=None):
        notify.match_changed(match)
    if in_classes := _members(holder).filter(name=old).update(name=new):
        tell_classes(holder)
    return bool(seats.update(name=new) or in_classes)


def tell_classes(holder: Player) -> None:
    """That a name on this device has changed."""
    members = Member.objects.filter(Q(player=holder) | Q(sibling=holder))
    Classroom.objects.filter(pk__in=members.values("classroom")).update(revision=F("revision") + 1)


def _seats(holder: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(Q(player=holder, sibling=None) | Q(ghost_of=holder, shared=True)).exclude(
        pk__in=history.own_seats(holder)
    )


def _members(holder: Player) -> QuerySet[Member]:
    return holder.memberships.filter(shared=True, sibling=None)
