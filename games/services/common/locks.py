"""Every lock that a change waits for. They last until its transaction ends, and are taken in this order:

1. `Turn.FINDING`
2. clubs, by id
3. classes, by id
4. matches, by id
5. players, by id
6. club members, by id, for their progress
7. a stored deck, and then pictures, by id
8. `Turn.STARTING`

A member's row is changed only under its club's or class's lock, and a seat's under its match's. Upkeep that keeps to no
order skips the rows that are locked. SQLite's writers queue anyway, so all this is for PostgreSQL.

Clubs, classes and matches are locked with `no_key`. When a row is written twice, its commit checks each foreign key
again, and a full lock on the row that it points to would make it wait out of order.
"""

from collections.abc import Iterable
from enum import IntEnum
from http import HTTPStatus
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Classroom, Club, ClubMember, Match, Member, Player
from games.services.common.refusals import Refused


class Turn(IntEnum):
    """Any numbers that nothing else in the database locks."""

    FINDING = 0x534E4150
    STARTING = 0x4445414C


def take_turn(turn: Turn) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int(turn)])


def hold(rows: QuerySet[Any]) -> set[int]:
    """Lock rows that are not players'. Returns the ids of those that are still there."""
    return set(rows.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk", flat=True))


def players(ids: Iterable[int | None] | QuerySet[Any], *, deleting: bool = False) -> dict[int, Player]:
    """Fresh rows of those who still exist. Unless `deleting`, they can sit down elsewhere meanwhile."""
    rows = Player.objects.filter(pk__in=ids).select_for_update(no_key=not deleting).order_by("pk")
    return {row.pk: row for row in rows}


def players_with_all_theirs(*people: Player, deleting: bool = False) -> dict[int, Player]:
    """The same, after their clubs, classes and matches. Finished ones too: a rematch or a report copies players out."""
    clubs = Club.objects.filter(pk__in=ClubMember.objects.filter(player__in=people).values("club"))
    joined = Member.objects.filter(Q(player__in=people) | Q(sibling__in=people)).order_by().values("classroom")
    classes = Classroom.objects.filter(pk__in=joined.union(Classroom.objects.filter(owner__in=people).values("pk")))
    matches = Match.objects.naming(*people, also=["removed", "seats__ghost_of", "seats__sibling", "classroom__owner"])
    while True:
        with transaction.atomic():
            held = [(rows, hold(rows)) for rows in (clubs, classes, matches)]
            found = players([person.pk for person in people], deleting=deleting)
            if all(ids.issuperset(rows.values_list("pk", flat=True)) for rows, ids in held):
                return found
            # They joined something between the locks. Waiting for that now could deadlock, so let go.
            transaction.set_rollback(True)


def player_with_all_theirs(player: Player) -> Player:
    if fresh := players_with_all_theirs(player).get(player.pk):
        return fresh
    raise player_gone()


def player_gone() -> Refused:
    return Refused("not_found", _("This player is not here any more."), HTTPStatus.NOT_FOUND)


def signed_out() -> Refused:
    return Refused("signed_out", _("You have just been signed out. Please try again."), HTTPStatus.FORBIDDEN)
