from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from games.engine.deck import PICTURES, PLAYING_CARDS, USUAL_PACE_MS, Deck
from games.engine.lag import MAX_ALLOWANCE_MS
from games.engine.options import BaseOptions, Choice, Line, PaceMs, TieMs
from games.engine.options import gettext_noop as _

MAX_PAIRS = 60
LONGEST_PILE = 12
JUNIOR_DECKS = ("pictures", "counting", "letters")


class OnePileOptions(BaseOptions, frozen=True):
    always_logged = ("pairs", "pace_ms", "tie_ms", "even", "deck")
    rated_presets = ("one_pile",)

    pairs: Annotated[int, Meta(ge=5, le=MAX_PAIRS)] = 20
    pace_ms: PaceMs = USUAL_PACE_MS
    tie_ms: TieMs = 20
    even: bool = False
    deck: Deck = PLAYING_CARDS
    run: tuple[str, ...] | None = None

    @property
    def title(self) -> str:
        return TITLES["junior_pile" if self.junior else "one_pile"]

    @property
    def summary(self) -> list[Line]:
        are_alike = self.deck.key in (PLAYING_CARDS.key, PICTURES.key)
        lines = [
            (are_alike, "hand", _("Two the same? Press Snap!")),
            (not are_alike, "hand", _("Two that go together? Snap!")),
            (True, "star", _("A star for each pair, two if you are quickest")),
            (True, "trophy", _("Most stars after %(pairs)s pairs wins")),
            (True, "cards", "%(deck)s"),
            (self.even, "heart", _("Head starts keep it even")),
        ]
        return [Line(icon, sentence) for holds, icon, sentence in lines if holds]

    @property
    def junior(self) -> bool:
        return self.even and self.deck.key in JUNIOR_DECKS

    def longest_ms(self) -> int:
        cards = len(self.run) if self.run else self.pairs * LONGEST_PILE
        return (cards + self.pairs) * (self.pace_ms + MAX_ALLOWANCE_MS)

    def for_a_class(self) -> Self:
        return replace(self, even=True)


PRESETS = {
    "one_pile": OnePileOptions(),
    "junior_pile": OnePileOptions(pairs=12, pace_ms=2500, even=True, deck=PICTURES),
}
SHORT = {name: replace(options, pairs=options.pairs // 2) for name, options in PRESETS.items()}
TITLES = {"one_pile": _("One pile"), "junior_pile": _("Junior")}
CHOICES = [Choice("pairs", "cards", _("Pairs"), _("From 5 to 60. Twenty take about two minutes."))]
