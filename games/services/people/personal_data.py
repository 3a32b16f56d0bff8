"""All that the site keeps about one person, for them to download."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import F, Model, Q
from django.urls import reverse
from django.utils import timezone

from games.models import FactProgress, Match, Member, Player, Rating, WeekProgress
from games.models.seat import RESULT_COLUMNS
from games.services.people import history, rivals
from games.services.storage import ratings
from games.variants import CHOICES, GAMES, PRESETS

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
MATCH = (
    "code",
    "status",
    "visibility",
    "origin",
    "created_at",
    "ended_at",
    "end_reason",
    "rated",
    "day",
    "game",
    "deck_key",
)
DECK = ("key", "title", "groups", "removed", "created_at", "changed_at")
PICTURE = ("key", "removed", "created_at")
FACT = ("deck_key", "text", "seen", "found", "mistakes", "times_ms", "recent", "state", "played_at")
WEEK = ("deck_key", "monday", "seen", "found", "mistakes", "known_before", "known")
CLASS = ("code", "title", "status", "preset", "deck_key", "rounds", "names", "created_at")
MEMBER = ("name", "animal", "shared", "removed", "asking", "left", "freed", "seen_at")
SEAT = (
    "number",
    "name",
    "animal",
    "handicap_ms",
    "left",
    "shared",
    "pauses",
    *RESULT_COLUMNS,
    "rating_change",
    "rating_after",
)
# Every row has the fields of every game, so that the file reads as a table.
BLANK_OPTIONS = dict.fromkeys(CHOICES) | PRESETS["classic"].logged | {"mode": ""}
BLANK_RESULT = {"cards": 0, "stars": 0, "pairs_found": 0, "answers": None, "slips": None}


def collect(player: Player, link_to: Callable[[str], str]) -> dict[str, Any]:
    """Of a match's cards it has only the pairs, once it has ended. Its moves are behind the link to its log."""
    seats = defaultdict(list)
    for seat in player.seats.filter(sibling=None).values("match", "stored_result", "closest_race", *SEAT):
        match_id, result = seat.pop("match"), seat.pop("stored_result")
        seats[match_id].append(seat | BLANK_RESULT | result)
    matches = history.matches_of(player).values("pk", "owner", "creator", "stored_options", *MATCH)
    for match in matches:
        match |= BLANK_OPTIONS | match.pop("stored_options")
        match.pop("run", None)
        match["i_opened_it"] = match.pop("owner") == player.pk
        match["i_ran_it"] = match.pop("creator") == player.pk
        match["my_seats"] = seats[match.pop("pk")]
        match["log"] = link_to(reverse("log", args=[match["code"]])) if match["status"] == Match.Status.ENDED else None
    members = Member.objects.filter(Q(player=player, sibling=None) | Q(sibling=player))
    weeks = WeekProgress.objects.filter(member__player=player)
    found = {
        "format": "snap-player",
        "version": 1,
        "account": {"username": None if player.is_guest else player.username} | _fields(player, ACCOUNT),
        "rating": _rating(ratings.of(player, next(iter(GAMES)))) | {"on_leaderboard": player.on_leaderboard},
        "ratings": [_rating(each) for each in ratings.all_of(player)],
        "rivals": [
            {"name": each.seat.name, "turned_down": each.turned_down, **each.record._asdict()}
            for each in rivals.described(player, rivals.tallies(player))
        ],
        "matches": list(matches),
        "my_ghost_raced_in": list(player.ghosts.values_list("match__code", flat=True)),
        "decks": list(player.decks.order_by("pk").values(*DECK)),
        "pictures": [
            _fields(row, PICTURE) | {"data": None if row.removed else row.source}
            for row in player.pictures.order_by("pk")
        ],
        "classes_i_opened": [
            _fields(row, CLASS) | {name: row.stored_options.get(name) for name in ("pairs", "pace_ms")}
            for row in player.classes.order_by("pk")
        ],
        "classes_i_joined": list(members.values("classroom__code", *MEMBER)),
        "progress": [
            {"club": row.member.club.key} | _fields(row, FACT)
            for row in FactProgress.objects.filter(member__player=player).select_related("member__club").order_by("pk")
        ],
        "progress_by_week": list(weeks.order_by("monday", "pk").values(*WEEK, club=F("member__club__key"))),
        "clubs": list(player.in_clubs.values("club__key", "club__title", "role", "joined_at")),
        "seats_on_another_device": list(player.shared_seats.values("match__code", "stored_result", *SEAT)),
        "removed_from": list(player.removed_from.values_list("code", flat=True)),
        # Not the table of a report, nor its day: at a small table either would tell who sent it.
        "reports_about_me": list(player.reports.values("reason", "name", "shared", "status")),
        "flags": list(player.flags.values("kind", "summary", "status", "created_at")),
    }
    return {part: _in_local_time(value) for part, value in found.items()}


def _rating(rating: Rating) -> dict[str, Any]:
    return {
        "game": rating.game,
        "rating": rating.points,
        "rating_mu": rating.mu,
        "rating_sigma": rating.sigma,
        "rated_matches": rating.matches,
    }


def _in_local_time(value: object) -> object:
    match value:
        case datetime():
            return timezone.localtime(value)
        case dict():
            return {key: _in_local_time(each) for key, each in value.items()}
        case list():
            return [_in_local_time(each) for each in value]
    return value


def _fields(row: Model, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
