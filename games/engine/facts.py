"""A fact is a group of a deck, and what a player knows of it follows from its last showings."""

import hashlib
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine.deck import Deck, Face

SHOWINGS_JUDGED, CLEAN_TO_KNOW = 3, 2
# A fact's last showings are one of these each, oldest first.
CLEAN, FAILED = "+", "-"


class Fact(NamedTuple):
    # The same in every edit of its deck that leaves its own faces alone, wherever they then stand.
    key: str
    group: int
    # Two of its cards.
    faces: list[Face]
    text: str

    @property
    def is_drawn(self) -> bool:
        return any(face.is_drawn for face in self.faces)

    @property
    def label(self) -> str:
        """For a narrow place: no more than two faces, and none that is drawn. It is empty if both are."""
        if self.is_drawn:
            return next((face.text for face in self.faces if not face.is_drawn), "")
        short = " = ".join(dict.fromkeys(face.text for face in self.faces))
        return short if self.text.startswith(f"{short} = ") else self.text


class Showing(NamedTuple):
    """A pair that a player was there for."""

    card: str
    # None if they did not find it in time.
    ms: int | None
    # Whether they had slapped one of its fact's cards wrongly, in the pile that it ended.
    is_spoiled: bool


class State(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    KNOWN = "known"


def facts_of(deck: Deck) -> dict[int, Fact]:
    """By group. `times-2-5` shares with `times` the facts that both have."""
    family, found = deck.key.partition("-")[0], {}
    for group, cards in deck.groups.items():
        faces = [deck.cards[card] for card in cards]
        texts = [face.text for face in faces]
        key = hashlib.sha256("\0".join([family, *sorted(set(texts))]).encode()).hexdigest()[:24]
        text = " = ".join(dict.fromkeys(texts)) if deck.sum is None else f"{' + '.join(texts[:2])} = {deck.sum}"
        found[group] = Fact(key, group, faces[:2], text)
    return found


def after(recent: str, showings: Sequence[Showing]) -> str:
    marks = (FAILED if showing.ms is None or showing.is_spoiled else CLEAN for showing in showings)
    return (recent + "".join(marks))[-SHOWINGS_JUDGED:]


def state_of(recent: str) -> State:
    if recent.count(CLEAN) >= CLEAN_TO_KNOW:
        return State.KNOWN
    return State.LEARNING if recent else State.NEW


def is_missed(recent: str) -> bool:
    """Still being learned, and not merely for want of showings."""
    return FAILED in recent and state_of(recent) == State.LEARNING
