"""Whole matches on the virtual clock, between people who press at fixed times."""

from games.services.matches import lobby
from games.services.storage import leases
from tests.support import virtual
from tests.support.clients import is_pair, word_for
from tests.support.matches import guest, waiting_match


class Racer(virtual.Device):
    """Calls each pair so long after it shows on this device, once for each of its seats."""

    def __init__(self, process, match, person, link, reacts_ms, claims_ms=None):
        (self._down, self._up), self._reacts_ms, self._claims_ms = link, reacts_ms, claims_ms
        self._deck, self.has_ended = None, False
        super().__init__(process, match, person)

    def send(self, message, after_ms=0):
        def leave():
            now_ms = self.world.now_ms
            super(Racer, self).send(message, self._up.arrival_ms(now_ms, message) - now_ms)

        self.world.after(after_ms, leave)

    async def _write(self, message):
        def leave():
            now_ms = self.world.now_ms
            self.world.after(self._down.arrival_ms(now_ms) - now_ms, lambda: self._play(message))

        self.process.loop.call_soon(leave)

    def _play(self, message):
        self._read(message)
        match self.messages[-1]:
            case {"type": "room", "deck": deck}:
                self._deck = deck
            case {"type": "frame", "event": {"type": "ended"}}:
                self.has_ended = True
            case {"type": "hello", "seats": seats}:
                self._seats = seats
            case {"type": "frame", "event": {"type": "flipped"}, "table": table}:
                word = is_pair(self._deck, table["pile"]) and "snap" if self._deck else word_for(table)
                for seat, ms in zip(self._seats, self._reacts_ms if word else (), strict=False):
                    call = {"type": "call", "seat": seat, "word": word, "flip": table["flip"]}
                    self.send(call | {"reaction_ms": self._claims_ms or ms}, ms)


def race(options, *racers, devices=None):
    """The log of a whole match. Each racer is a process, and the arguments of a `Racer` from its link on."""
    world, devices = racers[0][0].world, [] if devices is None else devices
    people = [guest(f"Player {number}") for number in range(len(racers))]
    sharers = racers[0][2][1:]
    match = waiting_match(*people, options=options, size=len(people) + len(sharers))
    for _ in sharers:
        lobby.join(match, people[0], "Sharer", shared=True)
    devices += (Racer(process, match, person, *how) for person, (process, *how) in zip(people, racers, strict=True))
    world.until(lambda: all(len(device.of_type("ping")) > 3 for device in devices))
    lobby.start(match, people[0])
    leases.claim(racers[0][0].token, match.code)
    world.until(lambda: devices[0].has_ended, within_ms=10**7)
    for device in devices:
        device.hang_up()
    return virtual.stored(match)


def winners(log):
    """Of each pair that was shown. Nobody wins one that is covered."""
    state, found = log.options.game.state(log.options, log.players), []
    for event in log.events:
        if event.settles_a_race:
            found.append(tuple(state.race_winners()))
        elif event.type == "flipped" and state.pairs and state.flips[state.flip].races_settled == state.races_settled:
            found.append(())
        state.absorb(event)
    return found
