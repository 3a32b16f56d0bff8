"""What a result says to one of its own players: their best, their day, their misses and their challengers."""

import json
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import ngettext

from games.models import Match, Player, Seat
from games.services.common import locales
from games.services.people import progress
from games.web.common import links

# Of the pace. A pair that was found sooner gets the green square.
QUICK_SHARE = 1 / 2
SQUARES_A_LINE = 10


def own_result_context(request: HttpRequest, match: Match, mine: list[Seat]) -> dict[str, Any]:
    if not match.options.game.has_facts:
        return {}
    if match.classroom_id:
        return {"missed": _missed(match, mine)}
    race_link = links.shareable(request, reverse("race", args=[match.code]))
    context: dict[str, Any] = {"race_link": race_link, "missed": _missed(match, mine)}
    player, own = request.user, next((seat for seat in mine if not seat.shared), None)
    if not isinstance(player, Player) or own is None or own.snap_ms is None:
        return context
    context |= {"own": own, "best": progress.best(own, match), "challenges": progress.races_against(player, match)}
    if match.day and match.first_attempt:
        streak = progress.streak(player, match.day)
        context["daily"] = {
            "streak": streak,
            "quicker_than": progress.quicker_than(own, match.day),
            "lines": _lines_for_a_chat(match, match.day, own, streak, race_link),
        }
    return context


def _missed(match: Match, mine: list[Seat]) -> list[dict[str, Any]]:
    assert match.deck
    faces, total = match.deck.cards, match.deck.sum
    pairs = {frozenset(pair): pair for seat in mine for pair in seat.result.missed}.values()
    return [
        {"cards": json.dumps([one, other]), "one": faces[one], "other": faces[other]}
        for one, other in pairs
        if total is not None or not faces[one].is_like(faces[other])
    ]


def _lines_for_a_chat(match: Match, day: date, seat: Seat, streak: int, link: str) -> str:
    """A square for each pair says how it went, and nothing of its cards or of when it came."""
    squares = [
        "⬜" if ms is None else "🟩" if ms <= match.options.pace_ms * QUICK_SHARE else "🟨"
        for *_cards, ms in seat.result.answers
    ]
    rows = ["".join(squares[start : start + SQUARES_A_LINE]) for start in range(0, len(squares), SQUARES_A_LINE)]
    days = ngettext("%(count)s day in a row", "%(count)s days in a row", streak) % {"count": streak}
    title = f"Snap! {locales.day(day)}"
    return "\n".join([title, f"⚡ {seat.snap_ms} ms" + (f" · {days}" if streak > 1 else ""), *rows, link])
