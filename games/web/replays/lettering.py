"""The font of a picture: Roboto comes as a package, since a host may have no other."""

import unicodedata
from functools import cache
from pathlib import Path

from font_roboto import RobotoBlack
from fontTools.ttLib import TTFont

FONT = Path(RobotoBlack)


@cache
def _widths_em() -> dict[str, float]:
    with TTFont(FONT) as font:
        widths, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): widths[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def writable(name: str) -> str:
    """Without the emoji and signs that the font lacks. Empty if it lacks a letter, since half a name is no name."""
    name = unicodedata.normalize("NFKC", name)
    lacking = {char for char in name if char not in _widths_em() or not char.isprintable()}
    if any(char.isalnum() for char in lacking):
        return ""
    return " ".join("".join(char for char in name if char not in lacking).split())


def width_em(text: str) -> float:
    return sum(_widths_em().get(char, 1) for char in text)


def size_to_fit(text: str, room: float, largest: float) -> float:
    return min(largest, room / (width_em(text) or 1))
