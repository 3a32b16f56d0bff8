"""Matches in play on real servers, between people who come back whatever happens."""

import asyncio
import itertools
import json
from contextlib import asynccontextmanager, suppress

from websockets.exceptions import InvalidHandshake

from games.engine.verifier import verify
from tests.support.clients import Person
from tests.support.logs import load
from tests.support.waiting import eventually

# Lasts for ten seconds of play, however the cards fall.
TEN_SECONDS = {"pace_ms": 100, "flip_timeout_ms": 5000, "time_limit_s": 10}
FACE_DOWN_FIELDS = {"dealt": ("piles", "run"), "recycled": ("pile",), "paid": ("card", "cards"), "redealt": ("piles",)}


class Regular:
    """Plays carefully, and reconnects as the page does, to each of the addresses in turn."""

    def __init__(self, person, code, urls, reacts_ms):
        self.person, self.sockets = person, []
        self._task = asyncio.create_task(self._play(code, urls, reacts_ms))

    async def _play(self, code, urls, reacts_ms):
        for url in itertools.cycle(urls):
            with suppress(OSError, InvalidHandshake):
                async with self.person.socket(code, at=url, reacts_ms=reacts_ms) as socket:
                    self.sockets.append(socket)
                    await socket.closed(within_s=None)
            await asyncio.sleep(0.2)

    def heard(self, kind):
        return [message for socket in self.sockets for message in socket.of_type(kind)]

    async def go_home(self):
        self._task.cancel()
        await asyncio.wait([self._task])


class Game:
    def __init__(self, code, regulars):
        self.code, self.regulars = code, regulars

    @property
    def seen(self):
        """Every event that anybody saw."""
        return [frame["event"] for regular in self.regulars for frame in regular.heard("frame")]

    @property
    def seq(self):
        return max((event["seq"] for event in self.seen), default=0)

    @property
    def ended(self):
        return any(event["type"] == "ended" for event in self.seen)

    def saw(self, kind, after=0):
        return any(event["type"] == kind and event["seq"] > after for event in self.seen)

    def all_told(self, **room):
        """Whether the newest room that each player has says this."""
        newest = [(regular.heard("room") or [{}])[-1] for regular in self.regulars]
        return all(room.items() <= each.items() for each in newest)

    def audit(self, url):
        """The log verifies and holds all that was seen. Returns its events."""
        response = self.regulars[0].person.get(f"{url}/m/{self.code}/log.json")
        verify(load(response.content))
        events = json.loads(response.content)["events"]
        for shown in self.seen:
            stored = events[shown["seq"] - 1]
            assert shown == {
                name: value for name, value in stored.items() if name not in FACE_DOWN_FIELDS.get(stored["type"], ())
            }
        for regular in self.regulars:
            for socket in regular.sockets:
                seqs = [event["seq"] for event in socket.events]
                assert seqs == sorted(set(seqs))
        return events


async def start_game(urls, people=None, **options):
    """Two players, each of whom prefers another of the addresses. Returns once a card has been flipped."""
    people = people or [Person(urls[0], "Ada"), Person(urls[0], "Bo")]
    code = await asyncio.to_thread(people[0].open_table, seats=2, **(options or TEN_SECONDS))
    await asyncio.to_thread(people[1].join, code)
    game = Game(code, [Regular(people[0], code, urls, 110), Regular(people[1], code, urls[::-1], 125)])
    await eventually(lambda: game.all_told(status="waiting"), "both sockets")
    await asyncio.to_thread(people[0].do, code, "start")
    await eventually(lambda: game.saw("flipped"), "the first flip")
    return game


@asynccontextmanager
async def games_in_play(*servers, count=2, **options):
    games = await asyncio.gather(*(start_game([server.url for server in servers], **options) for _ in range(count)))
    try:
        yield games
    finally:
        await asyncio.gather(*(regular.go_home() for game in games for regular in game.regulars))


async def finish_and_audit(games, server):
    """Returns all their events."""
    await eventually(lambda: all(game.ended for game in games), "the matches to end", timeout=90)
    await eventually(lambda: server.health() == 200, "the server")
    return [event for game in games for event in game.audit(server.url)]
