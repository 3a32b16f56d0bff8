"""What follows from the events wherever players hold cards: verdicts, who wins a race, and who owes for a mistake."""

from abc import abstractmethod
from collections.abc import Sequence

from games.engine.cards import Pile
from games.engine.events import BaseEvent, Reason, Verdict, Word
from games.engine.hands.events import Called, Out, Tied, Won
from games.engine.hands.options import HandsOptions
from games.engine.options import Entrant
from games.engine.state import BaseState


class HandsState(BaseState):
    options: HandsOptions

    def __init__(self, options: HandsOptions, players: Sequence[Entrant]) -> None:
        super().__init__(options, players)
        self.out_at_ms: dict[int, int] = {}
        # Wrong calls that have not been dealt with yet, oldest first, each once for every payment that it owes.
        self.mistakes: list[Called] = []

    @abstractmethod
    def absorb(self, event: BaseEvent) -> None:
        super().absorb(event)
        match event:
            case Won(handicaps=handicaps):
                self._close_race(handicaps)
            case Tied():
                self._close_race(None)
            case Out(seat=seat):
                self.out_at_ms[seat] = event.at_ms

    @abstractmethod
    def face_down(self, seat: int) -> Pile:
        """The next card to flip comes first."""

    @property
    @abstractmethod
    def prize(self) -> Pile:
        """What the winner of the open race takes."""

    @abstractmethod
    def due_out(self) -> list[int]:
        """The seats that must be put out now."""

    @property
    @abstractmethod
    def ending(self) -> Reason | None:
        """Why the cards alone end the match, if they do."""

    def standing(self, seat: int) -> tuple[int, ...]:
        return seat not in self.out_at_ms, self.scores[seat], self.out_at_ms.get(seat, 0)

    def words_for(self, word: Word) -> tuple[Word, ...]:
        """The kinds of pair that a call can be about."""
        return (word,) if self.options.has_two_words else ("snap", "pot")

    def verdict(self, word: Word, flip: int, credited_ms: int) -> Verdict:
        words = self.words_for(word)
        if seen := {pair.rank for pair in self.sight(flip, credited_ms).pairs if pair.word in words}:
            still_pairs = any(pair.rank in seen for pair in self.pairs)
            return "right" if still_pairs and self.flips[flip].races_settled == self.races_settled else "late"
        return self._verdict_without_a_pair(words, flip, credited_ms)

    def race_winners(self) -> list[int]:
        first, *others = self.runners()
        if not self.options.has_ties:
            return [first.call.seat]
        tying = [runner for runner in others if runner.moment_ms - first.moment_ms <= self.options.tie_ms]
        return sorted(runner.call.seat for runner in (first, *tying))
