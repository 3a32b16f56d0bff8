"""A referee with the bots and people round it: all of a match but its clock, sockets and storage.

A live host and a simulation both drive this, so what is simulated is what is played.
"""

from collections.abc import Mapping, Set
from math import inf
from random import Random
from typing import NamedTuple

from games.engine import bots
from games.engine.bots import Level, Press, Recording
from games.engine.events import BaseEvent, Word
from games.engine.state import BaseState


class Plan(NamedTuple):
    at_ms: int
    seat: int
    flip: int
    press: Press


class Sitting:
    def __init__(self, state: BaseState, levels: Mapping[int, Level | Recording], random: Random) -> None:
        self.state = state
        self.referee = state.options.game.referee(state, random)
        self._random = random
        self._bots = {**dict.fromkeys(state.left, bots.LEVELS[bots.DEFAULT_LEVEL]), **levels}
        self._people: Mapping[int, int] = {}
        self._plans: list[Plan] = []
        # The latest flip before which the match's clock stood still while the card before it could be called on.
        self.delayed_flip = 0
        self.connect({})

    def connect(self, allowances: Mapping[int, int]) -> None:
        """Say which people are connected, and with what allowance."""
        self._people = allowances
        self.referee.allowances = {**allowances, **dict.fromkeys(self._bots, 0)}

    def note_reach(self, reached: Set[int]) -> None:
        """Say which people are known to have had their look at the card that shows."""
        self.referee.cut_off = self.people_in - reached

    @property
    def people_in(self) -> set[int]:
        return set(self.state.still_in) - self._bots.keys()

    @property
    def only_bots_in(self) -> bool:
        return not self.people_in

    @property
    def deserted(self) -> bool:
        """People are still in, and none of them is connected."""
        people = self.people_in
        return bool(people) and people.isdisjoint(self._people)

    def start(self, now: int) -> list[BaseEvent]:
        self._plans = []
        events = self.referee.start(now)
        self._look(now)
        return events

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
        """A person's call."""
        if seat in self._bots:
            return []
        return self._presses_due(now) + self._call(now, seat, word, flip, claimed_ms, allowance_ms, observed_ms)

    def leave(self, now: int, seat: int) -> list[BaseEvent]:
        self._bots.setdefault(seat, bots.LEVELS[bots.DEFAULT_LEVEL])
        self.connect(self._people)
        return self.referee.leave(now, seat)

    @property
    def deadline(self) -> int | None:
        # Bots ask as soon as it is their turn, and the referee holds the request.
        if self.referee.running and (turn := self.state.turn) is not None and turn in self._bots:
            self.referee.ask_flip(turn, self.state.flip)
        deadline = self.referee.deadline
        return min(deadline, self._plans[0].at_ms) if self._plans and deadline is not None else deadline

    def advance(self, now: int, heard_ms: float = inf) -> list[BaseEvent]:
        """Nothing is settled or flipped that falls due after `heard_ms`, up to which all calls are known to be in."""
        deadline = self.deadline
        if deadline is None or now < deadline:
            return []
        events = self._presses_due(now)
        if (self.referee.deadline or 0) <= heard_ms:
            events += self.referee.advance(now)
        if events and events[-1].type == "flipped":
            self._look(now)
        return events

    def _call(
        self, now: int, seat: int, word: Word, flip: int, claimed_ms: int, allowance_ms: int, observed_ms: int | None
    ) -> list[BaseEvent]:
        """The clock cannot compare presses on the two sides of a delayed flip, but the earlier card's came first."""
        state, delayed = self.state, self.delayed_flip
        rivals = [runner.call.flip for runner in state.race]
        if any(rival < delayed <= flip for rival in rivals):
            return []
        if flip in state.flips and any(flip < delayed <= rival for rival in rivals):
            shown_ms = state.flips[delayed].at_ms - state.flips[flip].at_ms
            observed_ms = shown_ms if observed_ms is None else min(observed_ms, shown_ms)
        return self.referee.call(now, seat, word, flip, claimed_ms, allowance_ms, observed_ms)

    def _presses_due(self, now: int) -> list[BaseEvent]:
        """A bot's press is dated when it was due, so a busy server does not slow it down."""
        events: list[BaseEvent] = []
        while self._plans and self._plans[0].at_ms <= now:
            at_ms, seat, flip, press = self._plans.pop(0)
            at_ms = max(at_ms, self.state.at_ms)
            taken_ms = press.reaction_ms if isinstance(self._bots[seat], Recording) else None
            claimed_ms = at_ms - self.state.flips[flip].at_ms if taken_ms is None else taken_ms
            events += self._call(at_ms, seat, press.word, flip, claimed_ms, 0, taken_ms)
        return events

    def _look(self, now: int) -> None:
        state = self.state
        if not state.flip:
            return
        # A bot whose hand is already moving for a pair that still shows does not start again.
        moving = {plan.seat for plan in self._plans if state.flips[plan.flip].after.pairs & state.pairs}
        for seat, level in self._bots.items():
            if isinstance(level, Recording):
                if (ms := level.presses.get(len(state.flips) - 1)) is not None:
                    self._plans.append(Plan(state.flip_at_ms + ms, seat, state.flip, Press("snap", ms)))
            elif seat in moving or seat in state.out:
                continue
            elif press := bots.react(level, state.pairs, self._random):
                self._plans.append(Plan(now + round(press.reaction_ms * state.bot_slowness), seat, state.flip, press))
        self._plans.sort()
