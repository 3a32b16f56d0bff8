"""Clearing out what nobody will come back for, a small batch to a transaction, so that play never waits for long."""

import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from games.models import Match, Player, Report
from games.services import site
from games.services.people import erasing, players, renaming
from games.services.people.erasing import Lot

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


def losses(settings: Mapping[str, Any]) -> dict[str, dict[str, int]]:
    """How much would go for good if these settings were saved, under a heading for each that costs anything."""
    lots = {}
    if settings.get("typed_names") is False:
        lots["Made-up names replace the typed ones of"] = renaming.typed()
    if days := settings.get("keep_days"):
        lots[f"Erased now, as older than {days} day{pluralize(days)}"] = erasing.expired(days)
    return {heading: {lot.label: lot.rows.count() for lot in each} for heading, each in lots.items()}


def replace_typed_names() -> None:
    if not site.read().typed_names:
        for lot in renaming.typed():
            erase(lot, stop=lambda: site.current().typed_names)


def follow_settings() -> dict[str, int]:
    """Replace and erase what the settings no longer allow. It stops if they change, so a slip can be taken back."""
    replace_typed_names()
    chosen = site.read()
    lots = erasing.expired(chosen.keep_days)
    return {lot.label: erase(lot, stop=lambda: site.current().changed_at != chosen.changed_at) for lot in lots}


def delete_in_batches(rows: QuerySet[Any], size: int | None = None) -> int:
    return erase(Lot("", rows, batch=size))


def erase(lot: Lot, stop: Callable[[], bool] = lambda: False) -> int:
    rows, size = lot.rows, lot.batch or BATCH
    keys = list(rows.values_list("pk", flat=True))
    deleted = 0
    for start in range(0, len(keys), size):
        if stop():
            break
        with transaction.atomic():
            # Asked again under the lock: somebody may have come back since.
            still = rows.filter(pk__in=keys[start : start + size]).select_for_update(skip_locked=True)
            doomed = list(still.values_list("pk", flat=True))
            lot.erase(rows.model._base_manager.filter(pk__in=doomed))
        deleted += len(doomed)
        time.sleep(BREATH_S)
    return deleted
