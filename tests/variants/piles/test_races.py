import pytest

from games.engine.lag import RoundTrips, credit
from tests.support.tables import Scene

SEVENS = ("7H 2C 3C 4C", "7S 3D 4D 2D")
THREE = (*SEVENS, "9H 2H 3H")


def allowance_at(*round_trips_ms):
    trips = RoundTrips()
    for round_trip_ms in round_trips_ms:
        trips.add(round_trip_ms)
    return trips


def race_between(near_ms=5, far_ms=305, **options):
    allowances = [allowance_at(near_ms).allowance_ms, allowance_at(far_ms).allowance_ms]
    return Scene(*SEVENS, allowances=allowances, **options).flip(2)


def test_a_player_300_ms_further_away_who_reacts_40_ms_sooner_wins():
    scene = race_between()
    scene.call(0, 400, delay_ms=5)
    scene.call(1, 360, delay_ms=305)
    assert scene.settle().seat == 1


def test_reacting_in_600_ms_and_claiming_101_loses_to_an_honest_400():
    scene = race_between()
    cheat = scene.call(0, 101, reaction_ms=600, delay_ms=5)
    scene.call(1, 400, delay_ms=305)
    assert (cheat.credited_ms, scene.settle().seat) == (540, 1)


@pytest.mark.parametrize(("apart_ms", "outcome"), [(0, "tied"), (10, "tied"), (20, "tied"), (21, "won")])
def test_calls_within_the_tie_window_tie(apart_ms, outcome):
    scene = race_between()
    scene.call(0, 400, delay_ms=5)
    scene.call(1, 400 + apart_ms, delay_ms=305)
    assert scene.settle().type == outcome


def test_a_tie_is_measured_from_the_earliest_call_alone():
    scene = Scene(*THREE, allowances=[100] * 3).flip(2)
    for seat, claimed_ms in enumerate([400, 415, 430]):
        scene.call(seat, claimed_ms)
    assert scene.settle().seats == (0, 1)


def test_in_slap_mode_equal_moments_go_to_the_call_recorded_first():
    scene = race_between(near_ms=305, far_ms=5, mode="slap")
    scene.call(1, 400, delay_ms=5)
    scene.call(0, 400, delay_ms=305)
    assert scene.settle().seat == 1


def test_two_simultaneous_calls_are_both_recorded_and_neither_pays():
    scene = Scene(*SEVENS).flip(2)
    assert [scene.call(seat, 400).verdict for seat in (0, 1)] == ["right", "right"]
    assert scene.settle().type == "tied"
    assert scene.last("paid") is None


def test_a_race_waits_exactly_as_long_as_a_tying_call_could_take():
    scene = Scene(*SEVENS, allowances=[60, 360]).flip(2)
    scene.call(0, 400)
    assert scene.settle().at_ms == scene.state.flip_at_ms + 400 + 20 + 360 + 1


def test_a_race_is_settled_at_once_when_everybody_has_called():
    scene = Scene(*SEVENS, allowances=[500, 500]).flip(2)
    scene.call(0, 400)
    last = scene.call(1, 450)
    assert scene.settle().at_ms == last.at_ms


def test_nobody_flips_while_a_race_is_open():
    scene = Scene(*SEVENS, allowances=[0, 500], pace_ms=100).flip(2)
    call = scene.call(0, 590)
    scene.step()
    assert scene.types_after(call) == ["won"]


def test_calls_that_name_different_flips_are_compared_by_their_moments():
    scene = Scene(*THREE, allowances=[400, 0, 0]).flip(2)
    earlier_flip = scene.state.flip
    scene.flip().call(1, 150)
    scene.call(0, 1350, delay_ms=300, flip=earlier_flip)
    assert scene.settle().seat == 0


def test_a_mistake_in_an_open_race_is_paid_after_it_in_the_order_recorded():
    scene = Scene(*THREE, allowances=[200] * 3).flip(2)
    first = scene.call(1, 300)
    scene.call(2, 310, "pot")
    scene.call(0, 320, "pot")
    scene.settle()
    assert scene.types_after(first) == ["called", "called", "won", "paid", "paid"]
    assert [event.seat for event in scene.events[-2:]] == [2, 0]


def test_a_mistake_is_not_paid_by_someone_whom_the_race_left_without_cards():
    scene = Scene("7H", "7S 2D", "2C 3C", allowances=[200] * 3).flip(2)
    scene.call(1, 300)
    mistake = scene.call(0, 310, "pot")
    scene.settle()
    assert scene.types_after(mistake) == ["won", "out"]


@pytest.mark.parametrize(
    ("claimed_ms", "observed_ms", "allowance_ms", "credited_ms"),
    [(400, 500, 200, 400), (100, 500, 200, 300), (900, 500, 200, 500), (0, 50, 200, 0)],
)
def test_a_claim_is_held_within_one_allowance_of_the_arrival(claimed_ms, observed_ms, allowance_ms, credited_ms):
    assert credit(claimed_ms, observed_ms, allowance_ms) == credited_ms


def test_the_allowance_is_at_most_100_ms_more_than_the_round_trip():
    assert allowance_at(40, 40, 40).allowance_ms == 100
    assert allowance_at(40, 900, 40).allowance_ms == 140


def test_the_allowance_is_never_more_than_500_ms_and_a_player_past_it_is_told():
    assert (allowance_at(480).allowance_ms, allowance_at(480).too_far) == (500, False)
    assert (allowance_at(700).allowance_ms, allowance_at(700).too_far) == (500, True)


def test_the_allowance_follows_recent_round_trips():
    assert allowance_at(*[300] * 5, *[20] * 5).allowance_ms == 80
