"""The only writer of events.

Invariants:
- An append lands only if its process still holds the match's token and the log ends where the host thinks it does.
- An append is all or nothing, and the one that ends a match writes its results too. So no result is counted twice.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any, NamedTuple

import msgspec
from django.db import Error, connection, transaction
from django.db.models import F
from django.utils import timezone

from games.engine.events import BaseEvent, Ended
from games.engine.log import Log
from games.models import Event as EventRow
from games.models import Match
from games.services.storage import results
from games.variants import GAMES

# Plain SQL: through the ORM, these two statements cost more than all the rest of an event.
ADVANCE = f"UPDATE {Match._meta.db_table} SET last_seq = %s WHERE id = %s AND host_token = %s AND last_seq = %s"
INSERT = f"INSERT INTO {EventRow._meta.db_table} (match_id, seq, type, json) VALUES (%s, %s, %s, %s)"
# Somebody who keeps one match's row locked must not hold up the others.
IMPATIENT = "SET LOCAL lock_timeout = '1s'"
ADVANCE_AND_INSERT = (
    f"WITH advanced AS ({ADVANCE} RETURNING id) INSERT INTO {EventRow._meta.db_table} (match_id, seq, type, json) "
    "SELECT stored.* FROM advanced, (VALUES {rows}) AS stored"
)

_decoders = {name: msgspec.json.Decoder(game.event) for name, game in GAMES.items()}


class Append(NamedTuple):
    match_id: int
    events: Sequence[BaseEvent]


def append_all(token: str, appends: Sequence[Append]) -> list[bool | Exception]:
    """Store several matches' events with one commit. Each is accepted, refused, or fails with its own error."""
    # An ending locks players' rows, in an order that two endings in one transaction would break.
    if len(appends) > 1 and not _ends_any(appends):
        try:
            return list(_commit(token, appends))
        except Error as error:
            if not _still_connected():
                return [error] * len(appends)
    outcomes: list[bool | Exception] = []
    for append in appends:
        try:
            outcomes += _commit(token, [append])
        except Exception as error:
            outcomes.append(error)
            if not _still_connected():
                return outcomes + [error] * (len(appends) - len(outcomes))
    return outcomes


def _still_connected() -> bool:
    """If not, the connection is closed, so that the next attempt opens a new one."""
    usable = connection.connection is not None and connection.is_usable()
    if not usable:
        connection.close()
    return usable


def _commit(token: str, appends: Sequence[Append]) -> list[bool]:
    is_postgresql, accepted = connection.vendor == "postgresql", []
    if is_postgresql and not _ends_any(appends):
        return _commit_in_one_trip(token, appends)
    with transaction.atomic(), connection.cursor() as cursor:
        if is_postgresql:
            cursor.execute(IMPATIENT)
        rows = []
        for match_id, events in appends:
            cursor.execute(ADVANCE, (events[-1].seq, match_id, token, events[0].seq - 1))
            accepted.append(cursor.rowcount == 1)
            if accepted[-1]:
                rows += _rows(match_id, events)
        cursor.executemany(INSERT, rows)
        for (match_id, events), stored in zip(appends, accepted, strict=True):
            if stored and isinstance(events[-1], Ended):
                match = Match.objects.get(pk=match_id)
                _finish(match, read_log(match))
    return accepted


def _commit_in_one_trip(token: str, appends: Sequence[Append]) -> list[bool]:
    """PostgreSQL runs the statements of one message as one transaction. That saves four round trips or more."""
    statements = [IMPATIENT]
    values: list[Any] = []
    for match_id, events in appends:
        statements.append(ADVANCE_AND_INSERT.format(rows=", ".join(["(%s, %s, %s, %s)"] * len(events))))
        values += (events[-1].seq, match_id, token, events[0].seq - 1, *chain(*_rows(match_id, events)))
    with connection.cursor() as cursor:
        cursor.execute("; ".join(statements), values)
        return [cursor.nextset() and cursor.rowcount > 0 for _ in appends]


def _ends_any(appends: Sequence[Append]) -> bool:
    return any(isinstance(append.events[-1], Ended) for append in appends)


def would_take(token: str, append: Append) -> bool:
    """Whether an append that failed would now get an answer. Nothing is stored."""
    try:
        with transaction.atomic():
            _commit(token, [append])
            transaction.set_rollback(True)
    except Exception:
        _still_connected()
        return False
    return True


@transaction.atomic
def prove_writable() -> None:
    """Raises unless a new match could store its events. It leaves nothing behind, but does commit."""
    match = Match.objects.create(status=Match.Status.ENDED)
    EventRow.objects.create(match=match, seq=1)
    match.delete()


@transaction.atomic
def end_if_stopped(token: str, code: str) -> bool:
    """End a match that was stopped while no host could run it, storing as much as can be. Says if it did."""
    match = (
        Match.objects.select_for_update(no_key=True).filter(code=code, host_token=token).exclude(stop_reason="").first()
    )
    if match is None:
        return False
    stored, log = match.last_seq, _stopped(read_log(match), match)
    with suppress(Error), transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(INSERT, _rows(match.pk, log.events[stored:]))
    _mark_ended(match, log)
    with suppress(Error), transaction.atomic():
        results.record(match, log)
    return True


@transaction.atomic
def add_whole(match: Match, log: Log) -> None:
    """Store a finished match that was not played here. Its row and its seats must exist already."""
    with connection.cursor() as cursor:
        cursor.executemany(INSERT, _rows(match.pk, log.events))
    _finish(match, log)


def _rows(match_id: int, events: Sequence[BaseEvent]) -> list[tuple[int, int, str, str]]:
    return [(match_id, event.seq, event.type, msgspec.json.encode(event).decode()) for event in events]


def _finish(match: Match, log: Log) -> None:
    _mark_ended(match, log)
    results.record(match, log)


def _mark_ended(match: Match, log: Log) -> None:
    ended = log.events[-1]
    assert isinstance(ended, Ended)
    Match.objects.filter(pk=match.pk).update(
        status=Match.Status.ENDED,
        ended_at=timezone.now(),
        end_reason=ended.reason,
        duration_ms=ended.at_ms,
        last_seq=ended.seq,
        host_token="",
        paused_by=None,
        revision=F("revision") + 1,
    )
    match.refresh_from_db()


def decode(match: Match, stored: str) -> BaseEvent:
    event: BaseEvent = _decoders[match.game].decode(stored)
    return event


def read_log(match: Match) -> Log:
    """The log so far. Until the match has ended, nothing but frames made from it may leave the server."""
    stored = match.events.order_by("seq").values_list("json", flat=True)
    log = Log(match.options, [seat.entrant for seat in match.seats.all()], [decode(match, text) for text in stored])
    return _stopped(log, match) if match.status == Match.Status.ENDED and match.stop_reason else log


def _stopped(log: Log, match: Match) -> Log:
    """The log with the ending that a host would give it. That is always the same, so it need not have been stored."""
    if log.events and isinstance(log.events[-1], Ended):
        return log
    state = log.final_state()
    referee = state.options.game.referee(state, Random(0))
    ending = [] if state.seq else referee.start(0)
    for seat in match.seats.filter(left=True).reverse():
        ending += referee.leave(state.at_ms, seat.number)
    ending += referee.stop(state.at_ms, "abandoned" if match.stop_reason == "abandoned" else "stopped")
    return Log(log.options, log.players, [*log.events, *ending])
