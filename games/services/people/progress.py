"""How a player is getting on in One pile. It all follows from their seats, so it goes wherever those go."""

from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from django.db.models import Min, Q, QuerySet

from games.models import Match, Player, Seat
from games.services.people import history

# With fewer, a comparison says more about who happened to play than about this player.
OTHERS_TO_COMPARE = 20
RUNS_CONSIDERED = 500
RUNS_SHOWN = 12
DECKS_SHOWN = 24
RACES_SHOWN = 10


class DeckProgress(NamedTuple):
    # The times are those at the pace and length of its match.
    latest: Seat
    best_ms: int
    # Oldest first.
    times_ms: list[int]


def timed_seats(player: Player) -> QuerySet[Seat]:
    """Their Snap times on cards that they could not know. A run that dwells on misses is harder, and left out too."""
    fresh = ~Q(match__stored_options__has_key="run") | Q(match__first_attempt=True)
    return history.own_seats(player).filter(fresh, snap_ms__isnull=False, match__hidden=False)


def best_before(match: Match, player: Player) -> int | None:
    earlier = timed_seats(player).filter(_alike(match), match__ended_at__lt=match.ended_at)
    best_ms: int | None = earlier.aggregate(best=Min("snap_ms"))["best"]
    return best_ms


def by_deck(player: Player) -> list[DeckProgress]:
    """The decks that they played last come first."""
    newest_first = timed_seats(player).order_by("-match__ended_at")
    latest: dict[str, int] = {}
    for key, pk in newest_first.values_list("match__deck_key", "pk")[:RUNS_CONSIDERED]:
        latest.setdefault(key, pk)
    found = []
    for seat in newest_first.filter(pk__in=list(latest.values())[:DECKS_SHOWN]).select_related("match"):
        times_ms = [ms or 0 for ms in newest_first.filter(_alike(seat.match)).values_list("snap_ms", flat=True)]
        found.append(DeckProgress(seat, min(times_ms), times_ms[:RUNS_SHOWN][::-1]))
    return found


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
    newest = ghosts.select_related("match").prefetch_related("match__seats").order_by("-match__ended_at")
    return [(ghost.match.seats.all()[0], ghost) for ghost in newest[:RACES_SHOWN]]


def _alike(match: Match) -> Q:
    """A miss costs the pace, so only times at one pace and length can be compared."""
    same = {f"match__stored_options__{name}": match.stored_options[name] for name in ("pace_ms", "pairs")}
    return Q(match__deck_key=match.deck_key, **same)
