"""Dividing a class over tables of three or four."""

from collections.abc import Sequence
from typing import TypeVar

Who = TypeVar("Who")


def tables(devices: Sequence[Sequence[Who]]) -> list[list[Who]]:
    """Each device has one player or two, who stay together. Neighbours in the order given share a table."""
    waiting = list(devices)
    sizes = _sizes(sum(map(len, devices)), singles=sum(len(device) == 1 for device in devices))
    seated = []
    for index, size in enumerate(sizes):
        table: list[Who] = []
        # Every later table of three needs somebody who is alone on a device.
        reserved = sum(later % 2 for later in sizes[index + 1 :])
        while free := size - len(table):
            singles = sum(len(device) == 1 for device in waiting)
            fitting = (
                device
                for device in waiting
                if len(device) <= free and singles - (len(device) == 1) >= reserved + (free - len(device)) % 2
            )
            waiting.remove(device := next(fitting))
            table += device
        seated.append(table)
    return seated


def _sizes(players: int, singles: int) -> list[int]:
    """As few tables of two as can be, and then as few tables."""
    for twos in range(3):
        for threes in range(min(3, singles) + 1):
            fours, rest = divmod(players - 2 * twos - 3 * threes, 4)
            if fours >= 0 and not rest:
                return [4] * fours + [3] * threes + [2] * twos
    raise ValueError("a table needs two players")
