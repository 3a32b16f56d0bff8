"""A deck is groups of faces, and any two cards of one group are a pair."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any

import regex
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.cards import RANKS, SUITS
from games.engine.events import Count

MIN_GROUPS, MAX_GROUPS = 4, 100
MIN_FACES, MAX_FACES = 2, 12
# In characters as a reader sees them. One of those can be any number of code points, so these have a bound too.
MAX_FACE_LENGTH = 40
MAX_FACE_CODE_POINTS = 160
MAX_TITLE_LENGTH = 60
USUAL_PACE_MS = 1200
DRAWINGS = ("card:", "picture:", "dots:", "clock:", "shape:", "letter:")

# A face as a home-made deck keeps it: its text, or {"text": …, "picture": …, "lang": …}, of which the text is enough.
Cell = str | Mapping[str, str]


def face_length(text: str) -> int:
    """A letter with its accents counts once, and so does an emoji with all its parts."""
    return len(regex.findall(r"\X", text))


def fits_a_face(text: str) -> bool:
    return len(text) <= MAX_FACE_CODE_POINTS and face_length(text) <= MAX_FACE_LENGTH


class Face(Struct, frozen=True, omit_defaults=True):
    group: Count
    # What the card shows or, if it is drawn, what that is in English.
    text: Annotated[str, Meta(min_length=1, max_length=MAX_FACE_CODE_POINTS)]
    # One of our drawings, as "kind:which".
    draw: Annotated[str, Meta(max_length=24)] = ""
    # The key of an uploaded picture. Where that is not to be had, the text shows.
    picture: str = ""
    # The language of its text, as a BCP 47 tag.
    lang: Annotated[str, Meta(pattern=r"\A([a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2})?\Z")] = ""

    @property
    def cell(self) -> Cell:
        more = {name: value for name, value in (("picture", self.picture), ("lang", self.lang)) if value}
        return {"text": self.text} | more if more else self.text

    @property
    def is_drawn(self) -> bool:
        """Whether its text is only a name for what it shows."""
        return bool(self.picture) or self.draw.startswith(DRAWINGS)

    def is_like(self, other: "Face") -> bool:
        """Two fish, or two sevens, are no fact to learn. A picture and its name are."""
        return (self.text, self.picture) == (other.text, other.picture)


class Deck(Struct, frozen=True):
    title: str
    cards: dict[str, Face]
    key: str = ""
    # How long its cards take to read. Bots slow down with it.
    pace_ms: int = USUAL_PACE_MS
    # Cards that are easily taken for a pair, two by two.
    near: tuple[tuple[str, str], ...] = ()
    # What the two numbers of a pair add up to. In any other deck, they are the same thing.
    sum: int | None = None

    @property
    def groups(self) -> dict[int, list[str]]:
        found = defaultdict(list)
        for card, face in self.cards.items():
            found[face.group].append(card)
        return dict(found)

    @property
    def texts(self) -> list[list[str]]:
        return [[self.cards[card].text for card in cards] for cards in self.groups.values()]

    @property
    def cells(self) -> list[list[Cell]]:
        return [[self.cards[card].cell for card in cards] for cards in self.groups.values()]

    @property
    def pictures(self) -> set[str]:
        return {face.picture for face in self.cards.values() if face.picture}

    @property
    def without_pictures(self) -> "Deck":
        """As a log holds it. A file travels, and its pictures stay with the site."""
        return replace(self, cards={card: replace(face, picture="") for card, face in self.cards.items()})

    @property
    def content(self) -> frozenset[tuple[str, ...]]:
        """The same for two decks with the same cards, whatever their titles and their order."""
        return frozenset(tuple(sorted(group)) for group in self.texts)

    @property
    def shown(self) -> dict[str, Any]:
        """The part that a page gets."""
        return {"title": self.title, "cards": self.cards} | ({} if self.sum is None else {"sum": self.sum})

    def pair(self, one: str, other: str) -> bool:
        return self.cards[one].group == self.cards[other].group


def make_deck(
    key: str,
    title: str,
    groups: Iterable[Sequence[Cell | Sequence[str]]],
    *,
    pace_ms: int = USUAL_PACE_MS,
    near: Callable[[Face, Face], bool] | None = None,
    sum: int | None = None,
) -> Deck:
    """A face is a cell, or its text and its drawing. `near` need hold only one way round."""
    faces = [
        Face(number, **face)
        if isinstance(face, Mapping)
        else Face(number, *([face] if isinstance(face, str) else face))
        for number, group in enumerate(groups)
        for face in group
    ]
    cards = {f"c{index}": face for index, face in enumerate(faces)}
    misses = tuple(
        (one, other)
        for (one, first), (other, second) in combinations(cards.items() if near else (), 2)
        if near and first.group != second.group and (near(first, second) or near(second, first))
    )
    return Deck(title, cards, key, pace_ms, misses, sum)


RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
# In the order of the ranks, under which the scripts draw them.
PICTURE_NAMES = "Star Fish Apple Tree Butterfly Cat Car Moon Rocket Umbrella Snail Flower Boat"

PLAYING_CARDS = make_deck(
    "cards",
    "Playing cards",
    ([(RANK_NAMES.get(rank, rank), f"card:{rank}{suit}") for suit in SUITS] for rank in RANKS),
    near=lambda one, other: (one.text, other.text) == ("6", "9"),
)
PICTURES = make_deck(
    "pictures",
    "Pictures",
    ([(name, f"picture:{rank}")] * 2 for rank, name in zip(RANKS, PICTURE_NAMES.split(), strict=True)),
)
