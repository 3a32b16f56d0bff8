"""Honest players and changed clients, playing through the real referee over a simulated network."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import log
from random import Random

from games.engine.bots import LEVELS
from games.engine.events import BaseEvent, Word
from games.engine.hands.events import Flipped
from games.engine.lag import RoundTrips
from games.engine.log import Log
from games.engine.options import Entrant
from games.engine.sitting import Sitting
from games.variants.piles.options import PilesOptions
from games.variants.piles.state import PilesState

PING_EVERY_MS = 2000
DOUBLE_TAP_MS = 300


@dataclass(frozen=True)
class Subject:
    median_ms: int = 600
    # Of the reaction time's logarithm.
    spread: float = 0.25
    round_trip_ms: int = 40
    # The mean of the extra delay, each way.
    jitter_ms: int = 8
    # The chance that a packet waits another 100 to 300 ms. Nothing is forgiven here, which is the worst case for flags.
    spikes: float = 0
    paint_ms: int = 25
    # The chance of pressing on the beat without looking, once this many ranks show.
    guesses: float = 0
    guesses_from_ranks: int = 0
    # What a changed client does: it reports another time, or holds back its pongs for a larger allowance.
    claims: Callable[[int], int] | None = None
    holds_pongs_ms: int = 0


HONEST = {
    "a five-year-old": Subject(1400, 0.4),
    "a ten-year-old": Subject(700),
    "a quick, steady adult": Subject(330, 0.12),
    "300 ms away": Subject(round_trip_ms=300, jitter_ms=25),
    "700 ms away, past the allowance": Subject(round_trip_ms=700, jitter_ms=40),
    "bad Wi-Fi": Subject(round_trip_ms=80, jitter_ms=90),
    "Wi-Fi with spikes": Subject(round_trip_ms=30, spikes=1 / 8),
    "a slow tablet": Subject(paint_ms=140),
    "a child who presses on every card": Subject(guesses=1),
    "a child who guesses now and then": Subject(guesses=0.25),
    "a child who guesses when a pair is likely": Subject(guesses=1, guesses_from_ranks=4),
}
CHANGED = {
    "a script that answers in 120 ms": Subject(120, 0.15, paint_ms=0),
    "a script that answers in 110 ms and claims 400": Subject(110, 0.02, paint_ms=0, claims=lambda _: 400),
    "a script that waits 350 ms": Subject(350, 0.005, paint_ms=0),
    "a person who always claims 101 ms": Subject(claims=lambda _: 101),
    "a person who claims 300 ms less": Subject(claims=lambda took_ms: max(101, took_ms - 300)),
    "the same with late pongs, claiming 500 ms less": Subject(
        claims=lambda took_ms: max(101, took_ms - 500), holds_pongs_ms=500
    ),
}
# These leave the same trace as an honest player, and are measured to say so.
UNDETECTABLE = {
    "a script that imitates a quick person": Subject(350, 0.2, paint_ms=0),
    "a person who claims 100 ms less": Subject(claims=lambda took_ms: took_ms - 100),
}


def play(subject: Subject, options: PilesOptions, seats: int, random: Random) -> Log:
    """One match with the subject in seat 0 and bots in the others."""
    return _Match(subject, options, seats, random).play()


class _Match:
    def __init__(self, subject: Subject, options: PilesOptions, seats: int, random: Random) -> None:
        self.subject, self.random = subject, random
        self.players = [Entrant("Subject"), *[Entrant("Bot", bot=True)] * (seats - 1)]
        self.state = PilesState(options, self.players)
        self.sitting = Sitting(self.state, dict.fromkeys(range(1, seats), LEVELS["steady"]), random)
        self.round_trips = RoundTrips()
        self.events: list[BaseEvent] = []
        self.agenda: list[tuple[int, int, Callable[[int], None]]] = []
        self.order = count()
        self.on_screen = self.painted_at_ms = self.busy_until_ms = 0

    def play(self) -> Log:
        self.ping(0)
        self.hear(self.sitting.start(0))
        while (deadline := self.sitting.deadline) is not None:
            if self.agenda[0][0] <= deadline:
                at_ms, _, happen = heapq.heappop(self.agenda)
                happen(max(at_ms, self.state.at_ms))
            else:
                self.hear(self.sitting.advance(max(deadline, self.state.at_ms)))
        return Log(self.state.options, self.players, self.events)

    def at(self, at_ms: int, happen: Callable[[int], None]) -> None:
        heapq.heappush(self.agenda, (at_ms, next(self.order), happen))

    def one_way_ms(self) -> int:
        spike_ms = self.random.randint(100, 300) if self.random.random() < self.subject.spikes else 0
        return spike_ms + self.subject.round_trip_ms // 2 + round(self.random.expovariate(1 / self.subject.jitter_ms))

    def ping(self, now: int) -> None:
        self.round_trips.add(self.one_way_ms() + self.subject.holds_pongs_ms + self.one_way_ms())
        self.sitting.connect({0: self.round_trips.allowance_ms})
        self.at(now + PING_EVERY_MS, self.ping)

    def hear(self, events: list[BaseEvent]) -> None:
        self.events += events
        if events and isinstance(flip := events[-1], Flipped):
            self.at(flip.at_ms + self.one_way_ms() + self.subject.paint_ms, partial(self.paint, flip.seq))

    def paint(self, flip: int, now: int) -> None:
        self.on_screen, self.painted_at_ms = flip, now
        if self.state.table.turn == 0:
            self.sitting.referee.ask_flip(0, flip)
        subject, pairs = self.subject, self.state.flips[flip].after.pairs
        ranks = {hand.top[0] for hand in self.state.table.hands if hand.top}
        if now < self.busy_until_ms:
            return
        if len(ranks) >= subject.guesses_from_ranks and self.random.random() < subject.guesses:
            # The worst case: a guesser with a perfect sense of rhythm.
            wait_ms = self.random.randint(100, 199)
        elif pairs:
            wait_ms = round(self.random.lognormvariate(log(subject.median_ms), subject.spread))
        else:
            return
        self.busy_until_ms = now + wait_ms + DOUBLE_TAP_MS
        self.at(now + wait_ms, partial(self.press, min(pairs).word if pairs else "snap"))

    def press(self, word: Word, now: int) -> None:
        """Like the page, this names the flip on the screen, which for a slow hand is not the one that it answers."""
        took_ms = now - self.painted_at_ms
        claimed_ms = max(0, self.subject.claims(took_ms)) if self.subject.claims else took_ms
        self.at(now + self.one_way_ms(), partial(self.arrive, word, self.on_screen, claimed_ms))

    def arrive(self, word: Word, flip: int, claimed_ms: int, now: int) -> None:
        self.hear(self.sitting.call(now, 0, word, flip, claimed_ms, self.round_trips.allowance_ms))
