"""All that follows from the events of a match of Grab the pile."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.engine.cards import Pile
from games.engine.events import BaseEvent, Reason
from games.engine.hands.events import Called, Flipped, Out, Won
from games.engine.hands.state import HandsState
from games.engine.options import Entrant
from games.engine.state import Pair, Sight
from games.variants.grab.events import Paid, Redealt
from games.variants.grab.options import GrabOptions
from games.variants.grab.table import Table, apply


class GrabState(HandsState):
    options: GrabOptions

    def __init__(self, options: GrabOptions, players: Sequence[Entrant], events: Iterable[BaseEvent] = ()) -> None:
        super().__init__(options, players)
        self.table = Table()
        self._mistakes_made: Counter[int] = Counter()
        # In cards, by a mistake's `seq`.
        self._costs: dict[int, int] = {}
        for event in events:
            self.absorb(event)

    def absorb(self, event: BaseEvent) -> None:
        before = Sight(self.seq, self.pairs)
        super().absorb(event)
        self.table = apply(self.table, event)
        match event:
            case Flipped():
                # A pair is named for its flip, so a third seven covers the first pair and makes another.
                paired = self.table.pair(self.options.house_rules)
                self._show(frozenset([Pair("snap", str(event.seq))] if paired else ()), event.at_ms)
                self._note_flip(event, before)
            case Won() | Redealt():
                self._show(frozenset(), event.at_ms)
            case Called(verdict="wrong", seat=seat):
                self.mistakes.append(event)
                self._mistakes_made[seat] += 1
                # House rules make pairs so common that a blind slap on a large pile would pay.
                least = len(self.table.middle) if self.options.house_rules else 0
                self._costs[event.seq] = max(self._mistakes_made[seat], least)
            case Paid():
                self.mistakes.pop(0)
            case Out(seat=seat):
                # The last one in has won, and owes nothing.
                self.mistakes = [call for call in self.mistakes if call.seat != seat and len(self.still_in) > 1]

    @property
    def penalty(self) -> Pile:
        """For the oldest open mistake: what it costs, or else all that its seat has."""
        call = self.mistakes[0]
        return self.table.hands[call.seat][: self._costs[call.seq]]

    def due_out(self) -> list[int]:
        return [self.mistakes[0].seat] if self.mistakes and not self.race and not self.penalty else []

    def face_down(self, seat: int) -> Pile:
        return self.table.hands[seat]

    @property
    def prize(self) -> Pile:
        return self.table.middle

    @property
    def turn(self) -> int | None:
        return self.table.turn

    @property
    def out(self) -> tuple[int, ...]:
        return self.table.out

    @property
    def scores(self) -> list[int]:
        return [len(hand) for hand in self.table.hands]

    @property
    def ending(self) -> Reason | None:
        if not self.table.middle and sum(map(bool, self.table.hands)) == 1:
            return "all_cards"
        return "last_in" if len(self.still_in) == 1 else None

    def winners(self, reason: Reason) -> tuple[int, ...]:
        if reason in ("abandoned", "stopped"):
            return ()
        return tuple(seat for seat in self.still_in if self.scores[seat] == max(self.scores))
