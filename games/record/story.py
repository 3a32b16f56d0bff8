"""What a finished match is remembered for: each race's photo finish, the calls that went astray, the highlights."""

from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from games.play.state import GRACE_MS, MatchState, Runner, Why
from games.record.log import Log
from games.record.statistics import answers_its_flip
from games.rules.events import Called, Paid, Tied, Verdict, Won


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


class _Miss(NamedTuple):
    runner: Runner
    slip: Slip


def story(log: Log) -> Story:
    state = MatchState(log.options, log.players)
    races: list[Race] = []
    misses: dict[int, _Miss] = {}
    paired: list[set[str]] = []
    for event in log.events:
        if isinstance(event, Won | Tied):
            races.append(_race(state, event))
            paired.append({pair.rank for pair in state.pairs})
        elif isinstance(event, Called) and event.verdict != "right":
            misses[event.seq] = _miss(state, event)
        elif isinstance(event, Paid):
            misses[state.mistakes[0].seq].slip.paid = event.seq
        state.absorb(event)

    slips = []
    for runner, slip in misses.values():
        race = _race_missed(log, state, runner, races, paired)
        if race:
            race.lanes.append(_lane(runner, race.start_ms))
        if not race or runner.call.verdict == "wrong":
            slips.append(slip)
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
    handicap_ms = state.handicaps[call.seat] if call.handicap_ms is None else call.handicap_ms
    saw = state.sight(call.flip, call.credited_ms).seq
    slip = Slip(call.seq, saw, state.why_wrong(call) if call.verdict == "wrong" else "gone")
    return _Miss(Runner(call, state.flips[call.flip].at_ms, handicap_ms), slip)


def _race_missed(log: Log, state: MatchState, runner: Runner, races: list[Race], paired: list[set[str]]) -> Race | None:
    """A race is settled as soon as nobody can beat it, so its runners-up are mostly recorded after it, as late."""
    flip = state.flips[runner.call.flip]
    press_ms, following = flip.at_ms + runner.call.credited_ms, flip.races_settled
    if following < len(races) and any(pair.rank in paired[following] for pair in flip.after.pairs):
        race = races[following]
    elif runner.call.verdict == "late" and following:
        race = races[following - 1]
        if press_ms - log.events[race.settled - 1].at_ms > GRACE_MS:
            return None
    else:
        return None
    has_lane = any(lane.seat == runner.call.seat for lane in race.lanes)
    return None if has_lane or press_ms < race.start_ms else race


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
