from random import Random

from games.engine.hands.options import FLIP_LIMIT
from games.engine.options import Entrant
from games.variants.piles.options import PilesOptions
from games.variants.piles.referee import PilesReferee
from games.variants.piles.state import PilesState
from tests.support.tables import Scene

NO_PAIR_YET = ("2C 3C 4C 5C", "5D 2D 3D 4D")
SEVENS = ("7H 2C 3C 4C", "7S 3D 4D 2D")


def test_the_dealer_is_picked_at_random_and_deals_every_card():
    deals = [
        PilesReferee(PilesState(PilesOptions(), [Entrant("P")] * 5), Random(seed)).start(0)[0] for seed in range(40)
    ]
    assert {dealt.dealer for dealt in deals} == {0, 1, 2, 3, 4}
    assert sorted(map(len, deals[0].piles)) == [10, 10, 10, 11, 11]


def test_the_next_flip_waits_for_the_pace_and_the_largest_allowance():
    scene = Scene(*NO_PAIR_YET, allowances=[60, 300]).flip()
    assert scene.step()[0].at_ms == 1300


def test_a_pair_does_not_change_when_the_next_flip_comes():
    assert Scene(*SEVENS).flip(3).now == Scene(*NO_PAIR_YET).flip(3).now


def test_after_a_race_play_waits_the_pace_and_goes_on_from_where_it_stopped():
    scene = Scene(*SEVENS, "9H 2H").flip(2)
    scene.call(0, 800)
    won = scene.settle()
    [flipped] = scene.step()
    assert (flipped.at_ms, flipped.seat) == (won.at_ms + 1000, 2)


def test_a_flip_asked_for_early_is_held():
    scene = Scene(*NO_PAIR_YET, flip_timeout_ms=5000).flip()
    first = scene.now
    scene.referee.ask_flip(1, scene.state.flip)
    assert scene.referee.advance(first + 999) == []
    [flipped] = scene.step()
    assert (flipped.at_ms, flipped.auto) == (first + 1000, False)


def test_a_player_who_does_not_flip_in_time_is_flipped_for():
    scene = Scene(*NO_PAIR_YET, flip_timeout_ms=5000).flip()
    first = scene.now
    [flipped] = scene.step()
    assert (flipped.at_ms, flipped.auto) == (first + 6000, True)


def test_repeats_and_requests_out_of_turn_change_nothing():
    scene = Scene(*NO_PAIR_YET, flip_timeout_ms=5000).flip(2)
    deadline = scene.referee.deadline
    scene.referee.ask_flip(0, after=0)
    scene.referee.ask_flip(1, after=scene.state.flip)
    assert scene.referee.deadline == deadline


def test_a_disconnected_player_is_flipped_for_without_the_wait():
    scene = Scene(*NO_PAIR_YET, flip_timeout_ms=5000).flip()
    first = scene.now
    del scene.allowances[1]
    [flipped] = scene.step()
    assert (flipped.at_ms, flipped.auto) == (first + 1000, True)


def test_a_player_without_face_down_cards_shuffles_and_flips_at_once():
    scene = Scene("2C 3C", "5D 2D 3D").flip(4)
    recycled, flipped = scene.step()
    assert (sorted(recycled.pile), flipped.card, flipped.at_ms) == (["2C", "3C"], recycled.pile[0], recycled.at_ms)


def test_whoever_holds_every_card_wins():
    scene = Scene("7H", "7S").flip(2)
    call = scene.call(1, 400)
    scene.settle()
    assert scene.types_after(call) == ["won", "out", "ended"]
    assert (scene.state.ended.reason, scene.state.ended.winners) == ("all_cards", (1,))


def test_paying_your_last_card_puts_you_out():
    scene = Scene("2C 3C", "2D", "3D 4D").flip()
    assert scene.types_after(scene.call(1, 400)) == ["paid", "out"]


def test_a_tie_for_everybodys_last_cards_is_a_draw_between_the_callers():
    scene = Scene("7H", "7S", "7D").flip(3)
    scene.call(0, 400)
    scene.call(2, 405)
    scene.settle()
    assert (scene.state.ended.reason, scene.state.ended.winners) == ("draw", (0, 2))


def test_a_stalemate_goes_to_the_most_cards():
    scene = Scene("7H 2C", "7S 3D 4D").flip(2)
    scene.call(0, 400)
    scene.call(1, 400)
    scene.settle()
    assert (scene.state.ended.reason, scene.state.ended.winners) == ("stalemate", (1,))


def test_at_the_time_limit_equal_counts_share_the_win():
    scene = Scene(*NO_PAIR_YET, time_limit_s=10, pace_ms=4000).flip(3)
    [ended] = scene.step()
    assert (ended.at_ms, ended.reason, ended.winners) == (10_000, "time", (0, 1))


def test_an_open_race_is_settled_before_the_time_limit():
    scene = Scene("2C 7H 3C", "7S 2D 3D", time_limit_s=10, pace_ms=4400, allowances=[400, 400]).flip(3)
    call = scene.call(1, 390)
    assert scene.referee.advance(10_000) == []
    scene.step(), scene.step()
    assert scene.types_after(call) == ["won", "ended"]


def test_every_match_stops_at_5000_flips():
    scene = Scene(*NO_PAIR_YET).flip(FLIP_LIMIT)
    assert (len(scene.state.flips), scene.step()[0].reason) == (5000, "flip_limit")


def test_a_pause_waits_for_an_open_race():
    scene = Scene(*SEVENS, allowances=[300, 300]).flip(2)
    scene.call(0, 400)
    assert scene.referee.pause(scene.now) == []
    scene.settle()
    assert [event.type for event in scene.referee.pause(scene.now)] == ["paused"]
    assert scene.referee.deadline is None


def test_after_a_restart_an_open_race_is_settled_from_the_calls_on_record():
    scene = Scene(*SEVENS, "9H 2H", allowances=[300] * 3).flip(2)
    scene.call(1, 400)
    scene.call(2, 410, "pot")
    resumed, won, paid = scene.restart()
    assert (resumed.type, won.seat, paid.seat) == ("resumed", 1, 2)


def test_a_stopped_match_has_no_winner():
    scene = Scene(*SEVENS).flip()
    [ended] = scene.referee.stop(scene.now, "stopped")
    assert (ended.reason, ended.winners) == ("stopped", ())


def test_a_player_leaves_once():
    scene = Scene(*SEVENS).flip()
    assert [event.type for _ in range(2) for event in scene.referee.leave(scene.now, 1)] == ["left"]
