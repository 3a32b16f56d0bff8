"""Links and small tables, for read-only fields and the overview. Inlines cannot show only the latest rows."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import models
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.timezone import localtime

from games.models import Flag, Match, Player, Report, Seat
from games.services.moderation import seats

RECENT = 10


def page_of(row: models.Model, view: str = "change", back: str = "") -> str:
    route = f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}"
    return reverse(route, args=[row.pk], query={"next": back} if back else None)


def link(row: models.Model, text: str = "", url: str = "") -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url or page_of(row), text or row)


def table(label: str, headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    return render_to_string("admin/table.html", {"label": label, "headings": headings, "rows": list(rows)})


def ms(time_ms: int | None) -> str:
    return f"{time_ms} ms" if time_ms else "-"


def when(moment: datetime) -> str:
    return f"{localtime(moment):%d %b %Y %H:%M}"


def on_device_of(name: str, holder: Player) -> str:
    return format_html("<bdi>{}</bdi>, on the device of {}", name, link(holder))


def latest(*querysets: models.QuerySet[Any]) -> list[Any]:
    return [row for rows in querysets for row in rows.order_by("-id")[:RECENT]]


def concerns_table(concerns: Iterable[Report | Flag], label: str = "Reports and flags") -> str:
    def cells(row: Report | Flag) -> list[Any]:
        if isinstance(row, Report):
            what, about = row.get_reason_display(), row.subject
        else:
            what, about = row.get_kind_display(), row.player.name
        return [link(row, what), about, row.times, f"{localtime(row.created_at):%d %b %H:%M}", row.get_status_display()]

    return table(label, ["What", "About", "Times", "When", "Status"], map(cells, concerns))


def seats_table(match: Match) -> str:
    headings = ["Name at the table", "Player", "Left", "Handicap", "Place", "Score", "Races", "Mistakes"]
    headings += ["Best", "Typical"]
    shown = len(headings) if match.status == Match.Status.ENDED else headings.index("Place")
    rows = []
    for seat in match.seats.select_related("player", "ghost_of"):
        who = [seat.name, _occupant(seat), "Yes" if seat.left else "-"]
        results = [
            seat.place or "-",
            seat.result.score,
            seat.races_won,
            seat.mistakes,
            ms(seat.best_ms),
            ms(seat.typical_ms),
        ]
        rows.append([*who, ms(seat.handicap_ms), *results][:shown])
    return table("Seats", headings[:shown], rows)


def _occupant(seat: Seat) -> str:
    if not seats.is_person(seat):
        return f"{seat.get_bot_level_display()} bot"
    if (player := seat.player or seat.ghost_of) is None:
        return "Ghost of nobody here" if seat.is_ghost else "Nobody here"
    if seats.is_second_player(seat):
        return format_html("{} on the device of {}", "Ghost of somebody" if seat.is_ghost else "Somebody", link(player))
    return format_html("Ghost of {}", link(player)) if seat.is_ghost else link(player)
