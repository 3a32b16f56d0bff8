"""The referee of Grab the pile. The last card gets its whole look before the pile is dealt again."""

from games.engine.hands.referee import HandsReferee
from games.variants.grab.events import Paid, Redealt
from games.variants.grab.state import GrabState


class GrabReferee(HandsReferee):
    state: GrabState
    # A match can be over in a few races, so even handicaps must find their level sooner.
    first_step_ms = 1500

    def _flip(self) -> None:
        table = self.state.table
        if table.turn is None:
            self._record(Redealt, piles=table.shares(self._random.sample(table.middle, len(table.middle))))
            self._rest()
        else:
            super()._flip()

    def _collect(self, seat: int) -> None:
        self._record(Paid, seat=seat, cards=self.state.penalty)
