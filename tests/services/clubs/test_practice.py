from collections import Counter
from random import Random

import pytest

from games.services.clubs import practice
from games.services.decks.built_in import DECKS
from games.variants.one_pile.run import piles
from tests.support import learners

TIMES = DECKS["times"]


@pytest.mark.parametrize(("learning", "known"), [(1, 36), (1, 3), (2, 10), (3, 34), (5, 5), (20, 10)])
def test_about_half_of_a_run_is_being_learned_and_some_is_known(learning, known):
    recents = dict.fromkeys(range(known), "++") | dict.fromkeys(range(known, known + learning), "-")
    runs = [practice.draw(practice.options_for(TIMES), recents, Random(seed)).run for seed in range(20)]
    cards = Counter(recents.get(TIMES.cards[card].group) for run in runs for card in run)
    assert 0.4 < cards["-"] / cards.total() < 0.6
    assert all(any(recents.get(TIMES.cards[card].group) == "++" for card in run) for run in runs)


@pytest.mark.parametrize("recent", ["", "-", "+++"])
@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_any_deck_makes_a_whole_run_whatever_is_known(deck, recent):
    options = practice.draw(practice.options_for(deck), dict.fromkeys(deck.groups, recent), Random(1))
    assert (options.deck, len(list(piles(deck, options.run)))) == (deck, options.pairs)


def test_simulated_learners_learn_more_from_set_practice():
    usual, pinned = (learners.totals(TIMES, 25, 12, is_set=is_set) for is_set in (False, True))
    usual_cards, pinned_cards = (sum(runs, Counter()) for runs in (usual, pinned))
    assert pinned_cards["known"] / pinned_cards["cards"] < 0.8 * usual_cards["known"] / usual_cards["cards"]
    assert pinned_cards["unknown"] > 1.3 * usual_cards["unknown"]
    assert pinned[-1]["really_known"] > usual[-1]["really_known"]
