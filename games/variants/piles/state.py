"""All that follows from the events of a piles match."""

from collections.abc import Iterable, Sequence

from games.engine.cards import Pile
from games.engine.events import BaseEvent, Reason
from games.engine.hands.events import Called, Flipped, Tied, Won
from games.engine.hands.state import HandsState
from games.engine.options import Entrant
from games.engine.state import Sight
from games.variants.piles import moves
from games.variants.piles.events import Paid, Recycled
from games.variants.piles.options import DEAREST_MISTAKE, PilesOptions
from games.variants.piles.table import Table, apply


class PilesState(HandsState):
    options: PilesOptions

    def __init__(self, options: PilesOptions, players: Sequence[Entrant], events: Iterable[BaseEvent] = ()) -> None:
        super().__init__(options, players)
        self.table = Table()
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
            case Tied(seats=seats):
                self._tied = tuple(sorted(seats))
            case Paid():
                self._last_paid_for = self.mistakes.pop(0)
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

    def face_down(self, seat: int) -> Pile:
        return self.table.hands[seat].down

    @property
    def prize(self) -> Pile:
        return moves.cards_won(self.table)

    @property
    def ending(self) -> Reason | None:
        return moves.ending(self.table)

    def due_out(self) -> list[int]:
        if self.options.comeback:
            return [seat for seat in self._could_not_pay if seat not in self.table.out]
        return [seat for seat in self.still_in if not self.table.hands[seat].size]

    def winners(self, reason: Reason) -> tuple[int, ...]:
        if reason in ("abandoned", "stopped"):
            return ()
        return self._tied if reason == "draw" else moves.leaders(self.table)
