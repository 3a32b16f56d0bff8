from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from games.services.decks.built_in import DECKS
from games.variants.one_pile.run import draw_run, piles


def drawn(deck, runs=25):
    random = Random(1)
    return [pile for _ in range(runs) for pile in piles(deck, draw_run(deck, 60, random))]


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_a_quarter_of_the_cards_pair_and_no_group_is_favoured(deck):
    found = drawn(deck)
    assert len(found) == 25 * 60
    assert 0.23 < len(found) / sum(map(len, found)) < 0.28
    assert (min(map(len, found)), max(map(len, found))) == (2, 12)
    assert all(pile[-1] != pile[-2] for pile in found)
    looks = [[(deck.cards[card].draw, deck.cards[card].text) for card in pile[:-1]] for pile in found]
    assert not any(one == other for pile in looks for one, other in pairwise(pile))
    shown = Counter(deck.cards[card].group for pile in found for card in pile)
    assert len(shown) == len(deck.groups)
    assert max(shown.values()) < 1.5 * min(shown.values())


def test_a_run_stops_at_its_last_pair():
    run = draw_run(DECKS["cards"], 5, Random(3))
    assert [card for pile in piles(DECKS["cards"], run) for card in pile] == list(run)


def test_no_count_of_the_pairs_so_far_says_that_one_is_coming():
    """If every group had to pair before any paired again, the last of them would give its pair away."""
    deck, chances = DECKS["pictures"], {True: [], False: []}
    for seed in range(150):
        paired = Counter(dict.fromkeys(deck.groups, 0))
        for pile in piles(deck, draw_run(deck, 20, Random(seed))):
            for index, card in enumerate(pile[:-1][:10]):
                due = paired[deck.cards[card].group] == min(paired.values())
                chances[due].append(index == len(pile) - 2)
            paired[deck.cards[pile[-1]].group] += 1
    assert [sum(each) / len(each) for each in chances.values()] == pytest.approx([1 / 3, 1 / 3], abs=0.025)


def test_a_third_of_the_cards_after_a_six_that_do_not_pair_are_nines():
    deck = DECKS["cards"]
    texts = [[deck.cards[card].text for card in pile[:-1]] for pile in drawn(deck, 40)]
    after_a_six = [other for pile in texts for one, other in pairwise(pile) if one == "6"]
    assert 0.3 < after_a_six.count("9") / len(after_a_six) < 0.45
