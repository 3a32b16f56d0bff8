"""What is checked wherever players hold cards.

The pace, the order of won cards, and how soon an `out` is written down are the referee's.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence

from games.engine import cards
from games.engine.cards import Card
from games.engine.events import BaseEvent, Ended
from games.engine.hands.events import Called, Dealt, Flipped, Out, Payment, Won
from games.engine.hands.options import FLIP_LIMIT, HandsOptions
from games.engine.hands.state import HandsState
from games.engine.options import MAX_HANDICAP_MS
from games.engine.verifier import BaseVerifier, Illegal, quoted, seats_named


class HandsVerifier(BaseVerifier):
    options: HandsOptions
    state: HandsState
    most_handicap_ms = MAX_HANDICAP_MS

    @abstractmethod
    def _check(self, event: BaseEvent) -> None:
        """A game checks its own events, and hands the others on to here."""
        match event:
            case Flipped():
                self._check_flip(event)
            case Called():
                self._check_call(event)
            case Won():
                self._check_win(event)
            case Dealt():
                self._check_deal(event)
            case Ended():
                self._check_ending(event)
            case Out(seat=seat) if seat not in self.state.due_out():
                raise Illegal(f"seat {seat} is {'already' if seat in self.state.out else 'not'} out")

    def _check_deal(self, deal: Dealt) -> None:
        count, deck = len(self.players), cards.deck(self.options.ranks)
        if deal.dealer >= count:
            raise Illegal(f"the dealer has no seat: they run from 0 to {count - 1}")
        if len(deal.piles) != count:
            raise Illegal(f"{len(deal.piles)} piles are dealt to {count} players")
        require_cards([card for pile in deal.piles for card in pile], deck, "the deck")
        for seat, share in enumerate(cards.deal(deck, count, deal.dealer)):
            if len(deal.piles[seat]) != len(share):
                raise Illegal(f"seat {seat} is dealt {len(deal.piles[seat])} cards, and its share is {len(share)}")

    def _require_time_to_flip(self, event: BaseEvent) -> None:
        state = self.state
        self._require_running()
        self._require_settled()
        if due_out := state.due_out():
            raise Illegal(f"seat {due_out[0]} must be put out before the next flip")
        if len(state.flips) >= FLIP_LIMIT:
            raise Illegal(f"a match stops at {FLIP_LIMIT:,} flips")
        if 0 < self.options.time_limit_s * 1000 < event.at_ms - self.events[0].at_ms:
            raise Illegal(f"the time limit of {self.options.time_limit_s} s has passed")

    def _check_turn(self, event: BaseEvent, seat: int) -> None:
        state = self.state
        self._require_time_to_flip(event)
        if state.turn is None:
            raise Illegal("nobody has a card to flip")
        if seat != state.turn:
            raise Illegal(f"it is the turn of seat {state.turn}, not of seat {seat}")

    def _check_flip(self, flip: Flipped) -> None:
        self._check_turn(flip, flip.seat)
        down = self.state.face_down(flip.seat)
        if not down:
            raise Illegal(f"seat {flip.seat} has no face-down card, and must shuffle first")
        if flip.card != down[0]:
            raise Illegal(f"the top card of seat {flip.seat} is {down[0]}, not {quoted(flip.card)}")

    def _check_call(self, call: Called) -> None:
        state = self.state
        self._require_running()
        if call.seat in state.out or call.seat in state.due_out():
            raise Illegal(f"seat {call.seat} is out, and cannot call")
        self._check_verdict(call)

    def _check_win(self, win: Won) -> None:
        self._require_race_winners([win.seat], tied=False)
        require_cards(win.cards, self.state.prize, "the prize")
        self._check_handicaps(win.handicaps)
        self._check_away(win.away)

    def _require_race_winners(self, seats: Sequence[int], *, tied: bool) -> None:
        if not self.state.race:
            raise Illegal("no race is open: nobody has made a right call")
        winners = self.state.race_winners()
        if sorted(seats) != winners or tied != (len(winners) > 1):
            outcome = "tied between" if len(winners) > 1 else "won by"
            raise Illegal(f"by the times of its calls, this race is {outcome} {seats_named(winners)}")

    def _require_owed(self, paid: Payment) -> None:
        state = self.state
        if state.race:
            raise Illegal("a penalty waits until the open race is settled")
        if not state.mistakes:
            raise Illegal(f"seat {paid.seat} owes no penalty")
        mistake = state.mistakes[0]
        if paid.seat != mistake.seat:
            raise Illegal(f"the penalty due is that of seat {mistake.seat}, for its call at seq {mistake.seq}")

    def _check_ending(self, ended: Ended) -> None:
        state, reason, limit_s = self.state, ended.reason, self.options.time_limit_s
        if reason in ("abandoned", "stopped"):
            self._require_not_over()
        else:
            self._require_settled()
            by_cards = state.ending
            # The race that is settled after a limit can bring a stalemate too, with the same winners.
            at_a_limit = reason in ("time", "flip_limit") and by_cards in (None, "stalemate")
            if not at_a_limit and reason != by_cards:
                truth = f"the match ends as `{by_cards}`" if by_cards else "play can go on"
                raise Illegal(f"the reason cannot be `{reason}`: by the cards, {truth}")
        if reason == "time" and not 0 < limit_s * 1000 <= ended.at_ms:
            raise Illegal(f"the time limit of {limit_s} s is not reached" if limit_s else "there is no time limit")
        if reason == "flip_limit" and len(state.flips) < FLIP_LIMIT:
            raise Illegal(f"the limit is {FLIP_LIMIT:,} flips, and there have been {len(state.flips):,}")
        self._check_winners(ended)

    def _require_running(self) -> None:
        self._require_not_paused()
        self._require_not_over()

    def _require_not_over(self) -> None:
        if not self.state.mistakes and (reason := self.state.ending):
            raise Illegal(f"the match is already over, and must end as `{reason}`")

    def _require_settled(self) -> None:
        state = self.state
        if state.race:
            raise Illegal(f"the race that opened at seq {state.race[0].call.seq} must be settled first")
        if state.mistakes:
            raise Illegal(f"the penalty for the mistake at seq {state.mistakes[0].seq} must be paid first")


def require_cards(given: Sequence[Card], due: Sequence[Card], name: str) -> None:
    if extra := Counter(given) - Counter(due):
        card = next(iter(extra))
        raise Illegal(f"the card {card} is there twice" if card in due else f"{quoted(card)} is no card of {name}")
    if missing := [card for card in due if card not in given]:
        raise Illegal(f"the card {missing[0]} of {name} is missing")
