from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Self

from games.engine.events import BaseEvent, Called, Verdict
from games.engine.facts import Showing
from games.engine.options import gettext_noop as _
from games.engine.results import Answer, BaseResult, Figure
from games.variants.one_pile.state import OnePileState

MISTAKE_MS = 1000


class OnePileResult(BaseResult, frozen=True, kw_only=True):
    stars: int = 0
    pairs_found: int = 0
    # None unless they played to the last pair, and were there for at least half of them.
    snap_ms: int | None = None
    answers: Sequence[Answer] = ()
    slips: Sequence[str] = ()

    @classmethod
    def of(cls, state: OnePileState, seat: int, moves: list[BaseEvent], **common: Any) -> Self:
        options = state.options
        found, seen = _found_and_seen(state, seat, moves)
        answers = [(one, other, found.get(flip)) for flip, (one, other) in seen.items()]
        slips = [state.piles[call.flip][-1] for call in _calls(moves, "wrong")]
        counted = len(seen) if state.away_is_free else options.pairs
        total_ms = sum(found.values()) + (counted - len(found)) * options.pace_ms + common["mistakes"] * MISTAKE_MS
        is_timed = state.is_complete and seat not in state.left and 2 * counted >= options.pairs
        snap_ms = round(total_ms / counted) if is_timed else None
        return cls(
            stars=state.stars[seat], pairs_found=len(found), snap_ms=snap_ms, answers=answers, slips=slips, **common
        )

    @property
    def score(self) -> int:
        return self.stars

    @property
    def figures(self) -> list[Figure]:
        return [
            Figure(_("Stars"), self.stars),
            Figure(_("Pairs"), self.pairs_found, out_of=len(self.answers)),
            Figure(_("Snap time"), self.snap_ms, is_ms=True),
            Figure(_("Best"), self.best_ms, is_ms=True),
        ]

    def stars_in_class(self, *, left: bool) -> int:
        """What a bot won after they had left is not theirs."""
        return max(0, self.pairs_found + self.races_won - self.mistakes) if left else self.stars

    def usual_ms(self, pace_ms: int) -> float | None:
        """A miss costs the pace, as in a Snap time."""
        times_ms = [pace_ms if ms is None else ms for *_cards, ms in self.answers]
        return fmean(times_ms) + MISTAKE_MS * self.mistakes / len(times_ms) if times_ms else self.typical_ms


def showings(state: OnePileState, seat: int, moves: list[BaseEvent]) -> list[Showing]:
    faces, ends = state.options.deck.cards, list(state.pairs_shown)
    found, seen = _found_and_seen(state, seat, moves)
    # Each as the number of its pile, and the group that it counts against.
    slips = {(bisect_left(ends, call.flip), faces[state.piles[call.flip][-1]].group) for call in _calls(moves, "wrong")}
    return [
        Showing(card, found.get(flip), (ends.index(flip), faces[card].group) in slips)
        for flip, (card, _other) in seen.items()
    ]


def _found_and_seen(
    state: OnePileState, seat: int, moves: list[BaseEvent]
) -> tuple[dict[int, int], dict[int, tuple[str, ...]]]:
    """By flip: the times of the pairs that it found, and the cards of those that it was there for."""
    found = {call.flip: call.credited_ms for call in _calls(moves, "right")}
    shown = state.pairs_shown.items()
    return found, {flip: pair for flip, pair in shown if flip in found or seat not in state.absent[flip]}


def _calls(moves: list[BaseEvent], verdict: Verdict) -> list[Called]:
    return [move for move in moves if isinstance(move, Called) and move.verdict == verdict]
