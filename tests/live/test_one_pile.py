"""One pile through real hosts and rooms, on the virtual clock."""

import json

import pytest
from msgspec.structs import replace

from games.engine.verifier import verify
from games.models import Match
from games.services.matches import alone, interruptions, lobby, rematches
from games.services.storage import leases
from games.variants import PRESETS
from games.variants.one_pile.options import OnePileOptions
from tests.support.matches import guest
from tests.support.runs import finish
from tests.support.virtual import Device, started, stored

SHORT = OnePileOptions(pairs=5)


def next_pair(device):
    def pair_showing():
        table, cards = device.of_type("frame")[-1]["table"], device.room["deck"]["cards"]
        return len(table["pile"]) == 2 and len({cards[card]["group"] for card in table["pile"]}) == 1 and table["flip"]

    return device.world.until(pair_showing)


def play_out(match, device):
    device.wait_for("ended", within_ms=120_000)
    verify(stored(match))
    return Match.objects.get(pk=match.pk)


def test_two_processes_a_bot_and_a_watcher_play_a_whole_match_and_nobody_is_sent_the_run(here, there):
    match, near, far = started(here, there, away_ms=(0, 300), bots=1, bot_level="gentle", options=SHORT)
    watcher = Device(there, match)
    for number in range(1, 6):
        flip = next_pair(near)
        near.call(flip, 400)
        far.call(flip, 360)
        assert near.wait_for("scored", count=number)["quickest"] == [1]
    match = play_out(match, watcher)
    seats = [(seat.place, seat.result.stars, seat.snap_ms) for seat in match.seats.all()]
    assert seats[:2] == [(2, 5, 400), (1, 10, 360)]
    assert (match.photo_finish["winners"], match.photo_finish["margin_ms"], match.rated) == ([1], 40, False)
    assert '"run"' not in json.dumps(near.messages + far.messages + watcher.messages)


@pytest.mark.parametrize("what", ["here", "there", "redis", "database"])
def test_no_stall_costs_anybody_a_star(world, here, there, what):
    _, near, far = started(here, there, away_ms=(0, 150), options=SHORT)
    flip = next_pair(near)
    near.call(flip, 1100)
    far.call(flip, 1000)
    world.run(900)
    {"here": here.freeze, "there": there.freeze, "redis": world.redis.stall, "database": world.database.stall}[what](
        1500
    )
    assert near.wait_for("scored")["stars"] == [1, 2]


def test_another_process_takes_over_in_the_middle_of_a_pair(world, here, there):
    match, ada, bo = started(here, there, options=SHORT)
    ada.hang_up()
    ada = Device(there, match, ada.person)
    world.run(300)
    flip = next_pair(bo)
    ada.call(flip, 300)
    bo.wait_for("called")
    here.kill()
    bo.call(flip, 700)
    assert bo.wait_for("scored")["stars"] == [2, 1]
    play_out(match, bo)


def test_a_lone_player_can_pause_come_back_and_send_any_word_but_no_flip(world, here):
    match, ada = started(here, options=SHORT)
    flip = next_pair(ada)
    interruptions.pause(match, ada.person)
    ada.wait_for("paused")
    world.run(20_000)
    ada = Device(here, match, ada.person)
    interruptions.resume(match, ada.person)
    ada.wait_for("resumed")
    ada.send({"type": "flip", "after": flip})
    ada.send({"type": "call", "word": "pot", "flip": flip, "reaction_ms": 500}, after_ms=500)
    assert ada.wait_for("scored")["stars"] == [1]
    assert [error["code"] for error in ada.of_type("error")] == ["not_your_turn"]
    assert play_out(match, ada).seats.get().snap_ms == (500 + 4 * 1200) / 5


def test_giving_up_ends_it_and_the_other_wins(here):
    match, ada, bo = started(here, here, options=SHORT)
    ada.call(next_pair(ada), 300)
    ada.wait_for("scored")
    interruptions.give_up(match, ada.person)
    match = play_out(match, bo)
    assert (match.ending, [(seat.place, seat.snap_ms) for seat in match.seats.all()]) == (
        "gave_up",
        [(2, None), (1, None)],
    )


def test_a_ghost_keeps_its_times_through_a_stall_and_a_take_over(world, here, there):
    source = finish(lobby.play_now(guest("Ada"), options=SHORT, size=1), 640)
    match = alone.race(source, bo := guest("Bo"))
    leases.claim(here.token, match.code)
    device = Device(there, match, bo)
    device.wait_for("flipped")
    next_pair(device)
    here.freeze(900)
    device.wait_for("scored")
    next_pair(device)
    here.kill()
    assert [seat["ghost"] for seat in device.room["seats"]] == [False, True]
    assert play_out(match, device).seats.get(number=1).snap_ms == 640


@pytest.mark.parametrize(("is_screen", "status"), [(True, "playing"), (False, "waiting")])
def test_a_junior_rematch_waits_for_somebody_who_watched_but_not_for_a_television(here, is_screen, status):
    match, one, other = started(here, here, options=replace(PRESETS["junior_pile"], pairs=5, pace_ms=300))
    onlooker = Device(here, match)
    onlooker.is_screen = is_screen
    match = play_out(match, onlooker)
    for device in (one, other):
        rematch = rematches.next_match(match, device.person)
    assert Match.objects.get(pk=rematch.pk).status == status
    here.world.until(lambda: onlooker.room["rematch"] == rematch.code)


def test_an_old_result_that_is_open_follows_its_series(here):
    first = finish(lobby.play_now(ada := guest(), options=SHORT, size=1))
    second = finish(rematches.next_match(first, ada))
    page = Device(here, first, ada)
    here.world.until(lambda: page.room)
    assert (page.room["rematch"], page.room["you"]["next"]) == (None, "play")
    third = rematches.next_match(second, ada)
    here.world.until(lambda: page.room["rematch"] == third.code)
    interruptions.end(third, ada)
    here.world.until(lambda: page.room["rematch"] is None)
