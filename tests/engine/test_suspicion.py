from random import Random

import pytest

from benchmarks.suspects import CHANGED, HONEST, play
from games.engine.events import Left
from games.engine.hands.events import Called
from games.engine.log import Log
from games.engine.suspicion import findings
from games.engine.verifier import verify
from games.variants import PRESETS

TABLES = [("quick", 4), ("junior", 12), ("classic", 3)]


def played(subject):
    return [play(subject, PRESETS[preset], seats, Random(seed)) for preset, seats in TABLES for seed in (1, 2)]


def calls(log):
    return [event for event in log.events if isinstance(event, Called) and event.seat == 0]


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_player_is_spared(name):
    logs = played(HONEST[name])
    assert max(len(calls(log)) for log in logs) >= 10
    assert [finding.summary for log in logs for finding in findings(log, [0])] == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a script that answers in 120 ms", "quick"),
        ("a script that answers in 110 ms and claims 400", "quick"),
        ("a script that waits 350 ms", "even"),
        ("a person who always claims 101 ms", "raised"),
        ("a person who claims 300 ms less", "raised"),
        ("the same with late pongs, claiming 500 ms less", "quick"),
    ],
)
def test_a_changed_client_is_caught_in_every_match_of_some_length(name, kind):
    logs = [log for log in played(CHANGED[name]) if len(calls(log)) >= 14]
    assert logs
    for log in logs:
        verify(log)
        assert kind in [finding.kind for finding in findings(log, [0])]


def test_a_player_past_the_allowance_has_every_claim_raised_and_is_spared():
    log = play(HONEST["700 ms away, past the allowance"], PRESETS["quick"], 6, Random(1))
    assert len(calls(log)) >= 10
    assert all(call.credited_ms > call.claimed_ms + 200 for call in calls(log))
    assert findings(log, [0]) == []


def test_calls_made_after_a_player_has_left_are_not_theirs():
    log = play(CHANGED["a script that answers in 120 ms"], PRESETS["quick"], 4, Random(1))
    assert findings(log, [0])
    dealt, *rest = log.events
    assert findings(Log(log.options, log.players, [dealt, Left(seq=1, at_ms=0, seat=0), *rest]), [0]) == []
