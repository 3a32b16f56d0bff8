"""Lays out a profile's charts. Positions are percentages, so they fit any width with their text unscaled."""

from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

STEPS = (50, 100, 200, 500, 1000, 2000, 5000)
MOST_STEPS = 4


class Point(NamedTuple):
    x: str
    y: str
    value: int


def chart(values: list[int]) -> dict[str, Any] | None:
    """None until there are two points to join."""
    if len(values) < 2:
        return None
    least, most = min(values), max(values)
    roomy = (step for step in STEPS if ceil(most / step) - least // step <= MOST_STEPS)
    step = next(roomy, ceil(most / MOST_STEPS))
    low = least // step * step
    high = max(ceil(most / step) * step, low + step)

    def point(across: float, value: int) -> Point:
        # Strings, because a template would write 12,5 in Dutch.
        return Point(f"{across:.1%}", f"{(high - value) / (high - low):.1%}", value)

    points = [point(index / (len(values) - 1), value) for index, value in enumerate(values)]
    return {
        "points": points,
        "lines": list(pairwise(points)),
        "levels": [point(0, value) for value in range(low, high + 1, step)],
        "first": values[0],
        "last": values[-1],
    }


def bars(times_ms: list[int], best_ms: int) -> list[tuple[int, int, bool]]:
    """For a drawing 120 by 40: each time's place and height, and whether it is the best. The newest is on the right."""
    left = 125 - 10 * len(times_ms)
    return [
        (left + 10 * index, round(32 * ms / (max(times_ms) or 1)), ms == best_ms) for index, ms in enumerate(times_ms)
    ]
