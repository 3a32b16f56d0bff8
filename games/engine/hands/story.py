"""The story of a match for cards. The hard part is to tell which race a call that came after it was meant for."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from games.engine.hands.events import Called, Payment, Tied, Won
from games.engine.hands.state import HandsState
from games.engine.log import Log
from games.engine.races import Highlight, Race, Slip, Story, lane_of, open_race, told
from games.engine.state import GRACE_MS, Pair, Runner


class _Finish(NamedTuple):
    """A race, and how things stood just before it was settled."""

    race: Race
    at_ms: int
    pairs: frozenset[Pair]
    handicaps: tuple[int, ...]

    def is_about(self, pairs: Iterable[Pair]) -> bool:
        return not {pair.rank for pair in self.pairs}.isdisjoint(pair.rank for pair in pairs)


class _Miss(NamedTuple):
    call: Called
    slip: Slip
    handicaps: tuple[int, ...]


def story(log: Log, state: HandsState) -> Story:
    finishes: list[_Finish] = []
    misses: dict[int, _Miss] = {}
    for event in log.events:
        if isinstance(event, Won | Tied):
            finishes.append(
                _Finish(open_race(state, event.seq, len(event.cards)), event.at_ms, state.pairs, state.handicaps)
            )
        elif isinstance(event, Called) and event.verdict != "right":
            misses[event.seq] = _miss(state, event)
        elif isinstance(event, Payment):
            slip = misses[state.mistakes[0].seq].slip
            slip.paid = slip.paid or event.seq
        state.absorb(event)

    slips = []
    for miss in misses.values():
        finish = _finish_missed(state, miss, finishes)
        has_lane = finish is not None and _add_lane(state, miss, finish)
        if not has_lane or miss.call.verdict == "wrong":
            slips.append(miss.slip)
    races = [finish.race for finish in finishes]
    return told(log, state, races, slips, _biggest(races))


def _miss(state: HandsState, call: Called) -> _Miss:
    saw = state.sight(call.flip, call.credited_ms).seq
    slip = Slip(call.seq, saw, state.why_wrong(call) if call.verdict == "wrong" else "gone")
    return _Miss(call, slip, state.handicaps)


def _finish_missed(state: HandsState, miss: _Miss, finishes: list[_Finish]) -> _Finish | None:
    """A race is settled as soon as nobody can beat it, so its runners-up are mostly recorded after it, as late."""
    call, flip = miss.call, state.flips[miss.call.flip]
    following = finishes[flip.races_settled] if flip.races_settled < len(finishes) else None
    if call.verdict == "wrong":
        return following if following and following.is_about(flip.after.pairs) else None
    words = state.words_for(call.word)
    sight = flip.after if miss.slip.saw == flip.after.seq else flip.before
    if seen := [pair for pair in sight.pairs if pair.word in words]:
        # A call that was late before the race ended had found its pair covered, even if that rank paired again.
        return following if following and following.race.settled < call.seq and following.is_about(seen) else None
    if not flip.races_settled:
        return None
    # With no pair in sight, it is a slow answer to the last one that went: in a race, or under another card.
    previous = finishes[flip.races_settled - 1]
    went_in_it = any(pair.word in words and flip.gone_at_ms[pair.word] == previous.at_ms for pair in previous.pairs)
    return previous if went_in_it and flip.at_ms + call.credited_ms - previous.at_ms <= GRACE_MS else None


def _add_lane(state: HandsState, miss: _Miss, finish: _Finish) -> bool:
    call, race, flip_at_ms = miss.call, finish.race, state.flips[miss.call.flip].at_ms
    if flip_at_ms + call.credited_ms < race.start_ms or any(lane.seat == call.seat for lane in race.lanes):
        return False
    # A call is stored with the handicap of the moment that it arrived, which this very race may have changed.
    stored_ms = call.handicap_ms if miss.handicaps == finish.handicaps else None
    handicap_ms = finish.handicaps[call.seat] if stored_ms is None else stored_ms
    race.lanes.append(lane_of(Runner(call, flip_at_ms, handicap_ms), race.start_ms))
    return True


def _biggest(races: list[Race]) -> Highlight | None:
    found = (Highlight(race.last_call, race.winners[0], race.cards) for race in races if len(race.winners) == 1)
    return max(found, key=attrgetter("figure"), default=None)
