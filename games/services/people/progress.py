"""How a player is getting on in One pile. It all follows from their seats, so it goes wherever those go."""

from collections.abc import Hashable
from datetime import date, timedelta
from functools import cache
from itertools import count
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.models import Match, Player, Seat
from games.models.club import in_reach_of
from games.models.deck import KEY
from games.models.stored_options import deck_with
from games.services.people import history

# With fewer, a comparison says more about who happened to play than about this player.
OTHERS_TO_COMPARE = 20
RUNS_SHOWN = 12
LINES_SHOWN = 24
RACES_SHOWN = 10


class DeckProgress(NamedTuple):
    # The times are those at the pace and length of its match.
    latest: Seat
    best_ms: int
    # Oldest first.
    times_ms: list[int]


class Best(NamedTuple):
    # With the same cards, pace and length.
    before_ms: int | None
    is_new: bool


class _Kind(NamedTuple):
    """A miss costs the pace, so only times at one pace and length can be compared."""

    game: str
    cards: Hashable
    pace_ms: int
    pairs: int


class _Run(NamedTuple):
    seat_id: int
    ms: int
    kind: _Kind


def timed_seats(player: Player) -> QuerySet[Seat]:
    """Their Snap times on cards that they could not know. A run that dwells on misses is harder, and left out too."""
    fresh = ~Q(match__stored_options__has_key="run") | Q(match__first_attempt=True)
    return history.own_seats(player).filter(fresh, snap_ms__isnull=False, match__hidden=False)


def best(own: Seat, match: Match) -> Best | None:
    """How a seat's time stands against its player's earlier ones, if it counts."""
    assert own.player
    seats = timed_seats(own.player).filter(match__deck_key=match.deck_key, match__ended_at__lte=match.ended_at)
    runs = _runs(seats)
    if (this := next((run for run in runs if run.seat_id == own.pk), None)) is None:
        return None
    with_these_cards = [run for run in runs if run.kind.cards == this.kind.cards and run != this]
    before_ms = min((run.ms for run in with_these_cards if run.kind == this.kind), default=None)
    if before_ms is None:
        # With nothing to beat, it must still not be called a best beside a quicker time.
        return Best(None, own.result.pairs_found > 0 and all(this.ms < run.ms for run in with_these_cards))
    return Best(before_ms, this.ms < before_ms)


def by_deck(player: Player) -> list[DeckProgress]:
    """A line for each deck, pace and length. Those that they played last come first."""
    kinds: dict[_Kind, list[_Run]] = {}
    for run in _runs(timed_seats(player)):
        kinds.setdefault(run.kind, []).append(run)
    shown = list(kinds.values())[:LINES_SHOWN]
    latest = Seat.objects.select_related("match").in_bulk([runs[0].seat_id for runs in shown])
    return [
        DeckProgress(latest[runs[0].seat_id], min(run.ms for run in runs), [run.ms for run in runs[:RUNS_SHOWN]][::-1])
        for runs in shown
        if runs[0].seat_id in latest
    ]


def streak(player: Player, day: date) -> int:
    """How many days in a row, up to and including this one, they have played the daily run to its end."""
    played = Seat.objects.filter(player=player, match__first_attempt=True, snap_ms__isnull=False)
    days = set(played.values_list("match__day", flat=True))
    return next(length for length in count() if day - timedelta(days=length) not in days)


def quicker_than(seat: Seat, day: date) -> int | None:
    """The percentage of that day's other first attempts that were slower, once there are enough."""
    attempts = Seat.objects.filter(match__day=day, match__first_attempt=True, bot_level="", snap_ms__isnull=False)
    others = attempts.exclude(pk=seat.pk)
    total = others.count()
    return 100 * others.filter(snap_ms__gt=seat.snap_ms or 0).count() // total if total >= OTHERS_TO_COMPARE else None


def races_against(player: Player, source: Match | None = None) -> list[tuple[Seat, Seat]]:
    """The latest finished races of others against this player's ghost: the racer's seat, and the ghost's."""
    ghosts = player.ghosts.filter(shared=False, place__isnull=False, match__hidden=False, match__unplayed=False)
    ghosts = (ghosts.filter(match__raced=source) if source else ghosts).exclude(match__owner=player)
    ghosts = ghosts.filter(in_reach_of(player.pk, "match__club"))
    newest = ghosts.select_related("match").prefetch_related("match__seats").order_by("-match__ended_at")
    return [(ghost.match.seats.all()[0], ghost) for ghost in newest[:RACES_SHOWN]]


def _runs(seats: QuerySet[Seat]) -> list[_Run]:
    """Newest first."""
    of_match = ("game", "deck_key", "stored_deck", "stored_options__pace_ms", "stored_options__pairs")
    rows = seats.order_by("-match__ended_at").values_list("pk", "snap_ms", *(f"match__{name}" for name in of_match))

    @cache
    def cards(key: str, digest: str) -> Hashable:
        """Only a home-made deck can have been edited."""
        return (key, deck_with(digest).content) if KEY.fullmatch(key) else key

    return [
        _Run(pk, ms, _Kind(game, cards(key, digest), pace_ms, pairs))
        for pk, ms, game, key, digest, pace_ms, pairs in rows
    ]
