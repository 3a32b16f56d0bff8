"""All that the site keeps about one person, for them to download."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone

from games.models import Match, Player
from games.play.options import Options
from games.record.recorder import RESULT_FIELDS
from games.services.people import history

ACCOUNT = (
    "name",
    "animal",
    "email",
    "is_guest",
    "date_joined",
    "last_login",
    "seen_at",
    "banned_until",
    "ban_reason",
    "name_fixed_until",
)
RATING = ("rating", "rating_mu", "rating_sigma", "rated_matches", "on_leaderboard")
MATCH = ("code", "status", "visibility", "origin", "created_at", "ended_at", "end_reason", "rated", "day")
OPTIONS = ("game", *Options.__struct_fields__, "pairs", "deck_key")
DECK = ("key", "title", "groups", "removed", "created_at", "changed_at")
CLASS = ("code", "status", "preset", "deck_key", "pairs", "pace_ms", "rounds", "names", "created_at")
MEMBER = ("name", "animal", "shared", "removed", "asking", "left", "seen_at")
SEAT = ("number", "name", "animal", "handicap_ms", "left", "shared", "pauses", *RESULT_FIELDS, "rating_change")


def collect(player: Player, link_to: Callable[[str], str]) -> dict[str, Any]:
    """Of a match's cards it has only the pairs, once it has ended. Its moves are behind the link to its log."""
    seats = defaultdict(list)
    for seat in player.seats.values("match", *SEAT):
        seats[seat.pop("match")].append(seat)
    matches = history.matches_of(player).values("pk", "owner", "creator", *MATCH, *OPTIONS)
    for match in matches:
        match["i_opened_it"] = match.pop("owner") == player.pk
        match["i_ran_it"] = match.pop("creator") == player.pk
        match["my_seats"] = seats[match.pop("pk")]
        match["log"] = link_to(reverse("log", args=[match["code"]])) if match["status"] == Match.Status.ENDED else None
    found = {
        "format": "snap-player",
        "version": 1,
        "account": {"username": None if player.is_guest else player.username} | _fields(player, ACCOUNT),
        "rating": _fields(player, RATING),
        "matches": list(matches),
        "my_ghost_raced_in": list(player.ghosts.values_list("match__code", flat=True)),
        "decks": list(player.decks.order_by("pk").values(*DECK)),
        "classes_i_opened": list(player.classes.order_by("pk").values(*CLASS)),
        "classes_i_joined": list(player.memberships.values("classroom__code", *MEMBER)),
        "removed_from": list(player.removed_from.values_list("code", flat=True)),
        # Not the table of a report, nor its day: at a small table either would tell who sent it.
        "reports_about_me": list(player.reports.values("reason", "name", "shared", "status")),
        "flags": list(player.flags.values("kind", "summary", "status", "created_at")),
    }
    return {part: _in_local_time(value) for part, value in found.items()}


def _in_local_time(value: object) -> object:
    match value:
        case datetime():
            return timezone.localtime(value)
        case dict():
            return {key: _in_local_time(each) for key, each in value.items()}
        case list():
            return [_in_local_time(each) for each in value]
    return value


def _fields(player: Player, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(player, name) for name in names}
