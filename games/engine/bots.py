"""Bots look at the same pairs as a person, take a person's time over them, and sometimes get it wrong."""

from collections.abc import Mapping
from math import log
from random import Random
from typing import NamedTuple

from games.engine.events import Word
from games.engine.state import Pair


class Level(NamedTuple):
    median_ms: int
    # The chance of overlooking a pair, and of calling on a card that made none.
    miss: float
    blunder: float
    # Of the reaction time's logarithm.
    spread: float = 0.25


# The quicker, the hastier. Handicaps can make up for a slow player's time, but not for carelessness on top of it.
LEVELS = {
    "gentle": Level(1400, miss=0.03, blunder=0.004),
    "steady": Level(850, miss=0.04, blunder=0.006),
    "quick": Level(600, miss=0.05, blunder=0.008),
    "lightning": Level(420, miss=0.05, blunder=0.008),
}
DEFAULT_LEVEL = "steady"
# What pages offer until a player chooses. Somebody who is still learning the game can beat it.
FIRST_LEVEL = "gentle"
WRONG_WORD = 0.02


class Press(NamedTuple):
    word: Word
    reaction_ms: int


class Recording(NamedTuple):
    """A ghost's presses: the credited time of each, by its card's place in the run."""

    presses: Mapping[int, int]


def react(level: Level, pairs: frozenset[Pair], random: Random) -> Press | None:
    """What a player of this level does about a flip that leaves these pairs showing."""
    word: Word = "snap"
    if pairs:
        if random.random() < level.miss:
            return None
        word = min(pairs).word
        if random.random() < WRONG_WORD:
            word = "pot" if word == "snap" else "snap"
    elif random.random() >= level.blunder:
        return None
    return Press(word, round(random.lognormvariate(log(level.median_ms), level.spread)))
