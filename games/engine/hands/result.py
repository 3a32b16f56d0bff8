from typing import Any, Self

from games.engine.events import BaseEvent
from games.engine.hands.state import HandsState
from games.engine.options import gettext_noop as _
from games.engine.results import BaseResult, Figure


class HandsResult(BaseResult, frozen=True, kw_only=True):
    cards: int = 0

    @classmethod
    def of(cls, state: HandsState, seat: int, moves: list[BaseEvent], **common: Any) -> Self:
        return cls(cards=state.scores[seat], **common)

    @property
    def score(self) -> int:
        return self.cards

    @property
    def figures(self) -> list[Figure]:
        return [
            Figure(_("Cards"), self.cards),
            Figure(_("Races won"), self.races_won),
            Figure(_("Best"), self.best_ms, is_ms=True),
            Figure(_("Typical"), self.typical_ms, is_ms=True),
        ]
