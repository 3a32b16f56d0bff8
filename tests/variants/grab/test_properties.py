"""Whole matches among unruly people on bad connections, with crashes, under every mix of options."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import log
from games.engine.cards import deck
from games.engine.frames import next_frame
from games.engine.reel import reel
from games.engine.verifier import verify
from games.variants.grab.options import GrabOptions
from games.variants.grab.state import GrabState
from tests.support.logs import load
from tests.support.ordeals import SEAT, Ordeal

OPTIONS = st.builds(
    GrabOptions,
    pace_ms=st.sampled_from([100, 500, 1200, 2000]),
    flip_timeout_ms=st.sampled_from([0, 300, 5000]),
    time_limit_s=st.sampled_from([0, 10, 180]),
    ranks=st.integers(6, 13),
    **{name: st.booleans() for name in ("even", "sandwich", "jacks", "tens")},
).filter(lambda options: not options.fault)


@settings(max_examples=50)
@given(OPTIONS, st.lists(SEAT, min_size=2, max_size=12), st.integers(0, 2**32))
def test_a_match_keeps_its_cards_and_its_secrets_and_ends_in_a_log_that_proves_it(options, seats, seed):
    ordeal = Ordeal(options, seats, seed)
    ordeal.play()
    assert ordeal.stored[-1].type == "ended"

    kept = load(log.dump(log.Log(options, ordeal.players, ordeal.stored)))
    verify(kept)
    state, whole_deck = GrabState(kept.options, kept.players), sorted(deck(options.ranks))
    for event in kept.events:
        frame, table = next_frame(state, event), state.table
        assert sorted([*(card for hand in table.hands for card in hand), *table.middle]) == whole_deck
        assert not any(table.hands[seat] for seat in table.out)
        allowed = event.cards if event.type == "won" else table.up[-3:]
        assert set(re.findall(r'"(\w[CDHS])"', json.dumps(frame))) <= set(allowed)
    assert state.table == ordeal.sitting.state.table
    assert state.ended.winners
    assert set(state.ended.winners) <= set(state.still_in)
    assert len(json.loads(reel(kept))["story"]["races"]) == state.races_settled
