"""The run: all of a match's cards, in order, drawn at the deal.

Whether a card pairs is tossed for after the one before it has been chosen. So no card, and no count of the cards so
far, says that a pair is coming; only a pile that is about to reach its limit does.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from games.rules.one_pile.deck import Deck

PAIR_CHANCE = 1 / 3
NEAR_MISS_CHANCE = 1 / 3
LONGEST_PILE = 12
# A pair counts as so many showings, which brings forward the groups that have not had one.
PAIR_WEIGHT = 2


def draw_run(deck: Deck, pairs: int, random: Random) -> tuple[str, ...]:
    groups = deck.groups
    near = defaultdict(list)
    for one, other in deck.near:
        near[one].append(other)
        near[other].append(one)
    shown = dict.fromkeys(groups, 0)
    run: list[str] = []

    def turn_other(*, may_be_near: bool) -> None:
        last = deck.cards[run[-1]] if run else None
        tempting = near[run[-1]] if may_be_near and random.random() < NEAR_MISS_CHANCE else []
        others = (card for card, face in deck.cards.items() if not last or face.group != last.group)
        choices = defaultdict(list)
        for card in tempting or others:
            choices[deck.cards[card].group].append(card)
        group = min(choices, key=lambda group: shown[group] + 2 * random.random())
        shown[group] += 1
        run.append(random.choice(choices[group]))

    for _ in range(pairs):
        turn_other(may_be_near=False)
        for _ in range(LONGEST_PILE - 2):
            if random.random() < PAIR_CHANCE:
                break
            turn_other(may_be_near=True)
        group = deck.cards[run[-1]].group
        shown[group] += PAIR_WEIGHT
        run.append(random.choice([card for card in groups[group] if card != run[-1]]))
    return tuple(run)


def piles(deck: Deck, run: Sequence[str]) -> Iterator[Sequence[str]]:
    """The run, cut after each pair. Cards after the last pair are left out."""
    start = 0
    for index in range(1, len(run)):
        if index > start and deck.pair(run[index - 1], run[index]):
            yield run[start : index + 1]
            start = index + 1
