"""Whole matches among unruly people on bad connections, with crashes, under every mix of options."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import log
from games.engine.cards import deck
from games.engine.frames import next_frame
from games.engine.verifier import verify
from games.variants.piles.options import PilesOptions
from games.variants.piles.state import PilesState
from tests.support.logs import load
from tests.support.ordeals import SEAT, Ordeal

OPTIONS = st.builds(
    PilesOptions,
    mode=st.sampled_from(["call", "slap"]),
    tie_ms=st.sampled_from([0, 20, 200]),
    pace_ms=st.sampled_from([100, 500, 1000, 2000]),
    flip_timeout_ms=st.sampled_from([0, 300, 5000]),
    time_limit_s=st.sampled_from([0, 10, 180]),
    ranks=st.integers(6, 13),
    comeback=st.booleans(),
    even=st.booleans(),
    dear_mistakes=st.booleans(),
).filter(lambda options: options.time_limit_s or not options.comeback)


@settings(max_examples=50)
@given(OPTIONS, st.lists(SEAT, min_size=2, max_size=12), st.integers(0, 2**32))
def test_a_match_keeps_its_cards_and_its_secrets_and_ends_in_a_log_that_proves_it(options, seats, seed):
    ordeal = Ordeal(options, seats, seed)
    ordeal.play()
    assert ordeal.stored[-1].type == "ended"

    kept = load(log.dump(log.Log(options, ordeal.players, ordeal.stored)))
    verify(kept)
    state, whole_deck = PilesState(kept.options, kept.players), sorted(deck(options.ranks))
    for event in kept.events:
        frame = next_frame(state, event)
        face_down = [card for hand in state.table.hands for card in hand.down]
        face_up = [card for hand in state.table.hands for card in hand.up]
        assert sorted([*face_down, *face_up, *state.table.pot]) == whole_deck
        # The cards just won were face up a moment ago, and the event names them.
        allowed = set(event.cards) if event.type == "won" else set()
        assert set(re.findall(r'"(\w[CDHS])"', json.dumps(frame))) & set(face_down) <= allowed
    assert state.table == ordeal.sitting.state.table
