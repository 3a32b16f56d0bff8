from collections import Counter

import pytest

from games.engine.deck import make_deck
from games.services.decks.built_in import DECKS
from games.services.decks.packs import packs_of


def pairs(count):
    return make_deck(f"{count} pairs", "", [[f"a{number}", f"b{number}"] for number in range(count)])


@pytest.mark.parametrize("deck", [*DECKS.values(), pairs(4), pairs(14), pairs(100)], ids=lambda deck: deck.key)
def test_every_face_is_in_one_pack_that_is_fit_to_play(deck):
    packs = packs_of(deck)
    assert {face for pack in packs for face in pack} == set(deck.cards.values())
    sizes = [Counter(face.group for face in pack) for pack in packs]
    assert sum(map(len, sizes)) == len(deck.groups)
    for size in sizes:
        assert (size.total() >= 32, min(size.values()) >= 4, len(size) <= 13) == (True, True, True)


@pytest.mark.django_db
def test_the_rules_fit_the_deck(client):
    cards, bonds = (client.get(f"/decks/{key}/print/").text for key in ("cards", "bonds10"))
    assert ("52 cards on 6 sheets" in cards, "What goes together" in cards) == (True, False)
    assert ("two piles make 10" in bonds, "<bdi>5</bdi> + <bdi>5</bdi>" in bonds) == (True, True)
