"""Each face is read as a child would read it, without a look at how its deck was made."""

import hashlib
import re
from fractions import Fraction
from itertools import combinations, pairwise
from math import prod
from random import Random

import msgspec
import pytest

from games.engine.deck import Deck
from games.services.common import vocabulary
from games.services.decks.built_in import DECKS, find, title_of
from games.variants.one_pile.run import draw_run, piles

PICTURES = dict(zip("A23456789TJQK", range(13), strict=True))
WORDS = {
    "words_en": "star fish apple tree butterfly cat car moon rocket umbrella snail flower boat",
    "words_fy": "stjer fisk apel beam flinter kat auto moanne raket paraplu slak blom boat",
    "words_nl": "ster vis appel boom vlinder kat auto maan raket paraplu slak bloem boot",
    "words_de": "Stern Fisch Apfel Baum Schmetterling Katze Auto Mond Rakete Schirm Schnecke Blume Boot",
    "words_fr": "étoile poisson pomme arbre papillon chat voiture lune fusée parapluie escargot fleur bateau",
    "words_es": "estrella pez manzana árbol mariposa gato coche luna cohete paraguas caracol flor barco",
    "words_ar": "نجمة سمكة تفاحة شجرة فراشة قطة سيارة قمر صاروخ مظلة حلزون زهرة قارب",
}
ALL = DECKS | {key: find(key) for key in ("times-7", "times-2-5-10", "times-2-3-4-5-6-7-8-9-10-11-12")}


def meaning(key, face):
    kind, _, which = face.draw.partition(":")
    if key.startswith("words"):
        # A language that is not listed above is taken at its word.
        words = WORDS[key].split() if key in WORDS else vocabulary.of(key.removeprefix("words_")).pictures
        return PICTURES[which] if kind == "picture" else words.index(face.text)
    if key.startswith("times"):
        return prod(map(int, face.text.split("×")))
    if key == "fractions":
        return Fraction(face.text[:-1]) / 100 if face.text.endswith("%") else Fraction(which)
    return which[0] if kind == "card" else (which or face.text).lower()


@pytest.mark.parametrize("key", ALL)
def test_two_cards_pair_exactly_when_they_should(key):
    deck = ALL[key]
    for one, other in combinations(deck.cards.values(), 2):
        if key.startswith("bonds"):
            should = int(one.text) + int(other.text) == int(key.removeprefix("bonds")) == deck.sum
        else:
            should = meaning(key, one) == meaning(key, other)
        assert (one.group == other.group) == should, (one, other)
    assert 4 <= len(deck.groups) <= 100
    assert {len(cards) for cards in deck.groups.values()} <= set(range(2, 13))
    assert msgspec.json.decode(msgspec.json.encode(deck), type=Deck) == deck


def test_each_deck_of_words_has_its_language_and_the_released_ones_stay_as_they_were():
    for key in WORDS:
        assert {face.draw for face in DECKS[key].cards.values() if "Picture" not in face.text} == {f"word:{key[-2:]}"}
    released = msgspec.json.encode([DECKS[key] for key in ("words_en", "words_fy", "words_nl")])
    assert hashlib.sha256(released).hexdigest().startswith("d22fa6169b32ed80")


def test_the_words_for_a_drawing_say_what_it_shows():
    for face in DECKS["clocks"].cards.values():
        if face.draw:
            where, hour, long = re.fullmatch(r"Short (on|past) (\d+), long on (\d+)", face.text).groups()
            assert (face.draw, where == "on") == (f"clock:{hour}:{int(long) % 12 * 5:02}", long == "12")
    shapes = [face for face in DECKS["fractions"].cards.values() if face.draw.startswith("shape")]
    assert [face.draw for face in shapes] == ["shape:{}/{}".format(*re.findall(r"\d+", face.text)) for face in shapes]


@pytest.mark.parametrize("key", ["counting", "bonds10", "bonds20", "times", "fractions", "clocks"])
def test_about_a_third_of_the_other_cards_are_near_misses(key):
    deck = DECKS[key]
    near = {frozenset(two) for two in deck.near}
    runs = [draw_run(deck, 60, Random(seed)) for seed in range(5)]
    others = [frozenset(two) for run in runs for pile in piles(deck, run) for two in pairwise(pile[:-1])]
    assert 0.28 < sum(two in near for two in others) / len(others) < 0.42


def test_near_misses_are_those_that_children_make():
    for key, two in [("times", {"7 × 8", "54"}), ("letters", {"b", "d"}), ("fractions", {"1/4", "0.4"})]:
        assert two in [{DECKS[key].cards[card].text for card in cards} for cards in DECKS[key].near]


def test_a_capital_i_never_lies_beside_a_small_l():
    deck = DECKS["letters"]
    runs = [[deck.cards[card].text for card in draw_run(deck, 60, Random(seed))] for seed in range(40)]
    assert not any({"I", "l"} == set(two) for run in runs for two in pairwise(run))


@pytest.mark.parametrize(("key", "groups"), [("times", {3}), ("times", {3, 9, 20}), ("bonds10", {2})])
def test_a_run_can_dwell_on_some_groups(key, groups):
    deck = DECKS[key]
    paired = [deck.cards[pile[-1]].group for pile in piles(deck, draw_run(deck, 600, Random(1), groups))]
    assert 0.4 < sum(group in groups for group in paired) / len(paired) < 0.8


def test_tables_are_chosen_by_the_key():
    assert (find("times-5-2").key, title_of(find("times-5-2"))) == ("times-2-5", "Times tables: 2, 5")
    assert [find(key) for key in ("times-1", "times-", "times-2-x", "cards-2")] == [None] * 4
