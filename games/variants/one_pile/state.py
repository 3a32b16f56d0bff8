"""All that follows from the events of a One pile match."""

from collections.abc import Iterable, Sequence
from statistics import median

from games.engine.deck import USUAL_PACE_MS
from games.engine.events import BaseEvent, Called, Reason, Verdict, Word
from games.engine.options import Entrant
from games.engine.state import BaseState, Pair, Sight
from games.variants.one_pile.events import Dealt, Flipped, Scored
from games.variants.one_pile.options import OnePileOptions

HANDICAP_MS_A_STAR = 100


class OnePileState(BaseState):
    options: OnePileOptions
    waits_for_everybody = True

    def __init__(self, options: OnePileOptions, players: Sequence[Entrant], events: Iterable[BaseEvent] = ()) -> None:
        super().__init__(options, players)
        self.bot_slowness = options.deck.pace_ms / USUAL_PACE_MS
        self.away_is_free = False
        # The cards that show, the newest last.
        self.pile: tuple[str, ...] = ()
        # What showed after each flip.
        self.piles: dict[int, tuple[str, ...]] = {}
        self.stars = (0,) * len(players)
        self.scored_at_ms = 0
        # By a pair's flip: the seats whose own players were not there for it.
        self.absent: dict[int, tuple[int, ...]] = {}
        self._handicaps_at_the_deal = self.handicaps
        # Each seat's credited times for the pairs that it has slapped in time.
        self._times_ms: tuple[tuple[int, ...], ...] = ((),) * len(players)
        for event in events:
            self.absorb(event)

    def absorb(self, event: BaseEvent) -> None:
        before = Sight(self.seq, self.pairs)
        super().absorb(event)
        match event:
            case Dealt(run=run, away_is_free=away_is_free):
                self.run, self.away_is_free = run, away_is_free
            case Flipped(card=card):
                self._lay((*self.pile[-1:], card))
                self._note_flip(event, before)
                self.piles[event.seq] = self.pile
            case Called(verdict="right", seat=seat, credited_ms=ms):
                self._times_ms = tuple((*own, ms) if at == seat else own for at, own in enumerate(self._times_ms))
            case Called(verdict="wrong", seat=seat):
                self.stars = tuple(max(0, stars - (at == seat)) for at, stars in enumerate(self.stars))
            case Scored(stars=stars, handicaps=handicaps):
                self.stars, self.scored_at_ms = stars, event.at_ms
                self.absent[self.flip] = event.away + self.left
                self._close_race(handicaps)
                self._lay(())

    def _lay(self, pile: tuple[str, ...]) -> None:
        self.pile, deck = pile, self.options.deck
        paired = len(pile) == 2 and deck.pair(*pile)
        self._show(frozenset([Pair("snap", str(deck.cards[pile[0]].group))] if paired else ()), self.at_ms)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.stars

    @property
    def rematch_handicaps(self) -> tuple[int, ...]:
        """Even ones go by the stars, which start again."""
        return self._handicaps_at_the_deal

    @property
    def next_card(self) -> str:
        return self.run[len(self.flips)]

    @property
    def pairs_shown(self) -> dict[int, tuple[str, ...]]:
        """The two cards of each pair that has been scored, by its flip."""
        paired = [seq for seq, flip in self.flips.items() if flip.after.pairs]
        return {seq: self.piles[seq] for seq in paired[: self.races_settled]}

    @property
    def is_complete(self) -> bool:
        return self.races_settled >= self.options.pairs

    @property
    def all_have_called(self) -> bool:
        return all(self.has_called(seat, self.flip) for seat in self.still_in)

    def verdict(self, word: Word, flip: int, credited_ms: int) -> Verdict:
        if not self.sight(flip, credited_ms).pairs:
            return self._verdict_without_a_pair(["snap"], flip, credited_ms)
        return "right" if flip == self.flip and self.pairs and credited_ms <= self.options.pace_ms else "late"

    def race_winners(self) -> list[int]:
        """Those who get a second star."""
        if not self.race or len(self.stars) == 1:
            return []
        latest_ms = min(runner.moment_ms for runner in self.race) + self.options.tie_ms
        return sorted(runner.call.seat for runner in self.race if runner.moment_ms <= latest_ms)

    def stars_after_race(self) -> tuple[int, ...]:
        earning = [runner.call.seat for runner in self.race] + self.race_winners()
        return tuple(stars + earning.count(seat) for seat, stars in enumerate(self.stars))

    def evened(self, stars: Sequence[int]) -> tuple[int, ...]:
        """The handicaps of an even match. A seat that has found no pair yet counts as the slowest."""
        medians = {seat: round(median(own)) for seat, own in enumerate(self._times_ms) if own}
        slowest = max(medians.values(), default=0)
        raised = [slowest - medians.get(seat, slowest) + HANDICAP_MS_A_STAR * own for seat, own in enumerate(stars)]
        return tuple(handicap - min(raised) for handicap in raised)

    def winners(self, reason: Reason) -> tuple[int, ...]:
        if reason in ("abandoned", "stopped"):
            return ()
        return tuple(seat for seat, stars in enumerate(self.stars) if stars == max(self.stars))
