"""Tables drawn in a line, and a referee to play them out."""

from random import Random

from games.engine.deck import make_deck
from games.engine.hands.events import Dealt
from games.engine.log import Log
from games.engine.options import Entrant
from games.variants.one_pile import events as one_pile
from games.variants.one_pile.options import OnePileOptions
from games.variants.piles.options import PilesOptions
from games.variants.piles.table import Hand, Table


def laid_out(*hands, pot="", flipper=0):
    """Each hand reads "down 2C 3C | up 9D 7H": the next card to flip comes first, and the card that shows last."""

    def hand(text):
        piles = {words[0]: tuple(words[1:]) for part in text.split("|") if (words := part.split())}
        return Hand(**piles)

    return Table(tuple(map(hand, hands)), tuple(pot.split()), flipper=flipper)


class Scene:
    """A referee at a table dealt as given, with seat 0 to flip first. Everybody is connected, and flipped for."""

    def __init__(self, *piles, allowances=None, handicaps=None, kind=PilesOptions, **options):
        handicaps = handicaps or [0] * len(piles)
        self.players = [Entrant(f"P{seat}", handicap_ms=ms) for seat, ms in enumerate(handicaps)]
        self.options = kind(**{"flip_timeout_ms": 0, **options})
        dealt = Dealt(seq=1, at_ms=0, dealer=len(piles) - 1, piles=tuple(tuple(pile.split()) for pile in piles))
        self.events, self.now = [dealt], 0
        self.allowances = dict(enumerate(allowances or [0] * len(piles)))
        self._new_referee()

    def _new_referee(self):
        self.state = self.options.game.state(self.options, self.players, self.events)
        self.referee = self.state.options.game.referee(self.state, Random(1))
        self.referee.allowances = self.allowances

    def restart(self):
        self._new_referee()
        self.now = self.state.at_ms
        return self.keep(self.referee.start(self.now))

    def keep(self, events):
        self.events += events
        return events

    def step(self):
        """Go to the referee's next deadline."""
        self.now = max(self.now, self.referee.deadline)
        return self.keep(self.referee.advance(self.now))

    def flip(self, times=1):
        for _ in range(times):
            assert self.step()[-1].type == "flipped"
        return self

    def call(self, seat, claimed_ms, word="snap", *, delay_ms=0, reaction_ms=None, flip=None):
        """A call that arrives `delay_ms` after the press, once all that was due before it has happened."""
        flip = flip or self.state.flip
        arrival = self.state.flips[flip].at_ms + (reaction_ms or claimed_ms) + delay_ms
        assert arrival >= self.now, "calls must be listed in the order in which they arrive"
        while self.referee.deadline is not None and self.referee.deadline < arrival:
            self.step()
        self.now = arrival
        events = self.keep(self.referee.call(arrival, seat, word, flip, claimed_ms, self.allowances[seat]))
        return events[0] if events else None

    def settle(self):
        if self.state.race:
            self.step()
        return self.last("won", "tied")

    def last(self, *types):
        return next((event for event in reversed(self.events) if event.type in types), None)

    def types_after(self, event):
        return [later.type for later in self.events[event.seq :]]


# A card's letter is its group.
LETTERS = make_deck("letters", "Letters", [(letter, letter.upper()) for letter in "abcd"])
CARD_OF = {face.text: card for card, face in LETTERS.cards.items()}


class PileScene(Scene):
    """The same for One pile. Its run starts as given, such as "a b B", and goes on with pairs."""

    def __init__(self, start="", *, seats=2, allowances=None, handicaps=None, **options):
        self.players = [Entrant(f"P{seat}", handicap_ms=ms) for seat, ms in enumerate(handicaps or [0] * seats)]
        self.options = OnePileOptions(**{"pairs": 5, "deck": LETTERS, **options})
        run = start.split() + ["d", "D"] * self.options.pairs
        self.events, self.now = [one_pile.Dealt(seq=1, at_ms=0, run=tuple(CARD_OF[text] for text in run))], 0
        self.allowances = dict(enumerate(allowances or [0] * len(self.players)))
        self._new_referee()

    def settle(self):
        [scored, *_] = self.step()
        assert scored.type == "scored"
        return scored

    def play_out(self):
        while not self.state.ended:
            self.step()
        return Log(self.options, self.players, self.events)
