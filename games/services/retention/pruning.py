"""Clearing out what nobody will come back for, and what the site's settings no longer allow."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q
from django.template.defaultfilters import pluralize
from django.utils import timezone

from games.models import Classroom, Invitation, Match, Report
from games.services.common import site
from games.services.retention import erasing, lots, renaming
from games.services.retention.guests import Going
from games.services.retention.lots import Lot

ROOM_STALE_AFTER = timedelta(days=7)
GUEST_IDLE_AFTER = timedelta(days=30)
UNPLAYED_KEPT_FOR = timedelta(days=1)


def unused_classes() -> list[Lot]:
    return erasing.of_classes(
        Classroom.objects.filter(round=0, changed_at__lt=timezone.now() - erasing.FORGOTTEN_AFTER)
    )


def stale_rooms() -> Lot:
    rooms = Match.objects.filter(status=Match.Status.WAITING, seen_at__lt=timezone.now() - ROOM_STALE_AFTER)
    # A club's is used again, and remembers its game.
    return Lot("Stale waiting rooms", rooms.filter(is_club_table=False))


def old_invitations() -> Lot:
    return Lot("Old invitations", Invitation.objects.filter(expires_at__lt=timezone.now()))


def unplayed_matches() -> Lot:
    """One that has been reported stays, as evidence."""
    old = Match.objects.filter(unplayed=True, ended_at__lt=timezone.now() - UNPLAYED_KEPT_FOR)
    return erasing.matches(old.filter(~Exists(Report.objects.filter(match=OuterRef("pk")))))


def idle_guests() -> Lot:
    return erasing.idle_guests(Q(seen_at__lt=timezone.now() - GUEST_IDLE_AFTER), Going())._replace(label="Idle guests")


def expired_sessions() -> Lot:
    return Lot("Expired sessions", Session.objects.filter(expire_date__lt=timezone.now()))


def losses(settings: Mapping[str, Any]) -> dict[str, dict[str, int]]:
    """How much would go for good if these settings were saved, under a heading for each that costs anything."""
    going = {}
    if settings.get("typed_names") is False:
        going["Made-up names replace the typed ones of"] = renaming.typed(settings.get("leaders_type_names", False))
    if days := settings.get("keep_days"):
        going[f"Erased now, as older than {days} day{pluralize(days)}"] = erasing.expired(days)
    return {heading: {lot.label: lot.rows.count() for lot in each} for heading, each in going.items()}


def replace_typed_names() -> None:
    if not (chosen := site.read()).typed_names:
        spare = chosen.leaders_type_names
        lots.erase_all(
            renaming.typed(spare), stop=lambda: site.current().typed_names or site.current().leaders_type_names > spare
        )


def follow_settings() -> dict[str, int]:
    """Replace and erase what the settings no longer allow. It stops if they change, so a slip can be taken back."""
    replace_typed_names()
    chosen = site.read()
    return lots.erase_all(
        erasing.expired(chosen.keep_days), stop=lambda: site.current().changed_at != chosen.changed_at
    )
