"""Whether each event of a match of Grab the pile is legal."""

from games.engine.events import BaseEvent
from games.engine.hands.verifier import HandsVerifier, require_cards
from games.engine.verifier import Illegal
from games.variants.grab.events import Paid, Redealt
from games.variants.grab.state import GrabState


class Verifier(HandsVerifier):
    state: GrabState

    def _check(self, event: BaseEvent) -> None:
        match event:
            case Paid():
                self._check_penalty(event)
            case Redealt():
                self._check_new_deal(event)
            case _:
                super()._check(event)

    def _check_penalty(self, paid: Paid) -> None:
        self._require_owed(paid)
        if not (penalty := self.state.penalty):
            raise Illegal(f"seat {paid.seat} has no card to pay, and must be put out")
        if paid.cards != penalty:
            raise Illegal(f"the cards to pay are {' '.join(penalty)}")

    def _check_new_deal(self, deal: Redealt) -> None:
        table = self.state.table
        self._require_time_to_flip(deal)
        if table.turn is not None:
            raise Illegal(f"the pile is dealt again while seat {table.turn} has a card to flip")
        require_cards([card for pile in deal.piles for card in pile], table.middle, "the pile")
        if [len(pile) for pile in deal.piles] != (shares := [len(pile) for pile in table.shares(table.middle)]):
            raise Illegal(f"the seats' shares of the pile are {shares}")
