"""What the admin's first page shows."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Sum
from django.utils import timezone

from games.admin import clubs
from games.admin.display import concerns_table, latest, link, table
from games.models import Classroom, Club, Flag, Match, Player, Process, Report

DAYS = 14


class Day(NamedTuple):
    start: datetime
    matches: int


def overview(user: Player) -> dict[str, Any]:
    playing = Match.objects.filter(status=Match.Status.PLAYING, stop_reason="")
    reports = Report.objects.filter(status=Report.Status.OPEN)
    flags = Flag.objects.filter(status=Flag.Status.OPEN).select_related("player")
    panels = {}
    if user.has_perm("games.view_report"):
        panels["Open reports"] = concerns_table(latest(reports), "Open reports")
    if user.has_perm("games.view_flag"):
        panels["Flagged players"] = concerns_table(latest(flags), "Flagged players")
    if user.has_perm("games.view_match"):
        live = map(_live_match, latest(playing.prefetch_related("seats")))
        panels["Live matches"] = table("Live matches", ["Match", "Players", "Table"], live)
    days = matches_a_day()
    return {
        "live_count": playing.count(),
        "waiting_count": Match.objects.filter(status=Match.Status.WAITING).count(),
        "people": Process.objects.alive().aggregate(total=Sum("people", default=0))["total"],
        "live_classes": Classroom.objects.in_use().count(),
        "live_clubs": clubs.live(Club.objects.all()).count(),
        "version": settings.SNAP_VERSION,
        "offers_backup": user.is_superuser and connection.vendor == "sqlite",
        "open_reports": reports.count(),
        "open_flags": flags.count(),
        "days": days,
        "busiest": max(day.matches for day in days),
        "panels": panels,
    }


def _live_match(match: Match) -> list[str]:
    names = ", ".join(seat.name for seat in match.seats.all())
    return [link(match), names, link(match, "Watch", match.get_absolute_url())]


def matches_a_day() -> list[Day]:
    """Today first. A count for each day uses the index; grouping by date would call Python for each row on SQLite."""
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    played = Match.objects.filter(origin=Match.Origin.PLAYED, started_at__isnull=False)
    starts = (today - timedelta(days=back) for back in range(DAYS))
    return [
        Day(start, played.filter(created_at__gte=start, created_at__lt=start + timedelta(days=1)).count())
        for start in starts
    ]
