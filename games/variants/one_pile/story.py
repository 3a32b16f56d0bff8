"""The story of a One pile match. A pair that nobody slapped in time was no race, and a late slap is no rival."""

from games.engine.events import Called
from games.engine.log import Log
from games.engine.races import Race, Slip, Story, lane_of, open_race, told
from games.engine.state import Runner
from games.variants.one_pile.events import Scored
from games.variants.one_pile.state import OnePileState


def story(log: Log, state: OnePileState) -> Story:
    # By the flip that made the pair.
    races: dict[int, Race] = {}
    handicaps: dict[int, tuple[int, ...]] = {}
    misses: list[tuple[Called, Slip]] = []
    for event in log.events:
        if isinstance(event, Scored) and state.race:
            races[event.flip], handicaps[event.flip] = open_race(state, event.seq, cards=2), state.handicaps
        elif isinstance(event, Called) and event.verdict != "right":
            misses.append((event, _slip(state, event)))
        state.absorb(event)

    slips = []
    for call, slip in misses:
        race = None if slip.why == "gone" else races.get(call.flip)
        if race:
            race.lanes.append(lane_of(Runner(call, race.start_ms, handicaps[call.flip][call.seat]), race.start_ms))
        if not race or call.verdict == "wrong":
            slips.append(slip)
    return told(log, state, list(races.values()), slips, biggest=None, rivals=["right"])


def _slip(state: OnePileState, call: Called) -> Slip:
    sight = state.sight(call.flip, call.credited_ms)
    if call.verdict == "wrong":
        return Slip(call.seq, sight.seq, state.why_wrong(call))
    if not sight.pairs:
        return Slip(call.seq, sight.seq, "gone")
    return Slip(call.seq, sight.seq, "slow" if call.credited_ms > state.options.pace_ms else "unheard")
