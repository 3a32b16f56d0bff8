"""How anything is erased: a small batch to a transaction, so that play never waits for long.

A page that asks first counts the very lots that it will then erase. If erasing is cut off, a repeat finishes it.
"""

import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Classroom, Club, Match, Player, Seat
from games.services.common import locks

# SQLite's lock has no queue: a waiting writer tries again every so often, and must find it free.
BREATH_S = 0.02


class Lot(NamedTuple):
    """Rows of one kind, and how to erase a batch of them once it is locked."""

    label: str
    rows: QuerySet[Any]
    erase: Callable[[QuerySet[Any]], object] = QuerySet.delete
    batch: int = 100


def counted(lots: Iterable[Lot]) -> dict[str, int]:
    """Without those that are empty."""
    return {lot.label: count for lot in lots if (count := lot.rows.count())}


def erase_all(lots: Iterable[Lot], stop: Callable[[], bool] = lambda: False) -> dict[str, int]:
    return {lot.label: erase(lot, stop) for lot in lots}


def erase(lot: Lot, stop: Callable[[], bool] = lambda: False) -> int:
    keys, table = list(lot.rows.values_list("pk", flat=True)), lot.rows.model._base_manager
    erased = 0
    for start in range(0, len(keys), lot.batch):
        if stop():
            break
        batch = keys[start : start + lot.batch]
        with transaction.atomic():
            _hold(table.filter(pk__in=batch))
            # Asked again under the lock: somebody may have come back since.
            doomed = list(lot.rows.filter(pk__in=batch).values_list("pk", flat=True))
            lot.erase(table.filter(pk__in=doomed))
        erased += len(doomed)
        time.sleep(BREATH_S)
    return erased


def _hold(rows: QuerySet[Any]) -> None:
    """With all that changes when they go."""
    if rows.model is Player:
        locks.players_with_all_theirs(*rows, deleting=True)
    elif rows.model is Match:
        ids = list(rows.values_list("pk", flat=True))
        locks.hold(Match.objects.filter(Q(pk__in=ids) | Q(rematch__in=ids) | Q(raced__in=ids)))
    elif rows.model is Seat:
        locks.hold(Match.objects.filter(pk__in=rows.values("match")))
    else:
        locks.hold(rows)
        if rows.model is Club:
            locks.hold(Classroom.objects.filter(club__in=rows))
            locks.hold(Match.objects.filter(club__in=rows))
        if rows.model is Classroom:
            locks.hold(Match.objects.filter(classroom__in=rows))
