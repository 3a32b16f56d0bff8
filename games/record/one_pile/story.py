"""The story of a One pile match. A pair that nobody slapped in time was no race."""

from games.play.base_state import Runner
from games.play.one_pile.state import OnePileState
from games.record.log import Log
from games.record.races import Race, Slip, Story, lane_of, open_race, told
from games.rules.one_pile.events import Called, Scored


def story(log: Log, state: OnePileState) -> Story:
    # By the flip that made the pair.
    races: dict[int, Race] = {}
    handicaps: dict[int, tuple[int, ...]] = {}
    misses: list[tuple[Called, Slip]] = []
    for event in log.events:
        if isinstance(event, Scored) and state.race:
            races[event.flip], handicaps[event.flip] = open_race(state, event.seq, cards=2), state.handicaps
        elif isinstance(event, Called) and event.verdict != "right":
            why = state.why_wrong(event) if event.verdict == "wrong" else None
            misses.append((event, Slip(event.seq, state.sight(event.flip, event.credited_ms).seq, why or "gone")))
        state.absorb(event)

    slips = []
    for call, slip in misses:
        if race := races.get(call.flip):
            race.lanes.append(lane_of(Runner(call, race.start_ms, handicaps[call.flip][call.seat]), race.start_ms))
        if not race or call.verdict == "wrong":
            slips.append(slip)
    return told(log, state, list(races.values()), slips, biggest=None)
