"""A whole match among unruly people on bad connections, with crashes."""

import heapq
from random import Random

from hypothesis import strategies as st

from games.engine import bots
from games.engine.options import Entrant
from games.engine.simulation import SIMULATED_LEVELS
from games.engine.sitting import Sitting

SEAT = st.fixed_dictionaries(
    {
        "level": st.sampled_from(sorted(SIMULATED_LEVELS)),
        "bot": st.booleans(),
        "lag_ms": st.sampled_from([0, 40, 300, 900]),
        "handicap_ms": st.sampled_from([0, 0, 0, 700, 2000]),
    }
)


class Ordeal:
    def __init__(self, options, seats, seed):
        self.options, self.seats, self.random = options, seats, Random(seed)
        self.players = [Entrant("P", seat["bot"], seat["handicap_ms"]) for seat in seats]
        self.people = {number: seat for number, seat in enumerate(seats) if not seat["bot"]}
        self.allowances = {number: min(500, seat["lag_ms"] + 60) for number, seat in self.people.items()}
        self.stored, self.in_flight = [], []
        self.restart()

    def restart(self):
        levels = {n: SIMULATED_LEVELS[seat["level"]] for n, seat in enumerate(self.seats) if seat["bot"]}
        self.sitting = Sitting(self.options.game.state(self.options, self.players, self.stored), levels, self.random)
        self.sitting.connect(self.allowances)
        self.now = self.sitting.state.at_ms
        self.stored += self.sitting.start(self.now)

    def play(self):
        while (deadline := self.sitting.deadline) is not None:
            arrives = self.in_flight and self.in_flight[0][0] <= deadline
            self.now = max(self.now, self.in_flight[0][0] if arrives else deadline)
            events = self.deliver(*heapq.heappop(self.in_flight)[1:]) if arrives else self.sitting.advance(self.now)
            luck = self.random.random()
            if luck < 0.004:
                # A crash before the commit: these events never happened.
                self.restart()
                continue
            self.stored += events
            if events and events[-1].type == "flipped":
                self.look()
            if luck < 0.008:
                self.stored += self.sitting.referee.pause(self.now)
                if not self.sitting.state.ended:
                    self.restart()
            elif luck < 0.009 and self.people:
                self.stored += self.sitting.leave(self.now, self.random.choice(list(self.people)))

    def look(self):
        state = self.sitting.state
        for number, seat in self.people.items():
            if press := bots.react(SIMULATED_LEVELS[seat["level"]], state.pairs, self.random):
                claimed_ms = self.random.choice([press.reaction_ms] * 8 + [0, 10**6])
                self.post(number, press.reaction_ms, press.word, claimed_ms)
            if number == state.turn:
                self.post(number, self.random.randrange(400), "flip", 0)

    def post(self, seat, after_ms, word, claimed_ms):
        """A message is lost, delivered, or delivered twice."""
        for _ in range(self.random.choice([0, 1, 1, 1, 1, 1, 2])):
            arrival = self.now + after_ms + self.people[seat]["lag_ms"] + self.random.randrange(50)
            heapq.heappush(self.in_flight, (arrival, seat, word, self.sitting.state.flip, claimed_ms))

    def deliver(self, seat, word, flip, claimed_ms):
        if word == "flip":
            self.sitting.referee.ask_flip(seat, flip)
            return []
        return self.sitting.call(self.now, seat, word, flip, claimed_ms, self.allowances[seat])
