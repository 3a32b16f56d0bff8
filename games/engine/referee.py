"""A referee owns time. Told what happened and when, it answers with events and its next deadline.

Invariants:
- It reads no clock and does no I/O. `now` is the match's clock in milliseconds and never runs back.
- Every fact lives in `state`, which changes only by events. What a referee keeps (a held flip, the next flip's time)
  may be lost in a crash without making the log wrong.
- Each answer is whole: its events are stored together or not at all, and leave nothing half done.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from random import Random
from typing import Any

from games.engine import lag
from games.engine.events import BaseEvent, Called, Ended, Left, Paused, Reason, Resumed, Word
from games.engine.state import BaseState


class BaseReferee(ABC):
    def __init__(self, state: BaseState, random: Random) -> None:
        self.state = state
        # The allowance of every seat that can call: connected people, and bots with 0.
        self.allowances: Mapping[int, int] = {}
        # The people whom the card that shows did not reach in time, or whose call could not have come back.
        self.cut_off: Set[int] = frozenset()
        # The seats that were not connected when it was flipped, or whose look at it was interrupted.
        self._excused: Set[int] = frozenset()
        self._random = random
        self._now = state.at_ms
        self._answer: list[BaseEvent] = []

    @abstractmethod
    def start(self, now: int) -> list[BaseEvent]:
        """Deal, or carry on after a pause, a restart or a take-over."""

    @property
    @abstractmethod
    def deadline(self) -> int | None:
        """When `advance` next has something to do."""

    @abstractmethod
    def advance(self, now: int) -> list[BaseEvent]: ...

    @abstractmethod
    def ask_flip(self, seat: int, after: int) -> None:
        """Hold a request until the flip is allowed. A repeat names an older flip, and does nothing."""

    def call(
        self,
        now: int,
        seat: int,
        word: Word,
        flip: int,
        claimed_ms: int,
        allowance_ms: int,
        observed_ms: int | None = None,
    ) -> list[BaseEvent]:
        """Without `observed_ms`, the call is taken to have arrived just now."""
        state = self.state
        if not self.running or flip not in state.flips or seat in state.out or state.has_called(seat, flip):
            return []
        self._now = now
        observed_ms = now - state.flips[flip].at_ms if observed_ms is None else observed_ms
        credited_ms = lag.credit(claimed_ms, observed_ms, allowance_ms)
        self._record_call(
            word,
            seat=seat,
            flip=flip,
            verdict=state.verdict(word, flip, credited_ms),
            claimed_ms=claimed_ms,
            observed_ms=observed_ms,
            credited_ms=credited_ms,
            allowance_ms=allowance_ms,
            handicap_ms=state.handicaps[seat],
        )
        return self._take_answer()

    def leave(self, now: int, seat: int) -> list[BaseEvent]:
        """A player who is already out has earned their place, and leaves without a trace."""
        self._now = now
        if not self.state.ended and seat not in self.state.left and seat not in self.state.out:
            self._record(Left, seat=seat)
        return self._take_answer()

    def pause(self, now: int) -> list[BaseEvent]:
        """Does nothing while a race is open, since a call may be on its way: ask again after the next deadline."""
        self._now = now
        if not self.state.ended and not self.state.paused and not self.state.race:
            self._record(Paused)
        return self._take_answer()

    def stop(self, now: int, reason: Reason) -> list[BaseEvent]:
        self._now = now
        if not self.state.seq:
            self._deal()
        if self.state.race:
            self._excuse_everybody()
            self._settle()
        if not self.state.ended:
            self._end(reason)
        return self._take_answer()

    @property
    def running(self) -> bool:
        return self.state.seq > 0 and not self.state.paused and not self.state.ended

    @abstractmethod
    def _deal(self) -> None: ...

    @abstractmethod
    def _settle(self) -> None: ...

    def _record_call(self, word: Word, **fields: Any) -> None:
        """For a game with one word."""
        self._record(Called, **fields)

    def _largest_allowance(self) -> int:
        return max((ms for seat, ms in self.allowances.items() if seat not in self.state.out), default=0)

    def _resume(self) -> None:
        self._record(Resumed)
        self._excuse_everybody()

    def _excuse_everybody(self) -> None:
        self._excused = set(self.state.still_in) - {*self.state.bots, *self.state.left}

    def _begin_look(self) -> None:
        """A card has just been flipped."""
        self._excused, self.cut_off = self._disconnected(), frozenset()

    def _disconnected(self) -> set[int]:
        return set(self.state.still_in) - self.allowances.keys()

    def _away(self) -> tuple[int, ...]:
        """The seats that are not to blame for missing the open race."""
        running = {runner.call.seat for runner in self.state.race}
        return tuple(sorted({*self._excused, *self.cut_off, *self._disconnected()} - running))

    def _end(self, reason: Reason) -> None:
        self._record(Ended, reason=reason, winners=self.state.winners(reason))

    def _record(self, kind: type[BaseEvent], **fields: Any) -> None:
        event = kind(seq=self.state.seq + 1, at_ms=self._now, **fields)
        self.state.absorb(event)
        self._answer.append(event)

    def _take_answer(self) -> list[BaseEvent]:
        answer, self._answer = self._answer, []
        return answer
