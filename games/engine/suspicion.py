"""Patterns in one match's calls that a changed client makes and a person does not.

A finding is a reason for a moderator to look. It changes nothing about the match.
docs/reference/moderation.md explains each.
"""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean, median_low
from typing import Literal, NamedTuple

from games.engine.events import Called, Left
from games.engine.lag import MAX_ALLOWANCE_MS
from games.engine.log import Log

# Fewer calls than this show nothing that luck could not.
MIN_CALLS = 8
QUICK_MS = 200
# A child who guesses is quick too, but cannot tell a pair from any other card.
QUICK_ON_PAIRS = 0.9
# People are steady by chance more often than they are quick by chance.
MIN_EVEN_CALLS = 10
EVEN_SPREAD_MS = 8
# A slow screen or a bad moment on Wi-Fi raises an honest claim by less.
RAISED_MS = 120
USUALLY = 2 / 3


class Finding(NamedTuple):
    seat: int
    kind: Literal["quick", "even", "raised"]
    summary: str
    calls: Sequence[Called]


def findings(log: Log, seats: Collection[int]) -> list[Finding]:
    """What is suspect about these seats' calls, up to the moment when a bot took over."""
    calls: dict[int, list[Called]] = {seat: [] for seat in seats}
    watched = set(seats)
    for event in log.events:
        if isinstance(event, Called) and event.seat in watched:
            calls[event.seat].append(event)
        elif isinstance(event, Left):
            watched.discard(event.seat)
    enough = {seat: own for seat, own in calls.items() if len(own) >= MIN_CALLS}
    if not enough:
        return []
    flips = log.final_state().flips
    # A call on any other flip may be a slow answer to an earlier card, and its time says nothing.
    made_a_pair = {seq for seq, flip in flips.items() if flip.after.pairs - flip.before.pairs}
    found: list[Finding] = []
    for seat, own in enough.items():
        answers = [call for call in own if call.flip in made_a_pair]
        found += [*_quick(seat, own, answers), *_even(seat, answers), *_raised(seat, own)]
    return found


def _quick(seat: int, calls: list[Called], answers: list[Called]) -> Iterator[Finding]:
    quick = [call for call in answers if _least_ms(call) < QUICK_MS]
    tried = sum(_least_ms(call) < QUICK_MS for call in calls)
    if len(quick) >= max(MIN_CALLS, len(answers) / 2, QUICK_ON_PAIRS * tried):
        summary = (
            f"Answered {len(quick)} of {len(answers)} pairs in under {QUICK_MS} ms, typically in "
            f"{median_low(map(_least_ms, quick))} ms. Calls that quick on any other card: {tried - len(quick)}."
        )
        yield Finding(seat, "quick", summary, quick)


def _least_ms(call: Called) -> int:
    """A client can claim less than it took, or answer at once and claim more."""
    return min(call.claimed_ms, call.observed_ms)


def _even(seat: int, answers: list[Called]) -> Iterator[Finding]:
    if len(answers) < MIN_EVEN_CALLS:
        return
    typical_ms = median_low(call.claimed_ms for call in answers)
    spread_ms = fmean(abs(call.claimed_ms - typical_ms) for call in answers)
    if spread_ms < EVEN_SPREAD_MS:
        summary = (
            f"Answered {len(answers)} pairs in about {typical_ms} ms each, on average only {spread_ms:.0f} ms off."
        )
        yield Finding(seat, "even", summary, answers)


def _raised(seat: int, calls: list[Called]) -> Iterator[Finding]:
    # Past the largest allowance every honest claim is raised, by the rest of the round trip.
    near = [call for call in calls if call.allowance_ms is not None and call.allowance_ms < MAX_ALLOWANCE_MS]
    raised = [call for call in near if call.credited_ms - call.claimed_ms > RAISED_MS]
    if len(raised) >= max(MIN_CALLS, USUALLY * len(near)):
        by_ms = median_low(call.credited_ms - call.claimed_ms for call in raised)
        summary = (
            f"{len(raised)} of {len(near)} calls came later than their connection explains, typically by {by_ms} ms."
        )
        yield Finding(seat, "raised", summary, raised)
