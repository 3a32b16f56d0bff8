"""Whether a log is a legal, complete match.

Each event is checked against the state that the ones before it made, with the rules that the referee itself uses. What
the rules leave to a referee is left alone: the pace, the order of won cards, and how soon an `out` is written down.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.play import lag
from games.play.options import FLIP_LIMIT, HANDICAP_MS, Entrant, Options
from games.play.state import MatchState
from games.record.log import Log, LogError, parse
from games.rules import cards, moves
from games.rules.cards import Card
from games.rules.events import Called, Dealt, Ended, Event, Flipped, Left, Out, Paid, Recycled, Tied, Won


def verify(log: Log) -> None:
    """Raise a LogError for the first bad event."""
    _Verifier(log.options, log.players).follow(log.events)


def accept(data: bytes) -> Log:
    """Read a file that anybody may have written, and verify it."""
    options, players, events = parse(data)
    return Log(options, players, _Verifier(options, players).follow(events))


class _Illegal(Exception):
    """What is wrong with the event in hand."""


class _Verifier:
    def __init__(self, options: Options, players: Sequence[Entrant]) -> None:
        self.options = options
        self.players = players
        self.state = MatchState(options, players)
        self.events: list[Event] = []

    def follow(self, events: Iterable[Event]) -> list[Event]:
        for event in events:
            try:
                self._check_place(event)
                self._check(event)
            except _Illegal as illegal:
                raise LogError(str(illegal), event.seq) from None
            self.state.absorb(event)
            self.events.append(event)
        if not self.events:
            raise LogError("the match is incomplete: it has no events")
        if not self.state.ended:
            raise LogError("the match is incomplete: the log stops here, with no `ended` event", self.state.seq)
        return self.events

    def _check_place(self, event: Event) -> None:
        state = self.state
        if state.ended:
            raise _Illegal("nothing may follow the end of the match")
        if event.seq != state.seq + 1:
            raise _Illegal(f"seq {state.seq + 1} belongs here: an event is missing, doubled or out of order")
        if event.at_ms < state.at_ms:
            raise _Illegal(f"the clock runs back, from {state.at_ms} to {event.at_ms} ms")
        if isinstance(event, Dealt) != (event.seq == 1):
            raise _Illegal("a match is dealt once, in its first event")
        if self.events and isinstance(self.events[-1], Recycled) and not isinstance(event, Flipped):
            raise _Illegal(f"seat {self.events[-1].seat} has shuffled, so its flip must come next")
        if getattr(event, "seat", 0) >= len(self.players):
            raise _Illegal(f"there is no such seat: they run from 0 to {len(self.players) - 1}")

    def _check(self, event: Event) -> None:
        match event:
            case Flipped():
                self._check_flip(event)
            case Called():
                self._check_call(event)
            case Won():
                self._check_win(event)
            case Tied():
                self._check_tie(event)
            case Paid():
                self._check_penalty(event)
            case Recycled():
                self._check_shuffle(event)
            case Dealt():
                self._check_deal(event)
            case Ended():
                self._check_ending(event)
            case Out(seat=seat) if seat not in self.state.due_out():
                raise _Illegal(f"seat {seat} is {'already' if seat in self.state.table.out else 'not'} out")
            case Left(seat=seat) if seat in self.state.left:
                raise _Illegal(f"seat {seat} has already left")

    def _check_deal(self, deal: Dealt) -> None:
        count, deck = len(self.players), cards.deck(self.options.ranks)
        if deal.dealer >= count:
            raise _Illegal(f"the dealer has no seat: they run from 0 to {count - 1}")
        if len(deal.piles) != count:
            raise _Illegal(f"{len(deal.piles)} piles are dealt to {count} players")
        _require_cards([card for pile in deal.piles for card in pile], deck, "the deck")
        for seat, share in enumerate(cards.deal(deck, count, deal.dealer)):
            if len(deal.piles[seat]) != len(share):
                raise _Illegal(f"seat {seat} is dealt {len(deal.piles[seat])} cards, and its share is {len(share)}")

    def _check_turn(self, event: Flipped | Recycled) -> None:
        state = self.state
        self._require_running()
        self._require_settled()
        if due_out := state.due_out():
            raise _Illegal(f"seat {due_out[0]} must be put out before the next flip")
        if len(state.flips) >= FLIP_LIMIT:
            raise _Illegal(f"a match stops at {FLIP_LIMIT:,} flips")
        if 0 < self.options.time_limit_s * 1000 < event.at_ms - self.events[0].at_ms:
            raise _Illegal(f"the time limit of {self.options.time_limit_s} s has passed")
        if event.seat != state.table.turn:
            raise _Illegal(f"it is the turn of seat {state.table.turn}, not of seat {event.seat}")

    def _check_shuffle(self, shuffle: Recycled) -> None:
        self._check_turn(shuffle)
        hand = self.state.table.hands[shuffle.seat]
        if hand.down:
            raise _Illegal(f"seat {shuffle.seat} shuffles while it still has face-down cards")
        _require_cards(shuffle.pile, hand.up, "the face-up pile")

    def _check_flip(self, flip: Flipped) -> None:
        self._check_turn(flip)
        down = self.state.table.hands[flip.seat].down
        if not down:
            raise _Illegal(f"seat {flip.seat} has no face-down card, and must shuffle first")
        if flip.card != down[0]:
            raise _Illegal(f"the top card of seat {flip.seat} is {down[0]}, not {_quoted(flip.card)}")

    def _check_call(self, call: Called) -> None:
        state = self.state
        self._require_running()
        if call.seat in state.table.out or call.seat in state.due_out():
            raise _Illegal(f"seat {call.seat} is out, and cannot call")
        if call.flip not in state.flips:
            raise _Illegal(f"the call names flip {call.flip}, which is not an earlier flip")
        if state.has_called(call.seat, call.flip):
            raise _Illegal(f"seat {call.seat} has already called on flip {call.flip}, and only a first call counts")
        _check_credit(call)
        if call.handicap_ms is not None:
            self._check_handicap(call.seat, call.handicap_ms)
        if call.verdict != (verdict := state.verdict(call.word, call.flip, call.credited_ms)):
            raise _Illegal(f"the verdict on this call is `{verdict}`, not `{call.verdict}`")

    def _check_handicap(self, seat: int, handicap_ms: int) -> None:
        if handicap_ms > HANDICAP_MS.high:
            raise _Illegal(f"a handicap is at most {HANDICAP_MS.high} ms, not {handicap_ms}")
        if not self.options.even and handicap_ms != (given_ms := self.players[seat].handicap_ms):
            raise _Illegal(f"the handicap of seat {seat} is {given_ms} ms, not {handicap_ms}")

    def _check_win(self, win: Won) -> None:
        self._require_race_winners([win.seat], tied=False)
        _require_cards(win.cards, moves.cards_won(self.state.table), "the prize")
        if win.handicaps is not None:
            if len(win.handicaps) != len(self.players):
                raise _Illegal(f"there are {len(win.handicaps)} handicaps for {len(self.players)} players")
            for seat, handicap_ms in enumerate(win.handicaps):
                self._check_handicap(seat, handicap_ms)

    def _check_tie(self, tie: Tied) -> None:
        table = self.state.table
        self._require_race_winners(tie.seats, tied=True)
        _require_cards(tie.cards, moves.cards_tied(table), "the tied piles")
        if all(hand.top != tie.cards[-1] for hand in table.hands):
            raise _Illegal(f"the pot's new top must be one of the paired cards, not {tie.cards[-1]}")

    def _require_race_winners(self, seats: Sequence[int], *, tied: bool) -> None:
        if not self.state.race:
            raise _Illegal("no race is open: nobody has made a right call")
        winners = self.state.race_winners()
        if sorted(seats) != winners or tied != (len(winners) > 1):
            outcome = "tied between" if len(winners) > 1 else "won by"
            raise _Illegal(f"by the times of its calls, this race is {outcome} {_seats(winners)}")

    def _check_penalty(self, paid: Paid) -> None:
        state = self.state
        if state.race:
            raise _Illegal("a penalty waits until the open race is settled")
        if not state.mistakes:
            raise _Illegal(f"seat {paid.seat} owes no penalty")
        mistake = state.mistakes[0]
        if paid.seat != mistake.seat:
            raise _Illegal(f"the penalty due is that of seat {mistake.seat}, for its call at seq {mistake.seq}")
        penalty = moves.penalty(state.table, paid.seat)
        assert penalty, "the state keeps only mistakes that cost something"
        if paid.to != penalty.to:
            raise _Illegal(f"this penalty goes to seat {penalty.to}, not to seat {paid.to}")
        if paid.card != penalty.card:
            raise _Illegal(f"the card to pay is {penalty.card}, not {_quoted(paid.card)}")

    def _check_ending(self, ended: Ended) -> None:
        state, reason, limit_s = self.state, ended.reason, self.options.time_limit_s
        if reason in ("abandoned", "stopped"):
            self._require_not_over()
        else:
            self._require_settled()
            by_cards = moves.ending(state.table)
            # The race that is settled after a limit can bring a stalemate too, with the same winners.
            at_a_limit = reason in ("time", "flip_limit") and by_cards in (None, "stalemate")
            if not at_a_limit and reason != by_cards:
                truth = f"the match ends as `{by_cards}`" if by_cards else "play can go on"
                raise _Illegal(f"the reason cannot be `{reason}`: by the cards, {truth}")
        if reason == "time" and not 0 < limit_s * 1000 <= ended.at_ms:
            raise _Illegal(f"the time limit of {limit_s} s is not reached" if limit_s else "there is no time limit")
        if reason == "flip_limit" and len(state.flips) < FLIP_LIMIT:
            raise _Illegal(f"the limit is {FLIP_LIMIT:,} flips, and there have been {len(state.flips):,}")
        if sorted(ended.winners) != list(winners := state.winners(reason)):
            raise _Illegal(f"the winners are wrong: this match is won by {_seats(winners)}")

    def _require_running(self) -> None:
        if self.state.paused:
            raise _Illegal("the match is paused")
        self._require_not_over()

    def _require_not_over(self) -> None:
        if not self.state.mistakes and (reason := moves.ending(self.state.table)):
            raise _Illegal(f"the match is already over, and must end as `{reason}`")

    def _require_settled(self) -> None:
        state = self.state
        if state.race:
            raise _Illegal(f"the race that opened at seq {state.race[0].call.seq} must be settled first")
        if state.mistakes:
            raise _Illegal(f"the penalty for the mistake at seq {state.mistakes[0].seq} must be paid first")


def _check_credit(call: Called) -> None:
    """With no allowance on record, the credit must be what some allowance would have given."""
    least, most = (0, lag.MAX_ALLOWANCE_MS) if call.allowance_ms is None else (call.allowance_ms, call.allowance_ms)
    if most > lag.MAX_ALLOWANCE_MS:
        raise _Illegal(f"an allowance is at most {lag.MAX_ALLOWANCE_MS} ms, not {most}")
    low, high = (lag.credit(call.claimed_ms, call.observed_ms, allowance_ms) for allowance_ms in (most, least))
    if not low <= call.credited_ms <= high:
        due = low if low == high else f"from {low} to {high}"
        raise _Illegal(f"credited_ms must be {due} for this claim and arrival, not {call.credited_ms}")


def _require_cards(given: Sequence[Card], due: Sequence[Card], name: str) -> None:
    if extra := Counter(given) - Counter(due):
        card = next(iter(extra))
        raise _Illegal(f"the card {card} is there twice" if card in due else f"{_quoted(card)} is no card of {name}")
    if missing := [card for card in due if card not in given]:
        raise _Illegal(f"the card {missing[0]} of {name} is missing")


def _quoted(card: Card) -> str:
    """Safe to print, whatever the file held."""
    return ascii(card[:12])


def _seats(seats: Sequence[int]) -> str:
    return " and ".join(f"seat {seat}" for seat in seats) or "nobody"
