"""A pair counts against a player only if it reached them, and their slap could have come back."""

import pytest

from games.engine import sightings
from games.engine.verifier import verify
from games.models import Match
from games.services.matches import interruptions
from tests.live.test_one_pile import SHORT, next_pair, play_out
from tests.support.virtual import Device, started, stored


def find_pairs(numbers, *devices):
    for number in numbers:
        flip = next_pair(devices[0])
        for device in devices:
            device.call(flip, 400)
        for device in devices:
            device.wait_for("scored", count=number)


def times(seat):
    return [ms for *_cards, ms in seat.result.answers]


@pytest.mark.parametrize("elsewhere", [False, True])
@pytest.mark.parametrize("sees_the_pair", [False, True])
def test_nothing_is_missed_from_the_moment_that_a_network_dies(world, here, there, elsewhere, sees_the_pair):
    match, ada, bo = started(here, there if elsewhere else here, away_ms=(0, 100), options=SHORT)
    find_pairs([1, 2, 3], ada, bo)
    if sees_the_pair:
        next_pair(bo)
        world.run(300)
    bo.lose_network()
    seat = play_out(match, ada).seats.get(number=1)
    assert (times(seat), seat.snap_ms) == ([400] * 3, 400)


def test_a_pair_that_was_held_up_on_its_way_is_not_missed(world, here):
    match, ada, bo = started(here, here, options=SHORT)
    find_pairs([1], ada, bo)
    run = stored(match).events[0].run
    world.until(lambda: pairs_next(run, ada))
    bo.lose_network(2500)
    bo.call(next_pair(ada), 150)
    bo.wait_for("scored", count=2)
    find_pairs([3, 4, 5], ada, bo)
    seat = play_out(match, ada).seats.get(number=1)
    assert (times(seat), seat.snap_ms) == ([400] * 4, 400)


def pairs_next(run, device):
    pile = device.of_type("frame")[-1]["table"]["pile"]
    return pile and SHORT.deck.pair(pile[-1], run[len(device.events("flipped"))])


@pytest.mark.parametrize("away_ms", [0, 300, 900])
def test_somebody_who_does_not_press_is_charged_however_far_away(here, there, away_ms):
    match, ada, _ = started(here, there, away_ms=(0, away_ms), options=SHORT)
    assert [(times(seat), seat.snap_ms) for seat in play_out(match, ada).seats.all()] == [([None] * 5, 1200)] * 2


def test_a_dead_tab_does_not_excuse_a_player_whose_other_tab_shows_the_pairs(here, there):
    match, ada, bo = started(here, here, options=SHORT)
    Device(there, match, bo.person)
    bo.lose_network()
    assert times(play_out(match, ada).seats.get(number=1)) == [None] * 5


def test_too_few_pairs_give_no_snap_time(here):
    match, ada, bo = started(here, here, options=SHORT)
    find_pairs([1, 2], ada, bo)
    bo.lose_network()
    seat = play_out(match, ada).seats.get(number=1)
    assert (times(seat), seat.snap_ms) == ([400] * 2, None)


def test_a_lone_player_comes_back_to_no_missed_pair(here):
    match, ada = started(here, options=SHORT)
    find_pairs([1], ada)
    ada.lose_network()
    here.world.until(lambda: Match.objects.get(pk=match.pk).status == Match.Status.PAUSED)
    ada = Device(here, match, ada.person)
    ada.wait_for("resumed")
    state = stored(match).final_state()
    still_to_come = 5 - state.races_settled - bool(state.pairs)
    assert times(play_out(match, ada).seats.get()) == [400] + [None] * still_to_come


def test_a_pair_that_the_end_cuts_short_is_not_missed(here):
    match, ada, bo = started(here, here, options=SHORT)
    ada.call(next_pair(ada), 300)
    ada.wait_for("called")
    interruptions.end(match, ada.person)
    assert [times(seat) for seat in play_out(match, bo).seats.all()] == [[300], []]


def test_in_the_piles_game_a_race_is_missed_only_by_somebody_whom_it_reached(here, there):
    match, ada, bo = started(here, there, away_ms=(0, 100))
    for number in 1, 2, 3:
        if number == 3:
            bo.lose_network()
        flip = ada.wait_for("flipped", count=2 * number)["seq"]
        ada.call(flip, 400)
        if number == 1:
            bo.call(flip, 450)
        ada.wait_for("won", count=number)
    interruptions.end(match, ada.person)
    ada.wait_for("ended")
    verify(log := stored(match))
    assert sightings.by_seat(log) == [[400] * 3, [450, None]]
