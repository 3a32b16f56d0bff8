"""Filing a report, and closing a report or a flag. Neither does anything to a player or a match."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Match, Player, Report, Seat
from games.models.concerns import Concern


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


def close(concern: Concern, status: str, moderator: Player) -> None:
    concern.status, concern.closed_by, concern.closed_at = status, moderator, timezone.now()
    concern.save(update_fields=["status", "closed_by", "closed_at"])
