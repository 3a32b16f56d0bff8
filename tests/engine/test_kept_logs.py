"""Logs that an earlier release wrote must replay the same for ever. Add to tests/logs; never change what is there."""

import hashlib
import json
from typing import get_args

import pytest

from games.engine.events import Reason
from games.engine.results import results
from games.variants import GAMES
from tests.support.logs import EXPECTED, KEPT, frames, kept_log


def drawn(frame):
    table = frame["table"]
    if "pile" in table:
        return [table["pile"], frame["state"]["stars"]]
    if "middle" in table:
        return [table["turn"], table["seats"], table["middle"]]
    seats = [[seat["down"], seat["up"], seat["top"]] for seat in table["seats"]]
    return [seats, [table["pot"]["size"], table["pot"]["top"]]]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_kept_log_shows_the_same_tables_and_results_as_ever(name):
    log = kept_log(name)
    tables = [drawn(frame) for frame in frames(log)]
    players = results(log)
    figures = ("cards", "stars", "snap_ms", "races_won", "mistakes")
    assert EXPECTED[name] == {
        "reason": log.events[-1].reason,
        "winners": list(log.events[-1].winners),
        "places": [player.place for player in players],
        **{name: [getattr(player, name) for player in players] for name in figures if hasattr(players[0], name)},
        "tables_sha256": hashlib.sha256(json.dumps(tables).encode()).hexdigest(),
    }


def test_the_kept_logs_cover_every_event_type_and_ending():
    assert {path.name.split(".")[0] for path in KEPT.iterdir()} == {*EXPECTED, "expected"}
    kinds = {kind for game in GAMES.values() for kind in get_args(game.event)}
    assert {type(event) for name in EXPECTED for event in kept_log(name).events} == kinds
    assert {expected["reason"] for expected in EXPECTED.values()} == set(get_args(Reason))
