from random import Random

import msgspec
import pytest

from games.engine.hands.handicaps import evened
from games.engine.log import Log
from games.engine.simulation import SIMULATED_LEVELS, bot_entrants, simulate
from games.variants import PRESETS
from games.variants.piles.options import PilesOptions
from tests.support.logs import frames
from tests.support.tables import Scene

SEVENS = ("7H 2C 3C 4C", "7S 3D 4D 2D")


def seat_0_without_cards():
    scene = Scene("7H", "7S 2D 3D 4D", "2C 3C 4C", comeback=True, time_limit_s=180).flip(2)
    scene.call(1, 400)
    scene.settle()
    return scene


def test_with_comebacks_a_player_without_cards_is_skipped_but_not_out():
    scene = seat_0_without_cards().flip(2)
    assert (scene.last("flipped").seat, scene.last("out")) == (1, None)


def test_winning_a_race_brings_a_player_back():
    scene = seat_0_without_cards().flip(2)
    scene.call(0, 400)
    scene.settle()
    assert scene.state.table.hands[0].size == 2


def test_a_player_without_cards_receives_no_penalty():
    scene = seat_0_without_cards().flip(2)
    scene.call(1, 400, "pot")
    assert scene.last("paid").to == 2


def test_a_mistake_with_no_card_to_pay_puts_a_player_out():
    scene = seat_0_without_cards().flip()
    assert scene.types_after(scene.call(0, 400)) == ["out"]


def test_comebacks_still_end_when_one_player_holds_every_card():
    scene = Scene("7H", "7S", comeback=True, time_limit_s=180).flip(2)
    scene.call(0, 400)
    scene.settle()
    assert scene.state.ended.reason == "all_cards"


def test_a_race_waits_out_a_handicap_so_that_a_slower_player_can_win():
    scene = Scene(*SEVENS, handicaps=[800, 0], pace_ms=2000).flip(2)
    quick = scene.call(0, 400)
    scene.call(1, 1100)
    assert (quick.credited_ms, quick.handicap_ms, scene.settle().seat) == (400, 800, 1)


def test_a_race_does_not_wait_for_a_player_whose_handicap_has_already_lost_it():
    scene = Scene(*SEVENS, handicaps=[800, 0], allowances=[100, 100]).flip(2)
    call = scene.call(1, 400)
    assert scene.settle().at_ms == call.at_ms


def test_an_even_match_records_the_new_handicaps_with_each_win():
    scene = Scene(*SEVENS, even=True).flip(2)
    scene.call(1, 400)
    assert scene.settle().handicaps == (0, 900)
    scene.restart()
    assert scene.state.handicaps == (0, 900)


@pytest.mark.parametrize(
    ("before", "winner", "race", "out", "after"),
    [
        ((0, 900), 0, 2, (), (0, 450)),
        ((0, 0), 1, 30, (), (0, 150)),
        ((0, 1950), 1, 9, (), (0, 2000)),
        ((0, 300, 500), 1, 9, (0,), (0, 0, 50)),
    ],
)
def test_evening_raises_the_winner_and_lowers_all_until_the_least_is_zero(before, winner, race, out, after):
    assert evened(before, winner, race, out) == after


def junior_share(*levels, matches=300):
    players, random = [SIMULATED_LEVELS[level] for level in levels], Random(7)
    endings = [simulate(PRESETS["junior"], bot_entrants(2), players, random)[-1] for _ in range(matches)]
    return sum((0 in ended.winners) / len(ended.winners) for ended in endings) / matches


def test_in_junior_a_gentle_bot_wins_its_share_against_a_quick_one():
    assert 0.35 <= junior_share("gentle", "quick", matches=600) <= 0.65


def test_in_junior_equal_bots_stay_even():
    assert 0.42 <= junior_share("steady", "steady") <= 0.58


def test_in_junior_pressing_on_every_card_still_loses():
    assert junior_share("masher", "gentle") < 0.02


def test_a_preset_keeps_its_name_at_another_pace_but_not_with_other_rules():
    assert (PilesOptions(pace_ms=600).preset, PilesOptions(ranks=6).preset) == ("classic", "custom")


def cards_paid_for_each_mistake(scene, count):
    return [scene.types_after(scene.flip().call(1, 400, "pot")) for _ in range(count)]


MANY = "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH 2S 3S"


@pytest.mark.parametrize(("dear", "costs"), [(False, [1] * 6), (True, [1, 2, 3, 4, 5, 5])])
def test_dear_mistakes_cost_one_card_more_each_time_up_to_five(dear, costs):
    scene = Scene("AC 2C 3C 4C 5C", MANY, dear_mistakes=dear)
    assert cards_paid_for_each_mistake(scene, 6) == [["paid"] * cost for cost in costs]
    assert scene.types_after(scene.flip().call(0, 400, "pot")) == ["paid"]


def test_paying_a_part_is_enough_to_stay_in_and_paying_nothing_is_not():
    scene = Scene("AC 2C 3C", "4D 5D", "AH 2H 3H", dear_mistakes=True, comeback=True, time_limit_s=180)
    assert cards_paid_for_each_mistake(scene, 3) == [["paid"], ["paid"], ["out"]]


@pytest.mark.parametrize("name", ["quick", "junior"])
def test_a_stored_match_keeps_its_cheap_mistakes_and_its_name(name):
    stored = {field: value for field, value in PRESETS[name].settings.items() if field != "dear_mistakes"}
    options = msgspec.convert(stored, PilesOptions)
    assert (PRESETS[name].dear_mistakes, options.dear_mistakes, options.logged) == (True, False, stored)
    assert (options.preset, options.title) == (name, PRESETS[name].title)


def test_classic_with_dear_mistakes_is_not_classic():
    options = PilesOptions(dear_mistakes=True)
    assert (options.preset, options.why_unrated, options.logged["dear_mistakes"]) == ("custom", "house_rules", True)


def test_the_frames_of_a_penalty_count_the_cards_that_are_really_paid():
    scene = Scene("AC 2C 3C 4C", "2D 3D 4D 5D 6D", "AH 2H 3H", dear_mistakes=True, comeback=True, time_limit_s=180)
    cards_paid_for_each_mistake(scene, 2)
    scene.flip().call(1, 400, "pot")
    shown = [
        frame.get("payment")
        for frame in frames(Log(scene.options, scene.players, scene.events))
        if frame["event"]["type"] == "paid"
    ]
    assert shown == [None, *({"card": card, "of": of} for of in (2, 2) for card in range(1, of + 1))]
