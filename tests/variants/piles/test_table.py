import pytest

from games.engine.cards import deal, deck
from games.engine.hands.events import Dealt, Flipped, Tied, Won
from games.engine.state import Pair
from games.variants.piles import moves
from games.variants.piles.events import Paid, Recycled
from games.variants.piles.table import apply
from tests.support.tables import laid_out

WHEN = {"seq": 1, "at_ms": 0}


def after_win(table, seat):
    return apply(table, Won(**WHEN, seat=seat, cards=moves.cards_won(table)))


def after_tie(table):
    return apply(table, Tied(**WHEN, seats=(0, 1), cards=moves.cards_tied(table)))


def after_mistake(table, seat):
    return apply(table, Paid(**WHEN, seat=seat, **moves.penalty(table, seat)._asdict()))


def test_the_deck_has_52_different_cards():
    assert len(set(deck())) == 52


def test_a_small_deck_has_the_first_ranks_in_four_suits():
    assert "".join(card[0] for card in deck(6)) == "AAAA22223333444455556666"


def test_the_deal_goes_one_at_a_time_from_the_dealers_left():
    assert deal(list("abcde"), players=3, dealer=1) == (("b", "e"), ("c",), ("a", "d"))


@pytest.mark.parametrize(("dealer", "first"), [(0, 1), (2, 0)])
def test_the_player_on_the_dealers_left_starts(dealer, first):
    assert apply(laid_out(), Dealt(**WHEN, dealer=dealer, piles=(("2C",), ("3C",), ("4C",)))).turn == first


def test_a_flip_moves_the_top_card_onto_the_players_own_pile():
    table = apply(laid_out("down 2C", "down 3C 4C | up 9D"), Flipped(**WHEN, seat=1, card="3C", auto=False))
    assert table == laid_out("down 2C", "down 4C | up 9D 3C", flipper=1)


def test_turns_go_clockwise_and_skip_players_without_cards():
    assert laid_out("up 2C", "down 3C", "", flipper=1).turn == 0


def test_a_recycled_pile_lies_face_down():
    assert apply(laid_out("up 2C 3C"), Recycled(**WHEN, seat=0, pile=("3C", "2C"))) == laid_out("down 3C 2C")


def test_only_top_cards_pair_and_suits_never_matter():
    assert moves.pairs(laid_out("up 9D 7H", "up 7S", "up 9C")) == {Pair("snap", "7")}
    assert not moves.pairs(laid_out("up 7H 9D", "up 7D", pot="9C 2C"))


def test_either_word_is_right_when_both_kinds_of_pair_show():
    assert moves.pairs(laid_out("up 7H", "up 7S", pot="7C")) == {Pair("snap", "7"), Pair("pot", "7")}


def test_the_winner_puts_both_piles_under_their_own():
    table = laid_out("up 9D 7H", "up 7S", "down 2C | up 5C")
    assert after_win(table, 2) == laid_out("", "", "down 2C 9D 7H 7S | up 5C")


def test_a_snap_pot_takes_the_pot_and_the_pile_that_pairs_with_it():
    table = laid_out("down 2C | up 5H", "up 9D 7S", pot="3C 7C")
    assert after_win(table, 0) == laid_out("down 2C 3C 7C 9D 7S | up 5H", "")


def test_a_snap_leaves_a_pot_that_pairs_with_nothing():
    assert after_win(laid_out("up 7H", "up 7S", pot="3C"), 0) == laid_out("down 7H 7S", "", pot="3C")


def test_several_pairs_make_one_prize():
    table = laid_out("up 7H", "up 7S", "up 7D", "up 3D", "up KD", pot="3C")
    assert after_win(table, 4) == laid_out("", "", "", "", "down 3C 7H 7S 7D 3D | up KD")


def test_a_tie_sends_both_piles_to_the_pot():
    table = laid_out("down 2C 3C | up 9D 7H", "down 4S | up 7S")
    assert after_tie(table) == laid_out("down 2C 3C", "down 4S", pot="9D 7H 7S")


def test_a_tie_on_the_pot_adds_the_pile_with_its_paired_card_uppermost():
    assert after_tie(laid_out("up 9D 7H", "up 2S", pot="3C 7C")) == laid_out("", "up 2S", pot="3C 7C 9D 7H")


def test_a_mistake_sends_the_top_face_down_card_under_the_flippers_pile():
    table = laid_out("down 2C 3C | up 9D", "down 4S", "down 5S", flipper=1)
    assert after_mistake(table, 0) == laid_out("down 3C | up 9D", "down 4S 2C", "down 5S", flipper=1)


def test_without_face_down_cards_a_mistake_costs_the_bottom_face_up_card():
    assert after_mistake(laid_out("down 4S", "up 9D 7H"), 1) == laid_out("down 4S 9D", "up 7H")


def test_an_offender_who_just_flipped_pays_the_nearest_player_on_their_right():
    assert moves.penalty(laid_out("down 2C", "down 3C", "down 4C", "", flipper=0), 0).to == 2


def test_a_flipper_who_is_out_receives_nothing():
    assert moves.penalty(laid_out("down 2C", "down 3C", "down 4C", "", flipper=3), 2).to == 1


def test_nothing_is_paid_without_a_card_or_a_receiver():
    assert moves.penalty(laid_out("down 2C", ""), 0) is None
    assert moves.penalty(laid_out("down 2C", ""), 1) is None


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (laid_out("down 2C | up 3C", "", pot="2D"), "all_cards"),
        (laid_out("", "", pot="2D 2C"), "draw"),
        (laid_out("down 2C 2D", "up 3C", pot="2H 4C"), "stalemate"),
        (laid_out("down 2C 3D", "up 3C"), None),
        (laid_out("down 2C 4D", "up 3C", pot="4C"), None),
    ],
)
def test_the_cards_end_the_match_when_no_pair_can_ever_come(table, reason):
    assert moves.ending(table) == reason


def test_most_cards_leads_and_equal_counts_share():
    assert moves.leaders(laid_out("down 2C | up 3C", "down 4C", "up 5C 6C")) == (0, 2)
