"""What a finished match is remembered for: each race's photo finish, the calls that went astray, the highlights."""

from collections.abc import Collection
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from games.engine.events import Called, Verdict
from games.engine.log import Log
from games.engine.state import BaseState, Runner, Why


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
    # The winners, then their rivals by their moments, and last those who were not in the running.
    lanes: list[Lane]
    # From the first moment to the runner-up's, or to the last one in a tie. Below 0 if a late call would have won.
    margin_ms: int | None = None


class Slip(Struct):
    """A mistake, or a late call that no photo finish shows."""

    call: int
    saw: int
    # Of a late call: its pair had "gone", or it was too "slow" for a star, or went "unheard" for too long.
    why: Why | Literal["gone", "slow", "unheard"]
    # The first payment. Any others follow it at once.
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


def story(log: Log) -> Story:
    game = log.options.game
    return game.story(log, game.state(log.options, log.players))


def lane_of(runner: Runner, start_ms: int) -> Lane:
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


def open_race(state: BaseState, settled: int, cards: int) -> Race:
    """The race that the event `settled` is about to close."""
    runners = state.runners()
    start_ms = min(runner.flip_at_ms for runner in runners)
    return Race(
        opened=state.race[0].call.seq,
        last_call=state.race[-1].call.seq,
        settled=settled,
        start_ms=start_ms,
        winners=state.race_winners(),
        cards=cards,
        lanes=[lane_of(runner, start_ms) for runner in runners],
    )


def told(
    log: Log,
    state: BaseState,
    races: list[Race],
    slips: list[Slip],
    biggest: Highlight | None,
    rivals: Collection[Verdict] = ("right", "late"),
) -> Story:
    """Put each race's lanes in order, once all are there, and find the highlights. Margins are between `rivals`."""
    for race in races:
        race.lanes.sort(key=lambda lane: (lane.seat not in race.winners, lane.verdict not in rivals, lane.moment_ms))
        first, *others = (lane.moment_ms for lane in race.lanes if lane.verdict in rivals)
        if others:
            race.margin_ms = others[max(0, len(race.winners) - 2)] - first
    return Story(races, slips, _closest(races), _quickest(log, state, races), biggest)


def _closest(races: list[Race]) -> Highlight | None:
    found = (
        Highlight(race.last_call, race.lanes[0].seat, abs(race.margin_ms))
        for race in races
        if race.margin_ms is not None
    )
    return min(found, key=attrgetter("figure"), default=None)


def _quickest(log: Log, state: BaseState, races: list[Race]) -> Highlight | None:
    """Whether or not it won: a head start may have been given."""
    found = (
        Highlight(race.last_call, lane.seat, call.credited_ms)
        for race in races
        for lane in race.lanes
        if isinstance(call := log.events[lane.seq - 1], Called) and state.answers_its_flip(call)
    )
    return min(found, key=attrgetter("figure"), default=None)
