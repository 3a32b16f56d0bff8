"""A deck as packs of paper cards, in which pairs come about as often as they do with playing cards."""

from math import ceil

from games.engine.deck import Deck, Face

# As with playing cards: thirteen ranks, and four of each.
MOST_GROUPS, LEAST_A_GROUP = 13, 4
# Eight each for four players.
LEAST_CARDS = 32


def packs_of(deck: Deck) -> list[list[Face]]:
    """The faces of one group are all copied equally often."""
    groups = [[deck.cards[card] for card in cards] for cards in deck.groups.values()]
    count = ceil(len(groups) / MOST_GROUPS)
    packs = [groups[number * len(groups) // count : (number + 1) * len(groups) // count] for number in range(count)]
    return [[face for group in pack for face in group * _copies(len(group), len(pack))] for pack in packs]


def _copies(faces: int, groups: int) -> int:
    return ceil(max(LEAST_A_GROUP, LEAST_CARDS / groups) / faces)
