"""The referee of One pile. Every card gets the same look, and only everybody's slap on a pair cuts it short."""

from random import Random

from games.engine.events import BaseEvent
from games.engine.referee import BaseReferee
from games.variants.one_pile.events import Dealt, Flipped, Scored
from games.variants.one_pile.run import draw_run
from games.variants.one_pile.state import OnePileState

# After a pair: long enough to see who got its stars. A slow pace would leave the table empty for too long.
LONGEST_REST_MS = 1600


class OnePileReferee(BaseReferee):
    state: OnePileState

    def __init__(self, state: OnePileState, random: Random) -> None:
        super().__init__(state, random)
        self._started_ms = 0

    def start(self, now: int) -> list[BaseEvent]:
        """A pair stays open, since those who were cut off can still earn their star."""
        self._now = self._started_ms = now
        if self.state.seq:
            self._resume()
        else:
            self._deal()
        return self._take_answer()

    def ask_flip(self, seat: int, after: int) -> None:
        """The table turns every card."""

    @property
    def deadline(self) -> int | None:
        if not self.running:
            return None
        state, pace_ms = self.state, self.state.options.pace_ms
        if state.pairs and state.all_have_called:
            return state.at_ms
        if state.pile:
            return max(state.flip_at_ms, self._started_ms) + pace_ms + self._largest_allowance()
        return max(state.scored_at_ms, self._started_ms) + (min(pace_ms, LONGEST_REST_MS) if state.flip else pace_ms)

    def advance(self, now: int) -> list[BaseEvent]:
        if (deadline := self.deadline) is None or now < deadline:
            return []
        self._now = now
        if self.state.pairs:
            self._settle()
        else:
            self._record(Flipped, card=self.state.next_card)
            self._begin_look()
        return self._take_answer()

    def _deal(self) -> None:
        options = self.state.options
        self._record(Dealt, run=options.run or draw_run(options.deck, options.pairs, self._random), away_is_free=True)

    def _settle(self) -> None:
        state = self.state
        stars = state.stars_after_race()
        handicaps = state.evened(stars) if state.options.even else None
        quickest = tuple(state.race_winners())
        self._record(Scored, flip=state.flip, quickest=quickest, stars=stars, handicaps=handicaps, away=self._away())
        if state.is_complete:
            self._end("last_pair")
