"""The run: all of a match's cards, in order, drawn at the deal.

Whether a card pairs is tossed for after the one before it has been chosen. So no card, and no count of the cards so
far, says that a pair is coming; only a pile that is about to reach its limit does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from random import Random

from games.engine.deck import Deck
from games.engine.options import DWELLING_CHANCE
from games.variants.one_pile.options import LONGEST_PILE

PAIR_CHANCE = 1 / 3
NEAR_MISS_CHANCE = 1 / 3
# A pair counts as so many showings, which brings forward the groups that have not had one.
PAIR_WEIGHT = 2
# Many typefaces draw these the same.
LOOK_ALIKE = str.maketrans("l0", "IO")


def draw_run(
    deck: Deck, pairs: int, random: Random, dwell_on: Collection[int] = (), chance: float = DWELLING_CHANCE
) -> tuple[str, ...]:
    """The groups in `dwell_on` get about that share of the cards, and so of the pairs. A lone one gets under half."""
    dealer = _Dealer(deck, random, dwell_on, chance)
    for _ in range(pairs):
        dealer.turn_other(near_miss=False)
        for _ in range(LONGEST_PILE - 2):
            if random.random() < PAIR_CHANCE:
                break
            dealer.turn_other(near_miss=random.random() < NEAR_MISS_CHANCE)
        dealer.turn_partner()
    return tuple(dealer.run)


class _Dealer:
    def __init__(self, deck: Deck, random: Random, dwell_on: Collection[int], chance: float) -> None:
        self._chance = chance
        self.run: list[str] = []
        self._faces, self._groups, self._random, self._dwell_on = deck.cards, deck.groups, random, dwell_on
        self._shown = dict.fromkeys(self._groups, 0)
        self._near = defaultdict(set)
        for one, other in deck.near:
            self._near[one].add(other)
            self._near[other].add(one)

    def turn_partner(self) -> None:
        last = self.run[-1]
        self._turn([card for card in self._groups[self._faces[last].group] if card != last], PAIR_WEIGHT)

    def turn_other(self, *, near_miss: bool) -> None:
        """From the group that has shown least, give or take."""
        last = self._faces[self.run[-1]] if self.run else None
        near = self._near[self.run[-1]] if self.run else set()
        dwelling = bool(self._dwell_on) and self._random.random() < self._chance
        first = self._dwell_on if dwelling else ()
        in_turn = sorted(
            (group for group in self._groups if not last or group != last.group),
            key=lambda group: (group not in first, self._shown[group] + 2 * self._random.random()),
        )

        def unlike(card: str) -> bool:
            return not last or self._faces[card].text.translate(LOOK_ALIKE) != last.text.translate(LOOK_ALIKE)

        def as_wanted(card: str) -> bool:
            return unlike(card) and (dwelling or (card in near) == (near_miss and bool(near)))

        # The last resort is for a deck in which everything looks alike.
        fitting = (list(filter(fits, self._groups[group])) for fits in (as_wanted, unlike, bool) for group in in_turn)
        self._turn(next(filter(None, fitting)), 1)

    def _turn(self, choices: Sequence[str], weight: int) -> None:
        self.run.append(card := self._random.choice(choices))
        self._shown[self._faces[card].group] += weight


def piles(deck: Deck, run: Sequence[str]) -> Iterator[Sequence[str]]:
    """The run, cut after each pair. Cards after the last pair are left out."""
    start = 0
    for index in range(1, len(run)):
        if index > start and deck.pair(run[index - 1], run[index]):
            yield run[start : index + 1]
            start = index + 1
