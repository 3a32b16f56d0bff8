"""The rules of Grab the pile, one by one."""

from functools import partial

import pytest

from games.variants.grab.options import GrabOptions
from tests.support import tables

Scene = partial(tables.Scene, kind=GrabOptions)


def test_the_first_hand_takes_the_whole_pile_and_flips_next():
    scene = Scene("2C 7H 3C", "5D 7S 4D", "6H 8H", allowances=[100] * 3).flip(5)
    scene.call(1, 400)
    scene.call(0, 399, delay_ms=50)
    assert (scene.settle().seat, scene.state.table.middle) == (0, ())
    assert scene.state.face_down(0) == ("3C", "2C", "5D", "6H", "7H", "7S")
    assert scene.flip().last("flipped").seat == 0


def test_equal_moments_go_to_the_call_that_was_recorded_first():
    scene = Scene("7H 2C", "7S 3C", allowances=[100, 100]).flip(2)
    scene.call(1, 400, delay_ms=10)
    scene.call(0, 400, delay_ms=20)
    assert scene.settle().seat == 1


@pytest.mark.parametrize("cover", ["2C", "7D"])
def test_a_slow_answer_to_a_covered_pair_is_late_and_free(cover):
    scene = Scene(f"7H {cover} 4C", "7S 3C").flip(2)
    call = scene.call(1, 1400)
    assert (scene.state.table.up[-1], call.verdict, scene.types_after(call)) == (cover, "late", [])


def test_mistakes_grow():
    scene = Scene("2C 7H 4C", "3D AD 4D 5D 6D 8D")
    for _ in range(2):
        scene.flip().call(1, 400)
    assert [event.cards for event in scene.events if event.type == "paid"] == [("3D",), ("4D", "5D")]


def test_paid_cards_are_won_with_the_pile():
    scene = Scene("7H 4C", "3D 7D 2D").flip()
    scene.call(1, 400)
    scene.flip().call(0, 400)
    assert scene.settle().cards == ("3D", "7H", "7D")


def test_with_a_house_rule_a_mistake_costs_as_many_cards_as_the_pile_has():
    scene = Scene("2C 3C 2D", "4D 5D 6D 7D 8D", tens=True).flip(3)
    scene.call(1, 400)
    assert scene.last("paid").cards == ("5D", "6D", "7D")


def test_a_player_without_cards_is_skipped_and_can_slap_back_in():
    scene = Scene("2C", "3D 7D 4D", "5H 7H 6H").flip(5)
    assert [event.seat for event in scene.events[1:]] == [0, 1, 2, 1, 2]
    scene.call(0, 400)
    assert (scene.settle().seat, scene.state.scores) == (0, [5, 1, 1])


def test_a_part_is_enough_to_pay_but_nothing_puts_you_out_and_the_last_one_in_wins():
    scene = Scene("2C 3C 4C", "5D 6D 7D")
    for _ in range(2):
        assert scene.types_after(scene.flip().call(1, 400)) == ["paid"]
    assert scene.types_after(scene.flip().call(1, 400)) == ["out", "ended"]
    assert (scene.state.ended.reason, scene.state.ended.winners) == ("last_in", (0,))


def test_when_nobody_can_flip_the_pile_is_dealt_to_those_who_are_in():
    scene = Scene("2C", "3D 4D", "5H 6H").flip()
    scene.call(0, 400)
    [deal] = scene.flip(4).step()
    assert (deal.type, [len(pile) for pile in deal.piles], scene.state.turn) == ("redealt", [0, 3, 2], 1)


def test_the_very_last_card_can_be_slapped_for_every_card():
    scene = Scene("7H", "7S").flip(2)
    scene.call(0, 1100)
    scene.settle()
    assert (scene.state.ended.reason, scene.state.ended.winners) == ("all_cards", (0,))


@pytest.mark.parametrize(
    ("rule", "cards", "counts"),
    [
        ("sandwich", "7H 4C 7S", True),
        ("sandwich", "7H 4C 5C 7S", False),
        ("jacks", "JD", True),
        ("jacks", "JD 2C", False),
        ("tens", "AC 9D", True),
        ("tens", "4D 2C 6C", False),
        ("tens", "TD", False),
    ],
)
def test_a_house_rule_makes_a_pair_only_when_it_is_on(rule, cards, counts):
    for is_on in (True, False):
        scene = Scene(cards, "", ranks=13, **{rule: is_on}).flip(len(cards.split()))
        assert bool(scene.state.pairs) == (counts and is_on)


def test_a_paid_card_makes_no_pair():
    scene = Scene("2C 3C", "JD 4D", ranks=13, jacks=True).flip()
    scene.call(1, 400)
    assert (scene.state.table.buried, scene.state.pairs) == (("JD",), frozenset())
