"""The referee of the piles game. No answer leaves a shuffle without its flip."""

from games.engine.hands.events import Tied
from games.engine.hands.referee import HandsReferee
from games.variants.piles import moves
from games.variants.piles.events import Paid, Recycled
from games.variants.piles.state import PilesState


class PilesReferee(HandsReferee):
    state: PilesState

    def _flip(self) -> None:
        seat = self.state.turn
        hand = self.state.table.hands[seat]
        if not hand.down:
            self._record(Recycled, seat=seat, pile=tuple(self._random.sample(hand.up, len(hand.up))))
        super()._flip()

    def _award(self) -> None:
        if len(seats := self.state.race_winners()) > 1:
            self._record(Tied, seats=tuple(seats), cards=moves.cards_tied(self.state.table), away=self._away())
        else:
            super()._award()

    def _collect(self, seat: int) -> None:
        penalty = moves.penalty(self.state.table, seat)
        assert penalty, "the state keeps only mistakes that cost something"
        self._record(Paid, seat=seat, to=penalty.to, card=penalty.card)
