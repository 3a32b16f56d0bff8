"""What is checked in the log of every game.

Each event is checked against the state that the ones before it made, with the rules that the referee itself uses.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from games.engine import lag
from games.engine.events import BaseEvent, Called, Ended, Left
from games.engine.log import Log, LogError, parse
from games.engine.options import BaseOptions, Entrant

if TYPE_CHECKING:
    from games.engine.game import Game


class Illegal(Exception):
    """What is wrong with the event in hand."""


class BaseVerifier(ABC):
    # The most that the rules can make of a handicap.
    most_handicap_ms: int

    def __init__(self, options: BaseOptions, players: Sequence[Entrant]) -> None:
        self.options = options
        self.players = players
        self.state = options.game.state(options, players)
        self.events: list[BaseEvent] = []

    def follow(self, events: Iterable[BaseEvent]) -> list[BaseEvent]:
        for event in events:
            try:
                self._check_place(event)
                self._check(event)
            except Illegal as illegal:
                raise LogError(str(illegal), event.seq) from None
            self.state.absorb(event)
            self.events.append(event)
        if not self.events:
            raise LogError("the match is incomplete: it has no events")
        if not self.state.ended:
            raise LogError("the match is incomplete: the log stops here, with no `ended` event", self.state.seq)
        return self.events

    @abstractmethod
    def _check(self, event: BaseEvent) -> None: ...

    def _check_place(self, event: BaseEvent) -> None:
        state = self.state
        if state.ended:
            raise Illegal("nothing may follow the end of the match")
        if event.seq != state.seq + 1:
            raise Illegal(f"seq {state.seq + 1} belongs here: an event is missing, doubled or out of order")
        if event.at_ms < state.at_ms:
            raise Illegal(f"the clock runs back, from {state.at_ms} to {event.at_ms} ms")
        if (event.type == "dealt") != (event.seq == 1):
            raise Illegal("a match is dealt once, in its first event")
        if getattr(event, "seat", 0) >= len(self.players):
            raise Illegal(f"there is no such seat: they run from 0 to {len(self.players) - 1}")
        if isinstance(event, Left) and event.seat in state.left:
            raise Illegal(f"seat {event.seat} has already left")

    def _check_verdict(self, call: Called) -> None:
        state = self.state
        if call.flip not in state.flips:
            raise Illegal(f"the call names flip {call.flip}, which is not an earlier flip")
        if state.has_called(call.seat, call.flip):
            raise Illegal(f"seat {call.seat} has already called on flip {call.flip}, and only a first call counts")
        _check_credit(call)
        if call.handicap_ms is not None:
            self._check_handicap(call.seat, call.handicap_ms)
        if call.verdict != (verdict := state.verdict(call.word, call.flip, call.credited_ms)):
            raise Illegal(f"the verdict on this call is `{verdict}`, not `{call.verdict}`")

    def _check_away(self, seats: Sequence[int]) -> None:
        running = {runner.call.seat for runner in self.state.race}
        if any(seat >= len(self.players) or seat in running for seat in seats):
            raise Illegal("a seat that is said to be away does not exist, or has called on this pair in time")

    def _check_handicaps(self, handicaps: Sequence[int] | None) -> None:
        if handicaps is not None and len(handicaps) != len(self.players):
            raise Illegal(f"there are {len(handicaps)} handicaps for {len(self.players)} players")
        for seat, handicap_ms in enumerate(handicaps or ()):
            self._check_handicap(seat, handicap_ms)

    def _check_handicap(self, seat: int, handicap_ms: int) -> None:
        if handicap_ms > self.most_handicap_ms:
            raise Illegal(f"a handicap is at most {self.most_handicap_ms} ms, not {handicap_ms}")
        if not self.options.even and handicap_ms != (given_ms := self.players[seat].handicap_ms):
            raise Illegal(f"the handicap of seat {seat} is {given_ms} ms, not {handicap_ms}")

    def _check_winners(self, ended: Ended) -> None:
        if sorted(ended.winners) != list(winners := self.state.winners(ended.reason)):
            raise Illegal(f"the winners are wrong: this match is won by {seats_named(winners)}")

    def _require_not_paused(self) -> None:
        if self.state.paused:
            raise Illegal("the match is paused")


def verify(log: Log) -> None:
    """Raise a LogError for the first bad event."""
    log.options.game.verifier(log.options, log.players).follow(log.events)


def accept(data: bytes, games: Mapping[str, "Game"]) -> Log:
    """Read a file that anybody may have written, and verify it."""
    options, players, events = parse(data, games)
    return Log(options, players, options.game.verifier(options, players).follow(events))


def _check_credit(call: Called) -> None:
    """With no allowance on record, the credit must be what some allowance would have given."""
    least, most = (0, lag.MAX_ALLOWANCE_MS) if call.allowance_ms is None else (call.allowance_ms, call.allowance_ms)
    if most > lag.MAX_ALLOWANCE_MS:
        raise Illegal(f"an allowance is at most {lag.MAX_ALLOWANCE_MS} ms, not {most}")
    low, high = (lag.credit(call.claimed_ms, call.observed_ms, allowance_ms) for allowance_ms in (most, least))
    if not low <= call.credited_ms <= high:
        due = low if low == high else f"from {low} to {high}"
        raise Illegal(f"credited_ms must be {due} for this claim and arrival, not {call.credited_ms}")


def quoted(card: str) -> str:
    """Safe to print, whatever the file held."""
    return ascii(card[:12])


def seats_named(seats: Sequence[int]) -> str:
    return " and ".join(f"seat {seat}" for seat in seats) or "nobody"
