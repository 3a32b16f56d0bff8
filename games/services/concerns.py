"""Filing and closing reports and flags. Neither does anything to a player or a match."""

from collections.abc import Collection

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Flag, Match, Player, Report, Seat
from games.models.concerns import Concern
from games.record import suspicion
from games.record.log import Log

CALLS_KEPT = 50


@transaction.atomic
def report(match: Match, seat: Seat | None, reason: str, sent_before: Collection[int] = ()) -> Report:
    """Report a seat, or the whole match. An open report that says the same is counted up, once for each sender."""
    # The lock makes a class that reports at the same moment queue up behind one row.
    locked = Match.objects.select_for_update().filter(pk=match.pk).first()
    player_id, name = (seat.player_id, seat.name) if seat else (None, "")
    same = {"match": locked, "code": match.code, "player_id": player_id, "name": name, "reason": reason}
    found = Report.objects.filter(status=Report.Status.OPEN, **same).first()
    if found is None:
        return Report.objects.create(**same)
    if found.pk not in sent_before:
        Report.objects.filter(pk=found.pk).update(times=F("times") + 1)
    return found


def flag_suspects(match: Match, log: Log) -> None:
    """Runs in the transaction that ends a match, while other matches' events wait."""
    if match.origin != Match.Origin.PLAYED:
        return
    players = dict(match.seats.exclude(player=None).values_list("number", "player"))
    found = {(players[finding.seat], finding.kind): finding for finding in suspicion.findings(log, players)}
    for (player_id, kind), finding in sorted(found.items()):
        key = {"player_id": player_id, "kind": kind, "status": Flag.Status.OPEN}
        # Another process may be flagging the same player, and a clash must not undo the end of a match.
        Flag.objects.bulk_create([Flag(**key, times=0)], ignore_conflicts=True)
        calls = msgspec.to_builtins(finding.calls[:CALLS_KEPT])
        Flag.objects.filter(**key).update(times=F("times") + 1, match=match, summary=finding.summary, calls=calls)


def close(concern: Concern, status: str, moderator: Player) -> None:
    concern.status, concern.closed_by, concern.closed_at = status, moderator, timezone.now()
    concern.save(update_fields=["status", "closed_by", "closed_at"])
