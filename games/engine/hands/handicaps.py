"""The `even` house rule: winning a race costs a little time in the next ones."""

from collections.abc import Collection, Sequence

from games.engine.options import MAX_HANDICAP_MS

FIRST_STEP_MS = 900
LEAST_STEP_MS = 150


def evened(
    handicaps: Sequence[int], winner: int, race_number: int, out: Collection[int], first_step_ms: int = FIRST_STEP_MS
) -> tuple[int, ...]:
    """Steps shrink with each race, so that the handicaps find their level early and then stay near it."""
    raised = list(handicaps)
    raised[winner] += max(LEAST_STEP_MS, first_step_ms // race_number)
    least = min(handicap for seat, handicap in enumerate(raised) if seat not in out)
    return tuple(min(MAX_HANDICAP_MS, max(0, handicap - least)) for handicap in raised)
