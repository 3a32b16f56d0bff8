"""The quickest eye wins on a network that hiccups, and a steady one pays nothing for that."""

import pytest
from msgspec.structs import replace

from games.engine.suspicion import findings
from games.engine.verifier import verify
from games.variants import PRESETS
from tests.support.racers import race, winners
from tests.support.uneven import LINKS, Way

GAMES = {
    "call": replace(PRESETS["classic"], flip_timeout_ms=0, ranks=6, time_limit_s=40, comeback=True),
    "slap": replace(PRESETS["classic"], flip_timeout_ms=0, ranks=6, time_limit_s=40, comeback=True, mode="slap"),
    "one pile": replace(PRESETS["one_pile"], pairs=12),
    "grab": replace(PRESETS["grab"], flip_timeout_ms=0, ranks=6, time_limit_s=40),
}
STEADY = LINKS["steady"]


def calls(log, seat):
    return [event for event in log.events if event.type == "called" and event.seat == seat]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("link", [name for name in LINKS if name != "steady"])
def test_a_press_that_is_80_ms_sooner_wins_on_a_link_that_hiccups(here, game, link):
    log = race(GAMES[game], (here, LINKS[link](1), [400]), (here, STEADY(0), [480]))
    verify(log)
    assert set(winners(log)) == {(0,)}
    assert {call.verdict for call in calls(log, 0)} == {"right"}
    assert "raised" not in {finding.kind for finding in findings(log, [0])}


def test_the_same_holds_across_processes_and_when_a_whole_class_stutters(here, there):
    stutter = LINKS["a stutter of 300 ms every 1.3 s"]
    log = race(GAMES["one pile"], (here, stutter(0), [480]), (there, stutter(0), [400]), (here, stutter(0), [450]))
    assert winners(log) == [(1,)] * 12


def test_a_card_that_came_late_gets_its_whole_time_and_a_lone_slap_keeps_its_own(here):
    log = race(replace(GAMES["one pile"], pairs=30), (here, LINKS["spikes both ways"](2), [1190]))
    assert [(call.verdict, call.credited_ms) for call in calls(log, 0)] == [("right", 1190)] * 30


def test_in_the_piles_game_no_pair_is_covered_before_its_time(here):
    log = race(GAMES["call"], (here, LINKS["spikes both ways"](3), [990]), (here, STEADY(0), []))
    assert {call.verdict for call in calls(log, 0)} == {"right"}


def hiccup_of_calls(ms):
    """It strikes only the first press on each pair, and no ping before it."""

    class Unlucky(Way):
        def arrival_ms(self, now_ms, message=None):
            return super().arrival_ms(now_ms + ms * (message.get("seat") == 0))

    return Way(), Unlucky()


@pytest.mark.parametrize("link", [LINKS["spikes both ways"](4), hiccup_of_calls(95)])
def test_two_on_one_tablet_keep_their_order(here, link):
    log = race(replace(GAMES["one pile"], pairs=30), (here, link, [400, 425]))
    assert winners(log) == [(0,)] * 30


@pytest.mark.parametrize("game", GAMES)
def test_a_false_claim_still_loses_on_a_steady_link(here, game):
    log = race(GAMES[game], (here, STEADY(0), [400]), (here, STEADY(0), [600], 101))
    assert set(winners(log)) == {(0,)}
    assert {call.credited_ms for call in calls(log, 1) if call.verdict == "right"} <= {540}


@pytest.mark.parametrize("away_ms", [(0, 0), (30, 30), (150, 150), (300, 10), (10, 300)])
def test_on_steady_links_a_race_is_settled_as_soon_as_the_allowance_is_up(here, away_ms):
    quick, slow = ((Way(usual_ms=ms // 2), Way(usual_ms=ms // 2)) for ms in away_ms)
    log = race(GAMES["call"], (here, quick, [400]), (here, slow, []))
    waits_ms = [event.at_ms - log.events[event.seq - 3].at_ms for event in log.events if event.type == "won"]
    assert max(waits_ms) <= max(400 + away_ms[0], 400 + 21 + away_ms[1] + 60) + 5


def test_a_link_that_has_proved_steady_is_pinged_little(here):
    devices = []
    race(replace(GAMES["one pile"], pairs=30), (here, STEADY(0), [900]), (here, STEADY(0), [800]), devices=devices)
    seconds = (devices[0].events()[-1]["at_ms"]) / 1000
    assert len(devices[0].of_type("ping")) <= seconds / 2 + 2 * 30 + 30
