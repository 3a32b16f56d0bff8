"""Lays out the chart of reaction times. Positions are percentages, so it fits any width with its text unscaled."""

from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

STEPS_MS = (50, 100, 200, 500, 1000, 2000, 5000)
MOST_STEPS = 4


class Point(NamedTuple):
    x: str
    y: str
    ms: int


def chart(times_ms: list[int]) -> dict[str, Any] | None:
    """None until there are two points to join."""
    if len(times_ms) < 2:
        return None
    least, most = min(times_ms), max(times_ms)
    roomy = (step for step in STEPS_MS if ceil(most / step) - least // step <= MOST_STEPS)
    step = next(roomy, ceil(most / MOST_STEPS))
    low = least // step * step
    high = max(ceil(most / step) * step, low + step)

    def point(across: float, ms: int) -> Point:
        # Strings, because a template would write 12,5 in Dutch.
        return Point(f"{across:.1%}", f"{(high - ms) / (high - low):.1%}", ms)

    points = [point(index / (len(times_ms) - 1), ms) for index, ms in enumerate(times_ms)]
    return {
        "points": points,
        "lines": list(pairwise(points)),
        "levels": [point(0, ms) for ms in range(low, high + 1, step)],
        "first_ms": times_ms[0],
        "last_ms": times_ms[-1],
    }


def bars(times_ms: list[int], best_ms: int) -> list[tuple[int, int, bool]]:
    """For a drawing 120 by 40: each time's place and height, and whether it is the best. The newest is on the right."""
    left = 125 - 10 * len(times_ms)
    return [
        (left + 10 * index, round(32 * ms / (max(times_ms) or 1)), ms == best_ms) for index, ms in enumerate(times_ms)
    ]
