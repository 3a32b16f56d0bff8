"""No stall decides a race. The second card makes a pair, and its flip is event 3."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine.verifier import verify
from games.models import Match
from games.services.matches import interruptions
from tests.support.virtual import World, started, stored

PAIR = 3
STALLS_MS = [50, 300, 800, 1200, 2400]


def stall(world, what, ms):
    {"redis": world.redis.stall, "database": world.database.stall}.get(what, getattr(what, "freeze", None))(ms)


def at_the_pair(*processes, **how):
    match, *devices = started(*processes, **how)
    devices[0].wait_for("flipped", count=2)
    return match, *devices


def until_the_pair_is_published(world):
    world.until(lambda: world.redis.said[-1].get("seq") == PAIR)


def winner(match, device):
    race = device.wait_for("won", "tied")
    interruptions.stop(match)
    device.wait_for("ended")
    verify(stored(match))
    return race.get("seat")


def credits(match):
    return {event.seat: event.credited_ms for event in stored(match).events if event.type == "called"}


@pytest.mark.parametrize("stall_ms", [*STALLS_MS, 8000, 60_000])
def test_a_frozen_process_charges_nobody_and_flips_nothing_before_it_has_read_the_calls(world, here, stall_ms):
    match, near, far = at_the_pair(here, here, away_ms=(0, 150), pace_ms=500, time_limit_s=10)
    near.call(PAIR, 250)
    far.call(PAIR, 450)
    world.run(100)
    here.freeze(stall_ms)
    world.run(stall_ms)
    assert (winner(match, near), credits(match)[0]) == (0, 250)
    assert [event["type"] for event in near.events()].count("flipped") == 2


def test_a_slower_bot_gains_nothing_from_a_stall(world, here):
    match, ada = at_the_pair(here, bots=1, bot_level="lightning")
    ada.call(PAIR, 150)
    world.run(100)
    here.freeze(800)
    assert winner(match, ada) == 0


def test_a_slow_answer_to_a_covered_pair_stays_free_through_a_stall(world, here):
    _, ada, _ = at_the_pair(here, here, pace_ms=500, ranks=6)
    cover = ada.wait_for("flipped", count=5)
    ada.call(cover["seq"], 200)
    world.run(100)
    here.freeze(1200)
    assert ada.wait_for("called")["verdict"] == "late"


@pytest.mark.parametrize("stall_ms", [800, 2400, 3500, 9000])
@pytest.mark.parametrize("service", ["redis", "database"])
def test_the_quicker_player_on_the_other_process_wins_through_a_stall_or_an_outage(
    world, here, there, service, stall_ms
):
    match, slow, quick = at_the_pair(here, there)
    slow.call(PAIR, 400)
    quick.call(PAIR, 250)
    world.run(100)
    stall(world, service, stall_ms)
    assert (winner(match, slow), credits(match)[1]) == (1, 250)


def test_a_card_that_reaches_a_room_late_gets_its_whole_time_there(world, here, there):
    match, slow, quick = started(here, there, pace_ms=500)
    until_the_pair_is_published(world)
    there.freeze(1500)
    slow.call(PAIR, 400)
    quick.call(PAIR, 250)
    assert winner(match, slow) == 1


def test_a_call_that_redis_lost_still_counts(world, here, there):
    match, slow, quick = at_the_pair(here, there)
    world.redis.loses = lambda message: message["type"] == "call"
    slow.call(PAIR, 400)
    quick.call(PAIR, 250)
    assert winner(match, slow) == 1


def test_a_new_host_counts_the_call_that_the_dead_one_never_read(world, here, there):
    match, slow, quick = at_the_pair(here, there, away_ms=(0, 400))
    slow.call(PAIR, 300)
    quick.call(PAIR, 250)
    slow.wait_for("called")
    here.kill()
    assert winner(match, quick) == 1


def test_a_race_is_run_again_if_a_call_may_have_gone_down_with_its_process(world, here, there):
    match, quick, slow = at_the_pair(here, there)
    here.kill()
    quick.call(PAIR, 250)
    slow.call(PAIR, 400)
    slow.wait_for("resumed")
    assert credits(match) == {}


@pytest.mark.parametrize(("first_ms", "away_ms"), [(1500, 0), (1900, 480)])
def test_a_press_on_the_old_card_beats_one_on_a_new_card_that_was_slow_to_be_stored(world, here, first_ms, away_ms):
    """The third card is an ace too, so the pair goes on showing."""
    match, first, second = at_the_pair(here, here, away_ms=(away_ms, 0), pace_ms=500)
    first.call(PAIR, first_ms)
    second.call(PAIR + 1, 110)
    world.run(100)
    world.database.stall(first_ms + away_ms // 2 - 80)
    assert winner(match, second) == 0


@pytest.mark.parametrize("split", [False, True])
def test_on_a_calm_server_a_false_claim_gets_the_allowance_and_no_more(world, here, there, split):
    _, _, liar = at_the_pair(here, there if split else here)
    liar.call(PAIR, 600, claims_ms=101)
    assert liar.wait_for("called")["credited_ms"] == 600 - 60


def test_a_long_freeze_uses_up_little_of_the_time_limit_and_makes_nobody_absent(world, here):
    _, ada, _ = at_the_pair(here, here, time_limit_s=10)
    here.freeze(60_000)
    world.run(60_000)
    assert ada.wait_for("flipped", count=3)["at_ms"] < 4500
    assert (ada.close_code, ada.events("paused", "resumed")) == (None, [])
    assert all(seat["connected"] for room in ada.of_type("room")[-3:] for seat in room["seats"])


def test_a_call_that_its_room_could_not_time_is_timed_by_the_host(world, here, there):
    def untimed(message):
        message.pop("observed_ms", None)

    world.redis.loses = untimed
    match, slow, quick = at_the_pair(there, here)
    slow.call(PAIR, 400)
    quick.call(PAIR, 250)
    assert (slow.wait_for("won", within_ms=400)["seat"], credits(match)[1]) == (1, 250)


def test_a_room_that_reports_but_never_answers_is_waited_for_only_once(world, here, there):
    _, ada, _ = started(here, there)
    world.redis.loses = lambda message: message["type"] == "answer"
    ada.wait_for("flipped", within_ms=8000)
    ada.wait_for("flipped", count=4, within_ms=3500)


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(
    what=st.sampled_from(["host", "other", "redis", "database"]),
    from_ms=st.integers(0, 700),
    stall_ms=st.integers(50, 2400),
    away_ms=st.tuples(st.integers(0, 400), st.integers(0, 400)),
    quick_ms=st.integers(110, 450),
    quicker=st.integers(0, 1),
)
def test_the_quicker_eye_wins_whatever_stalls_and_when(
    transactional_db, monkeypatch, what, from_ms, stall_ms, away_ms, quick_ms, quicker
):
    Match.objects.all().delete()
    world = World(monkeypatch)
    host, other = world.process(), world.process()
    match, *devices = started(host, other, away_ms=away_ms, pace_ms=500)
    until_the_pair_is_published(world)
    for seat, device in enumerate(devices):
        device.call(PAIR, quick_ms + 30 * (seat != quicker))
    world.run(from_ms)
    stall(world, {"host": host, "other": other}.get(what, what), stall_ms)
    try:
        assert winner(match, devices[0]) == quicker
    finally:
        world.close()
