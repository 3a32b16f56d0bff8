"""Whether each event of a piles match is legal."""

from games.engine.events import BaseEvent
from games.engine.hands.events import Flipped, Tied
from games.engine.hands.verifier import HandsVerifier, require_cards
from games.engine.verifier import Illegal, quoted
from games.variants.piles import moves
from games.variants.piles.events import Paid, Recycled
from games.variants.piles.state import PilesState


class Verifier(HandsVerifier):
    state: PilesState

    def _check(self, event: BaseEvent) -> None:
        if self.events and isinstance(self.events[-1], Recycled) and not isinstance(event, Flipped):
            raise Illegal(f"seat {self.events[-1].seat} has shuffled, so its flip must come next")
        match event:
            case Tied():
                self._check_tie(event)
                self._check_away(event.away)
            case Paid():
                self._check_penalty(event)
            case Recycled():
                self._check_shuffle(event)
            case _:
                super()._check(event)

    def _check_shuffle(self, shuffle: Recycled) -> None:
        self._check_turn(shuffle, shuffle.seat)
        hand = self.state.table.hands[shuffle.seat]
        if hand.down:
            raise Illegal(f"seat {shuffle.seat} shuffles while it still has face-down cards")
        require_cards(shuffle.pile, hand.up, "the face-up pile")

    def _check_tie(self, tie: Tied) -> None:
        table = self.state.table
        self._require_race_winners(tie.seats, tied=True)
        require_cards(tie.cards, moves.cards_tied(table), "the tied piles")
        if all(hand.top != tie.cards[-1] for hand in table.hands):
            raise Illegal(f"the pot's new top must be one of the paired cards, not {tie.cards[-1]}")

    def _check_penalty(self, paid: Paid) -> None:
        self._require_owed(paid)
        penalty = moves.penalty(self.state.table, paid.seat)
        assert penalty, "the state keeps only mistakes that cost something"
        if paid.to != penalty.to:
            raise Illegal(f"this penalty goes to seat {penalty.to}, not to seat {paid.to}")
        if paid.card != penalty.card:
            raise Illegal(f"the card to pay is {penalty.card}, not {quoted(paid.card)}")
