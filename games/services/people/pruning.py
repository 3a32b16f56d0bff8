"""Clearing out what nobody will come back for, a small batch to a transaction, so that play never waits for long."""

import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models import Match, Player, Report
from games.services.people import players

ROOM_STALE_AFTER = timedelta(days=7)
GUEST_IDLE_AFTER = timedelta(days=30)
UNPLAYED_KEPT_FOR = timedelta(days=1)
BATCH = 100
# SQLite's lock has no queue: a waiting writer tries again every so often, and must find it free.
BREATH_S = 0.02


def stale_rooms() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.WAITING, seen_at__lt=timezone.now() - ROOM_STALE_AFTER)


def unplayed_matches() -> QuerySet[Match]:
    """One that has been reported stays, as evidence."""
    old = Match.objects.filter(unplayed=True, ended_at__lt=timezone.now() - UNPLAYED_KEPT_FOR)
    return old.filter(~Exists(Report.objects.filter(match=OuterRef("pk"))))


def idle_guests() -> QuerySet[Player]:
    """Guests to whom nothing points: no seat, no table that they run, no report. A ban is kept until it ends."""
    now = timezone.now()
    guests = Player.objects.filter(is_guest=True, seen_at__lt=now - GUEST_IDLE_AFTER).exclude(banned_until__gt=now)
    for model, field in players.references():
        if not model._meta.auto_created:
            guests = guests.filter(~Exists(model._base_manager.filter(**{field.name: OuterRef("pk")})))
    return guests


def expired_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=timezone.now())


def delete_in_batches(rows: QuerySet[Any], size: int | None = None) -> int:
    size = size or BATCH
    keys = list(rows.values_list("pk", flat=True))
    deleted = 0
    for start in range(0, len(keys), size):
        with transaction.atomic():
            # Asked again under the lock: somebody may have come back since.
            still = rows.filter(pk__in=keys[start : start + size]).select_for_update(skip_locked=True)
            doomed = list(still.values_list("pk", flat=True))
            rows.model._base_manager.filter(pk__in=doomed).delete()
        deleted += len(doomed)
        time.sleep(BREATH_S)
    return deleted
