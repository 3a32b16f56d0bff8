"""Turns, the pace and races. No answer leaves a mistake unpaid outside a race."""

from abc import abstractmethod
from random import Random
from typing import Any

from games.engine import cards
from games.engine.events import BaseEvent, Word
from games.engine.hands.events import Called, Dealt, Flipped, Out, Won
from games.engine.hands.handicaps import FIRST_STEP_MS, evened
from games.engine.hands.options import FLIP_LIMIT
from games.engine.hands.state import HandsState
from games.engine.referee import BaseReferee


class HandsReferee(BaseReferee):
    state: HandsState
    first_step_ms = FIRST_STEP_MS

    def __init__(self, state: HandsState, random: Random) -> None:
        super().__init__(state, random)
        self._flip_from_ms = 0
        self._asked_to_flip: int | None = None

    def start(self, now: int) -> list[BaseEvent]:
        self._now = now
        if self.state.seq:
            self._resume()
            if self.state.race:
                self._settle()
        else:
            self._deal()
        self._rest(self._largest_allowance())
        return self._take_answer()

    def ask_flip(self, seat: int, after: int) -> None:
        if self.running and after == self.state.flip and seat == self.state.turn:
            self._asked_to_flip = seat

    @property
    def deadline(self) -> int | None:
        if not self.running:
            return None
        if self.state.race:
            return self._race_deadline()
        limit_ms = self.state.options.time_limit_s * 1000
        return min(self._flip_deadline(), limit_ms) if limit_ms else self._flip_deadline()

    def advance(self, now: int) -> list[BaseEvent]:
        deadline, options = self.deadline, self.state.options
        if deadline is None or now < deadline:
            return []
        self._now = now
        if self.state.race:
            self._settle()
        elif options.time_limit_s and now >= options.time_limit_s * 1000:
            self._end("time")
        elif len(self.state.flips) >= FLIP_LIMIT:
            self._end("flip_limit")
        else:
            self._flip()
        return self._take_answer()

    def _race_deadline(self) -> int:
        """The first moment at which no earlier or tying call can still be on its way."""
        state = self.state
        window_ms = state.options.tie_ms + 1 if state.options.has_ties else 0
        beaten_ms = min(runner.moment_ms for runner in state.race) + window_ms
        waits = (
            beaten_ms + allowance_ms - state.handicaps[seat]
            for seat, allowance_ms in self.allowances.items()
            if seat not in state.out and not state.has_called(seat, state.flip)
        )
        return max(waits, default=state.at_ms)

    def _flip_deadline(self) -> int:
        turn = self.state.turn
        waiting_for_player = turn in self.allowances and turn != self._asked_to_flip
        return self._flip_from_ms + (self.state.options.flip_timeout_ms if waiting_for_player else 0)

    def _record_call(self, word: Word, **fields: Any) -> None:
        self._record(Called, word=word, **fields)
        if fields["verdict"] == "wrong" and not self.state.race:
            self._tidy_up()

    def _rest(self, allowance_ms: int = 0) -> None:
        self._flip_from_ms = max(self._flip_from_ms, self._now + self.state.options.pace_ms + allowance_ms)

    def _deal(self) -> None:
        players, deck = len(self.state.handicaps), cards.deck(self.state.options.ranks)
        self._random.shuffle(deck)
        dealer = self._random.randrange(players)
        self._record(Dealt, dealer=dealer, piles=cards.deal(deck, players, dealer))
        self._tidy_up()

    def _flip(self) -> None:
        seat = self.state.turn
        assert seat is not None
        self._record(Flipped, seat=seat, card=self.state.face_down(seat)[0], auto=self._asked_to_flip != seat)
        self._asked_to_flip = None
        self._begin_look()
        self._rest(self._largest_allowance())

    def _settle(self) -> None:
        self._award()
        self._rest()
        self._tidy_up()

    def _award(self) -> None:
        state = self.state
        [winner] = state.race_winners()
        raised = evened(state.handicaps, winner, state.races_settled + 1, state.out, self.first_step_ms)
        handicaps = raised if state.options.even else None
        self._record(Won, seat=winner, cards=state.prize, handicaps=handicaps, away=self._away())

    @abstractmethod
    def _collect(self, seat: int) -> None:
        """Record a payment for the oldest mistake, which is this seat's."""

    def _tidy_up(self) -> None:
        """After cards have changed hands: put players out, collect penalties, and see whether it is over."""
        state, turn = self.state, self.state.turn
        while (due_out := state.due_out()) or state.mistakes:
            if due_out:
                self._record(Out, seat=due_out[0])
            else:
                self._collect(state.mistakes[0].seat)
        if reason := state.ending:
            self._end(reason)
        elif state.turn != turn:
            # The turn has passed to someone who was not expecting it, so their time to flip starts now.
            self._flip_from_ms = max(self._flip_from_ms, self._now)
