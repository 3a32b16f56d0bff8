from random import Random
from statistics import median

import pytest

from games.engine.bots import LEVELS
from games.engine.options import Entrant
from games.engine.simulation import BOT_NAMES, bot_entrants, simulate
from games.engine.sitting import Sitting
from games.models.seat import TRANSLATED_BOT_NAMES
from games.variants.piles.options import PilesOptions
from games.variants.piles.state import PilesState


def events_of(level, matches=4):
    return [
        e for seed in range(matches) for e in simulate(PilesOptions(), bot_entrants(4), [LEVELS[level]], Random(seed))
    ]


@pytest.mark.parametrize(
    ("level", "typical_ms"), [("gentle", 1400), ("steady", 850), ("quick", 600), ("lightning", 420)]
)
def test_a_bots_times_are_spread_round_its_level(level, typical_ms):
    times = [event.credited_ms for event in events_of(level) if event.type == "called"]
    assert median(times) == pytest.approx(typical_ms, rel=0.08)
    assert min(times) < 0.7 * typical_ms < 1.4 * typical_ms < max(times)


def test_bots_sometimes_blunder():
    verdicts = [event.verdict for event in events_of("quick") if event.type == "called"]
    assert 0 < verdicts.count("wrong") < len(verdicts) / 8


def test_a_bot_takes_over_from_a_player_who_leaves():
    sitting = Sitting(
        PilesState(PilesOptions(ranks=6), [Entrant("Ada"), Entrant("Otter")]), {1: LEVELS["gentle"]}, Random(3)
    )
    events = sitting.start(0)
    assert (sitting.deserted, sitting.only_bots_in) == (True, False)
    events += sitting.leave(0, 0)
    assert (sitting.deserted, sitting.only_bots_in) == (False, True)
    assert sitting.call(0, 0, "snap", 0, 0, 0) == []
    while sitting.deadline is not None:
        events += sitting.advance(max(sitting.deadline, sitting.state.at_ms))
    assert any(event.type == "won" and event.seat == 0 for event in events)


def test_every_bots_name_is_marked_for_translation():
    assert TRANSLATED_BOT_NAMES == BOT_NAMES
