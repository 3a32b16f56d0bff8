"""All that follows from the events of a piles match."""

from collections.abc import Iterable, Sequence

from games.engine.events import BaseEvent, Reason, Verdict, Word
from games.engine.options import Entrant
from games.engine.state import BaseState, Sight
from games.variants.piles import moves
from games.variants.piles.events import Called, Flipped, Out, Paid, Recycled, Tied, Won
from games.variants.piles.options import DEAREST_MISTAKE, PilesOptions
from games.variants.piles.table import Table, apply


class PilesState(BaseState):
    options: PilesOptions

    def __init__(self, options: PilesOptions, players: Sequence[Entrant], events: Iterable[BaseEvent] = ()) -> None:
        super().__init__(options, players)
        self.table = Table()
        self.out_at_ms: dict[int, int] = {}
        # Wrong calls that have not been dealt with yet, oldest first, each once for every card that it owes.
        self.mistakes: list[Called] = []
        # By seat: the `seq` of each mistake that has made the next one dearer.
        self._dear_mistakes: dict[int, tuple[int, ...]] = {}
        self._last_paid_for: Called | None = None
        self._tied: tuple[int, ...] = ()
        self._could_not_pay: list[int] = []
        self._before_shuffle: Sight | None = None
        for event in events:
            self.absorb(event)

    def absorb(self, event: BaseEvent) -> None:
        before = Sight(self.seq, self.pairs)
        super().absorb(event)
        table = apply(self.table, event)
        if table is not self.table:
            self.table = table
            self._show(moves.pairs(table), event.at_ms)
        match event:
            case Flipped():
                self._note_flip(event, self._before_shuffle or before)
                self._before_shuffle = None
            case Called(verdict="wrong", seat=seat):
                self.mistakes += [event] * self.cost_of(event)
                if self.options.dear_mistakes:
                    self._dear_mistakes[seat] = (*self._dear_mistakes.get(seat, ()), event.seq)[:DEAREST_MISTAKE]
            case Recycled():
                self._before_shuffle = before
            case Won(handicaps=handicaps):
                self._close_race(handicaps)
            case Tied(seats=seats):
                self._close_race(None)
                self._tied = tuple(sorted(seats))
            case Paid():
                self._last_paid_for = self.mistakes.pop(0)
            case Out(seat=seat):
                self.out_at_ms[seat] = event.at_ms
        if isinstance(event, Called | Won | Tied | Paid) and not self.race:
            self._drop_void_mistakes()

    def _drop_void_mistakes(self) -> None:
        """Leave a mistake at the head of the queue only if it will cost a card."""
        while self.mistakes and moves.penalty(self.table, self.mistakes[0].seat) is None:
            call = self.mistakes.pop(0)
            # Whoever has paid a part has paid enough.
            if not self.table.hands[call.seat].size and call is not self._last_paid_for:
                self._could_not_pay.append(call.seat)

    def cost_of(self, mistake: Called) -> int:
        """In cards, whether or not the seat has so many."""
        earlier = sum(seq < mistake.seq for seq in self._dear_mistakes.get(mistake.seat, ()))
        return min(earlier + 1, DEAREST_MISTAKE)

    @property
    def turn(self) -> int:
        return self.table.turn

    @property
    def out(self) -> tuple[int, ...]:
        return self.table.out

    @property
    def scores(self) -> list[int]:
        return [hand.size for hand in self.table.hands]

    def standing(self, seat: int) -> tuple[int, ...]:
        return seat not in self.out_at_ms, self.table.hands[seat].size, self.out_at_ms.get(seat, 0)

    def verdict(self, word: Word, flip: int, credited_ms: int) -> Verdict:
        words: tuple[Word, ...] = (word,) if self.options.mode == "call" else ("snap", "pot")
        if seen := {pair.rank for pair in self.sight(flip, credited_ms).pairs if pair.word in words}:
            still_pairs = any(pair.rank in seen for pair in self.pairs)
            return "right" if still_pairs and self.flips[flip].races_settled == self.races_settled else "late"
        return self._verdict_without_a_pair(words, flip, credited_ms)

    def race_winners(self) -> list[int]:
        first, *others = self.runners()
        if self.options.mode == "slap":
            return [first.call.seat]
        tying = [runner for runner in others if runner.moment_ms - first.moment_ms <= self.options.tie_ms]
        return sorted(runner.call.seat for runner in (first, *tying))

    def due_out(self) -> list[int]:
        """The seats that must be put out now."""
        if self.options.comeback:
            return [seat for seat in self._could_not_pay if seat not in self.table.out]
        return [seat for seat in self.still_in if not self.table.hands[seat].size]

    def winners(self, reason: Reason) -> tuple[int, ...]:
        if reason in ("abandoned", "stopped"):
            return ()
        return self._tied if reason == "draw" else moves.leaders(self.table)
