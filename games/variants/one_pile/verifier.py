"""Whether each event of a One pile match is legal. The pace, and how long a pair stays open, are the referee's."""

from games.engine.events import BaseEvent, Called, Ended
from games.engine.options import MAX_PACE_MS
from games.engine.verifier import BaseVerifier, Illegal, quoted, seats_named
from games.variants.one_pile.events import Dealt, Flipped, Scored
from games.variants.one_pile.options import LONGEST_PILE, MAX_PAIRS, OnePileOptions
from games.variants.one_pile.run import piles
from games.variants.one_pile.state import HANDICAP_MS_A_STAR, OnePileState


class Verifier(BaseVerifier):
    options: OnePileOptions
    state: OnePileState
    most_handicap_ms = MAX_PACE_MS + 2 * MAX_PAIRS * HANDICAP_MS_A_STAR

    def _check(self, event: BaseEvent) -> None:
        match event:
            case Dealt():
                self._check_run(event)
            case Flipped():
                self._check_flip(event)
            case Called():
                self._require_running()
                self._check_verdict(event)
            case Scored():
                self._check_score(event)
            case Ended():
                self._check_ending(event)

    def _check_run(self, deal: Dealt) -> None:
        deck = self.options.deck
        if len(deal.run) > MAX_PAIRS * LONGEST_PILE:
            raise Illegal(f"a run has at most {MAX_PAIRS * LONGEST_PILE} cards, and this one has {len(deal.run)}")
        if unknown := [card for card in deal.run if card not in deck.cards]:
            raise Illegal(f"{quoted(unknown[0])} is no card of the deck")
        sizes = [len(pile) for pile in piles(deck, deal.run)]
        if len(sizes) < self.options.pairs:
            raise Illegal(f"the run holds {len(sizes)} pairs, and the match has {self.options.pairs}")
        if max(sizes) > LONGEST_PILE:
            raise Illegal(f"a pair comes within {LONGEST_PILE} cards, and one in this run takes {max(sizes)}")

    def _check_flip(self, flip: Flipped) -> None:
        state = self.state
        self._require_running()
        if state.pairs:
            raise Illegal(f"the pair of flip {state.flip} must be scored first")
        if flip.card != state.next_card:
            raise Illegal(f"the next card of the run is {quoted(state.next_card)}, not {quoted(flip.card)}")

    def _check_score(self, scored: Scored) -> None:
        state = self.state
        self._require_running()
        if not state.pairs:
            raise Illegal("no pair is showing")
        if scored.flip != state.flip:
            raise Illegal(f"the pair that shows is that of flip {state.flip}, not {scored.flip}")
        if sorted(scored.quickest) != (quickest := state.race_winners()):
            raise Illegal(f"by the times of its slaps, the second star goes to {seats_named(quickest)}")
        if scored.stars != (stars := state.stars_after_race()):
            raise Illegal(f"the stars are wrong: they come to {list(stars)}")
        self._check_away(scored.away)
        self._check_handicaps(scored.handicaps)

    def _check_ending(self, ended: Ended) -> None:
        state = self.state
        if ended.reason in ("abandoned", "stopped"):
            self._require_not_over()
        elif ended.reason != "last_pair":
            raise Illegal(f"a One pile match cannot end as `{ended.reason}`")
        elif not state.is_complete:
            raise Illegal(f"only {state.races_settled} of the {self.options.pairs} pairs have been scored")
        self._check_winners(ended)

    def _require_running(self) -> None:
        self._require_not_paused()
        self._require_not_over()

    def _require_not_over(self) -> None:
        if self.state.is_complete:
            raise Illegal("the match is already over, and must end as `last_pair`")
