"""The figures on the admin's first page."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Sum
from django.utils import timezone

from games.admin.base import RECENT
from games.models import Flag, Match, Process, Report

DAYS = 14


class Day(NamedTuple):
    start: datetime
    matches: int


def overview() -> dict[str, Any]:
    playing = Match.objects.filter(status=Match.Status.PLAYING)
    days = matches_a_day()
    return {
        "live_count": playing.count(),
        "live": playing.prefetch_related("seats").order_by("-id")[:RECENT],
        "waiting_count": Match.objects.filter(status=Match.Status.WAITING).count(),
        "people": Process.objects.alive().aggregate(total=Sum("people", default=0))["total"],
        "days": days,
        "busiest": max(day.matches for day in days),
        "reports": Report.objects.filter(status=Report.Status.OPEN).order_by("-id")[:RECENT],
        "flags": Flag.objects.filter(status=Flag.Status.OPEN).select_related("player").order_by("-id")[:RECENT],
    }


def matches_a_day() -> list[Day]:
    """Today first. A count for each day uses the index; grouping by date would call Python for each row on SQLite."""
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    played = Match.objects.filter(origin=Match.Origin.PLAYED, started_at__isnull=False)
    starts = (today - timedelta(days=back) for back in range(DAYS))
    return [
        Day(start, played.filter(created_at__gte=start, created_at__lt=start + timedelta(days=1)).count())
        for start in starts
    ]
