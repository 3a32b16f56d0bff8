"""Logs that an earlier release wrote must replay the same for ever. Add to tests/logs; never change what is there."""

import hashlib
import json
from typing import get_args

import pytest

from games.record.frames import frames
from games.record.statistics import results
from games.rules.events import Event, Reason
from tests.support.logs import EXPECTED, KEPT, kept_log


@pytest.mark.parametrize("name", EXPECTED)
def test_a_kept_log_shows_the_same_tables_and_results_as_ever(name):
    log = kept_log(name)
    tables = [
        [
            [[seat["down"], seat["up"], seat["top"]] for seat in table["seats"]],
            [table["pot"]["size"], table["pot"]["top"]],
        ]
        for table in (frame["table"] for frame in frames(log))
    ]
    players = results(log)
    assert EXPECTED[name] == {
        "reason": log.events[-1].reason,
        "winners": list(log.events[-1].winners),
        "places": [player.place for player in players],
        "cards": [player.cards for player in players],
        "races_won": [player.races_won for player in players],
        "mistakes": [player.mistakes for player in players],
        "tables_sha256": hashlib.sha256(json.dumps(tables).encode()).hexdigest(),
    }


def test_the_kept_logs_cover_every_event_type_and_ending():
    assert {path.name.split(".")[0] for path in KEPT.iterdir()} == {*EXPECTED, "expected"}
    assert {type(event) for name in EXPECTED for event in kept_log(name).events} == set(get_args(Event))
    assert {expected["reason"] for expected in EXPECTED.values()} == set(get_args(Reason))
