import pytest

from games.engine import facts
from games.engine.deck import make_deck
from games.engine.facts import Showing
from games.services.decks import teaching
from games.services.decks.built_in import DECKS

SHOWINGS = {"f": Showing("c0", 500, False), "m": Showing("c0", None, False), "s": Showing("c0", 500, True)}


@pytest.mark.parametrize(
    ("history", "state"),
    {
        "": "new",
        "f": "learning",
        "m": "learning",
        "ff": "known",
        "fmf": "known",
        "ffm": "known",
        "ffmm": "learning",
        "fmmf": "learning",
        "mmmff": "known",
        "ssf": "learning",
    }.items(),
)
def test_a_fact_is_known_after_two_clean_showings_in_three(history, state):
    assert facts.state_of(facts.after("", [SHOWINGS[mark] for mark in history])) == state


def keys(deck):
    return [fact.key for fact in facts.facts_of(deck).values()]


def test_a_fact_outlives_an_edit_that_leaves_its_faces_alone():
    cat, dog, _cow = keys(make_deck("K", "Words", [["cat", "kat"], ["dog", "hûn"], ["cow", "ko"]]))
    edited = keys(make_deck("K", "Animals", [["hen", "hin"], ["hûn", "dog"], ["cat", "kat"], ["cow", "kij"]]))
    assert edited[1:3] == [dog, cat]
    assert _cow not in edited


def test_only_decks_of_one_kind_share_facts():
    every = [key for deck in DECKS.values() for key in keys(deck)]
    assert len(set(every)) == len(every)
    assert set(keys(teaching.times([2]))) < set(keys(teaching.times([2, 11]))) | set(keys(teaching.times([2, 7])))


def test_a_sum_of_two_equal_cards_is_labelled_as_a_sum():
    assert [fact.label for fact in facts.facts_of(DECKS["bonds10"]).values()][-2:] == ["4 + 6 = 10", "5 + 5 = 10"]
