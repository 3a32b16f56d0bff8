"""What a finished match is remembered for: each race's photo finish, the calls that went astray, the highlights."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from games.play.state import GRACE_MS, MatchState, Runner, Why
from games.record.log import Log
from games.record.statistics import answers_its_flip
from games.rules.events import Called, Paid, Tied, Verdict, Won, Word
from games.rules.moves import Pair


class Lane(Struct):
    """One caller in a photo finish. Times run from the flip that the race is about."""

    seq: int
    seat: int
    verdict: Verdict
    press_ms: int
    handicap_ms: int
    moment_ms: int
    arrival_ms: int


class Race(Struct):
    # The `seq` of its first and last right calls, and of the event that settled it.
    opened: int
    last_call: int
    settled: int
    start_ms: int
    winners: list[int]
    cards: int
    # The winners, then the others by their moments, late or not, and last those who called this pair wrongly.
    lanes: list[Lane]
    # From the first moment to the runner-up's, or to the last one in a tie. Below 0 if a late call would have won.
    margin_ms: int | None = None


class Slip(Struct):
    """A mistake, or a late call that no photo finish shows."""

    call: int
    saw: int
    why: Why | Literal["gone"]
    paid: int | None = None


class Highlight(Struct):
    # The race's last call, where its pair still shows.
    seq: int
    seat: int
    # Milliseconds, or cards.
    figure: int


class Story(Struct):
    races: list[Race]
    slips: list[Slip]
    closest: Highlight | None
    quickest: Highlight | None
    biggest: Highlight | None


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


def story(log: Log) -> Story:
    state = MatchState(log.options, log.players)
    finishes: list[_Finish] = []
    misses: dict[int, _Miss] = {}
    for event in log.events:
        if isinstance(event, Won | Tied):
            finishes.append(_Finish(_race(state, event), event.at_ms, state.pairs, state.handicaps))
        elif isinstance(event, Called) and event.verdict != "right":
            misses[event.seq] = _miss(state, event)
        elif isinstance(event, Paid):
            misses[state.mistakes[0].seq].slip.paid = event.seq
        state.absorb(event)

    slips = []
    for miss in misses.values():
        finish = _finish_missed(state, miss, finishes)
        has_lane = finish is not None and _add_lane(state, miss, finish)
        if not has_lane or miss.call.verdict == "wrong":
            slips.append(miss.slip)
    races = [finish.race for finish in finishes]
    for race in races:
        race.lanes.sort(key=lambda lane: (lane.seat not in race.winners, lane.verdict == "wrong", lane.moment_ms))
        first, *others = (lane.moment_ms for lane in race.lanes if lane.verdict != "wrong")
        if others:
            race.margin_ms = others[max(0, len(race.winners) - 2)] - first
    return Story(races, slips, _closest(races), _quickest(log, state, races), _biggest(races))


def _lane(runner: Runner, start_ms: int) -> Lane:
    call, flip_ms = runner.call, runner.flip_at_ms - start_ms
    return Lane(
        call.seq,
        call.seat,
        call.verdict,
        press_ms=flip_ms + call.credited_ms,
        handicap_ms=runner.handicap_ms,
        moment_ms=runner.moment_ms - start_ms,
        arrival_ms=flip_ms + call.observed_ms,
    )


def _race(state: MatchState, event: Won | Tied) -> Race:
    runners = state.runners()
    start_ms = min(runner.flip_at_ms for runner in runners)
    return Race(
        opened=state.race[0].call.seq,
        last_call=state.race[-1].call.seq,
        settled=event.seq,
        start_ms=start_ms,
        winners=state.race_winners(),
        cards=len(event.cards),
        lanes=[_lane(runner, start_ms) for runner in runners],
    )


def _miss(state: MatchState, call: Called) -> _Miss:
    saw = state.sight(call.flip, call.credited_ms).seq
    slip = Slip(call.seq, saw, state.why_wrong(call) if call.verdict == "wrong" else "gone")
    return _Miss(call, slip, state.handicaps)


def _finish_missed(state: MatchState, miss: _Miss, finishes: list[_Finish]) -> _Finish | None:
    """A race is settled as soon as nobody can beat it, so its runners-up are mostly recorded after it, as late."""
    call, flip = miss.call, state.flips[miss.call.flip]
    following = finishes[flip.races_settled] if flip.races_settled < len(finishes) else None
    if call.verdict == "wrong":
        return following if following and following.is_about(flip.after.pairs) else None
    words: tuple[Word, ...] = (call.word,) if state.options.mode == "call" else ("snap", "pot")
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


def _add_lane(state: MatchState, miss: _Miss, finish: _Finish) -> bool:
    call, race, flip_at_ms = miss.call, finish.race, state.flips[miss.call.flip].at_ms
    if flip_at_ms + call.credited_ms < race.start_ms or any(lane.seat == call.seat for lane in race.lanes):
        return False
    # A call is stored with the handicap of the moment that it arrived, which this very race may have changed.
    stored_ms = call.handicap_ms if miss.handicaps == finish.handicaps else None
    handicap_ms = finish.handicaps[call.seat] if stored_ms is None else stored_ms
    race.lanes.append(_lane(Runner(call, flip_at_ms, handicap_ms), race.start_ms))
    return True


def _closest(races: list[Race]) -> Highlight | None:
    found = (
        Highlight(race.last_call, race.lanes[0].seat, abs(race.margin_ms))
        for race in races
        if race.margin_ms is not None
    )
    return min(found, key=attrgetter("figure"), default=None)


def _quickest(log: Log, state: MatchState, races: list[Race]) -> Highlight | None:
    """Whether or not it won: a head start may have been given."""
    found = (
        Highlight(race.last_call, lane.seat, call.credited_ms)
        for race in races
        for lane in race.lanes
        if isinstance(call := log.events[lane.seq - 1], Called) and answers_its_flip(state, call)
    )
    return min(found, key=attrgetter("figure"), default=None)


def _biggest(races: list[Race]) -> Highlight | None:
    found = (Highlight(race.last_call, race.winners[0], race.cards) for race in races if len(race.winners) == 1)
    return max(found, key=attrgetter("figure"), default=None)
