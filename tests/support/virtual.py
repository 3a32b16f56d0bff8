"""Whole processes inside the test's own, on one virtual clock: a minute of play takes a fraction of a second.

Supervisors, hosts, rooms, the bus and the database are the real ones. Each process has an event loop of its own, which
can be frozen. Sockets and Redis are imitated, as far as their delays and failures go.
"""

import asyncio
import heapq
import itertools
import json
from contextlib import suppress
from datetime import timedelta
from functools import partial
from math import ceil
from random import Random

import msgpack
from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.db.models import Value
from django.utils import timezone
from redis import ConnectionError as RedisError

from games.live.bus import Bus, BusDown
from games.live.classes import Classes
from games.live.clubs import Clubs
from games.live.lanes import Lanes
from games.live.pulse import Pulse
from games.live.sockets import incoming
from games.live.sockets.connection import Connection
from games.live.supervisor import Supervisor
from games.live.workplace import Workplace
from games.models import Match
from games.services.common import notify
from games.services.matches import lobby
from games.services.storage import leases, store
from games.variants.piles.options import PilesOptions
from tests.support.matches import guest, waiting_match

HOP_MS = 1


class World:
    def __init__(self, monkeypatch):
        self.now_ms = 1_000_000
        self.processes = []
        self.redis, self.database = Redis(self), Database(self)
        self._agenda, self._order = [], itertools.count()
        start = timezone.now() - timedelta(milliseconds=self.now_ms)
        monkeypatch.setattr(leases, "Now", lambda: Value(start + timedelta(milliseconds=self.now_ms)))
        monkeypatch.setattr(notify, "get_channel_layer", lambda: Layer(self.redis, None))

    def process(self):
        self.processes.append(process := Process(self, f"process-{len(self.processes)}"))
        return process

    def after(self, ms, action=lambda: None):
        heapq.heappush(self._agenda, (self.now_ms + ms, next(self._order), action))

    def run(self, ms):
        end_ms = self.now_ms + ms
        self.after(ms)
        self.until(lambda: self.now_ms >= end_ms, within_ms=ms)

    def until(self, condition, within_ms=30_000):
        end_ms = self.now_ms + within_ms
        while not (value := condition()):
            if not sum(process.turn() for process in self.processes):
                self.now_ms, _, action = heapq.heappop(self._agenda)
                assert self.now_ms <= end_ms, "it never happened"
                action()
        return value

    def close(self):
        for process in self.processes:
            process.kill()
            process.loop.finish()
        assert [error for process in self.processes for error in process.loop.errors] == []


class Loop(asyncio.SelectorEventLoop):
    has_work = False

    def __init__(self, world):
        super().__init__()
        self.world, self.errors = world, []
        self.set_exception_handler(lambda _, context: self.errors.append(context))

    def time(self):
        return self.world.now_ms / 1000

    def call_soon(self, *args, **kwargs):
        self.has_work = True
        return super().call_soon(*args, **kwargs)

    def call_at(self, when, *args, **kwargs):
        due_ms = max(self.world.now_ms, ceil(round(when * 1000, 3)))
        self.world.after(due_ms - self.world.now_ms, lambda: setattr(self, "has_work", True))
        return super().call_at(due_ms / 1000, *args, **kwargs)

    def once(self):
        self.has_work = False
        self.stop()
        self.run_forever()

    def finish(self):
        while tasks := asyncio.all_tasks(self):
            for task in tasks:
                task.cancel()
            self.once()
        self.close()


class PairsAtOnce(Random):
    """Leaves the deck in order and lets the last seat deal, so that with two seats every second card makes a pair."""

    def shuffle(self, cards):
        pass

    def randrange(self, stop):
        return stop - 1


class Process:
    def __init__(self, world, token):
        self.world, self.token, self.loop = world, token, Loop(world)
        self.thaws_at_ms, self._unread = 0, []
        lanes, clock = Lanes(*(Lane(self) for _ in Lanes._fields)), self.loop.time
        self.workplace = Workplace(token, Bus(Layer(world.redis, self)), lanes, clock, Pulse(clock), PairsAtOnce(1))
        self.supervisor = Supervisor(self.workplace)
        self.classes = Classes(self.supervisor)
        self.clubs = Clubs(self.supervisor)
        self.loop.call_soon(self.supervisor.start)

    def freeze(self, ms):
        self.thaws_at_ms = self.world.now_ms + ms
        self.world.after(ms)

    def kill(self):
        self.thaws_at_ms = float("inf")

    def arrives(self, action, after_ms=0):
        """As bytes do on a socket."""
        self.world.after(after_ms, lambda: self._unread.append(action))

    def turn(self):
        """The worst order for fairness: after a freeze, timers fire a whole turn before any socket is read."""
        if self.world.now_ms < self.thaws_at_ms or not (self.loop.has_work or self._unread):
            return False
        self.loop.once()
        while self._unread:
            self.loop.call_soon(self._unread.pop(0))
        return True


class Service:
    """Something that a process needs, and that can be down or slow."""

    is_down = False

    def __init__(self, world):
        self.world, self._stalled_until_ms = world, 0

    def stall(self, ms):
        self._stalled_until_ms = self.world.now_ms + ms

    async def ask(self, process, work):
        answer = process.loop.create_future()

        def settle(how, outcome):
            if not answer.done():
                how(outcome)

        def do():
            try:
                if self.is_down:
                    raise self.error("it is down")
                outcome = answer.set_result, work()
            except Exception as error:
                outcome = answer.set_exception, error
            process.arrives(partial(settle, *outcome), HOP_MS)

        self.world.after(max(0, self._stalled_until_ms - self.world.now_ms), do)
        return await answer


class Database(Service):
    error = OperationalError


class Lane:
    def __init__(self, process):
        self._process = process

    async def __call__(self, work, /, *args, **kwargs):
        return await self._process.world.database.ask(self._process, partial(work, *args, **kwargs))


class Redis(Service):
    error = RedisError

    def __init__(self, world):
        super().__init__(world)
        self.layers, self.said = [], []
        self.loses = lambda message: False

    def publish(self, name, message):
        message = msgpack.unpackb(msgpack.packb(message))
        self.said += (contents := message.get("messages", [message]))
        if not (kept := [each for each in contents if not self.loses(each)]):
            return
        if message["type"] == "parcel":
            message["messages"] = kept
        for layer in self.layers:
            if name in layer.names:
                layer.process.arrives(partial(layer.queue.put_nowait, message), HOP_MS)


class Layer:
    """One client of Redis. Without a process, it is a page that sends a notice."""

    def __init__(self, redis, process):
        self.redis, self.process, self.names, self.queue = redis, process, set(), asyncio.Queue()
        redis.layers.append(self)

    async def new_channel(self):
        self.names.add(name := f"channel-{id(self)}")
        return name

    async def group_add(self, group, channel):
        await self.redis.ask(self.process, partial(self.names.add, group))

    async def group_discard(self, group, channel):
        self.names.discard(group)

    async def send(self, name, message):
        if self.process:
            await self.redis.ask(self.process, partial(self.redis.publish, name, message))
        else:
            self.redis.publish(name, message)

    group_send = send

    async def receive(self, channel):
        return await self.queue.get()

    async def flush(self):
        self.names.clear()


class Device:
    """A socket, `away_ms` there and back from its process. It answers pings, and keeps all that it is sent."""

    is_screen = False
    kept_deck = None

    def __init__(self, process, match, person=None, away_ms=0):
        self.process, self.world, self.person = process, process.world, person or AnonymousUser()
        self.messages, self.close_code, self.answers_pings = [], None, True
        self._cut_until_ms = 0
        # When each frame came, by its seq.
        self.shown_at_ms = {}
        self._one_way_ms, self._queue = away_ms // 2, asyncio.Queue()
        process.loop.create_task(self._consume(match and Match.objects.room(pk=match.pk)))

    def send(self, message, after_ms=0):
        self.process.arrives(partial(self._queue.put_nowait, json.dumps(message)), self._way_ms(after_ms))

    def lose_network(self, ms=10**9):
        """Nothing closes. What is sent meanwhile, either way, comes when the network is back."""
        self._cut_until_ms = self.world.now_ms + ms

    def _way_ms(self, after_ms=0):
        return max(after_ms, self._cut_until_ms - self.world.now_ms) + self._one_way_ms

    def call(self, flip, reacts_ms, claims_ms=None):
        """Press so long after that flip shows on this device, whenever that is."""
        if flip not in self.shown_at_ms:
            return self.world.after(1, partial(self.call, flip, reacts_ms, claims_ms))
        message = {"type": "call", "word": "snap", "flip": flip, "reaction_ms": claims_ms or reacts_ms}
        return self.send(message, self.shown_at_ms[flip] + reacts_ms - self.world.now_ms)

    def hang_up(self):
        self.process.arrives(partial(self._queue.put_nowait, None), self._one_way_ms)

    def of_type(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    @property
    def room(self):
        return (self.of_type("room") or [{}])[-1]

    def events(self, *kinds):
        return [frame["event"] for frame in self.of_type("frame") if not kinds or frame["event"]["type"] in kinds]

    def wait_for(self, *kinds, count=1, **how):
        self.world.until(lambda: len(self.events(*kinds)) >= count, **how)
        return self.events(*kinds)[count - 1]

    async def _consume(self, match):
        workplace = self.process.workplace
        connection = Connection(self._write, self.person, workplace, session="", address="127.0.0.1", language="en")
        connection.is_screen, connection.kept_deck = self.is_screen, self.kept_deck
        with suppress(BusDown, OperationalError):
            async with self.process.supervisor.rooms.visit(match, connection) as room:
                while text := await self._queue.get():
                    await incoming.receive(room, connection, text)

    async def _write(self, message):
        # As in Twisted, it leaves in the loop's next turn.
        self.process.loop.call_soon(self.world.after, self._way_ms(), partial(self._read, message))

    def _read(self, message):
        if message["type"] == "websocket.close":
            self.close_code = message["code"]
            return self.hang_up()
        self.messages.append(message := json.loads(message["text"]))
        if message["type"] == "frame":
            self.shown_at_ms[message["seq"]] = self.world.now_ms
        elif message["type"] == "ping" and self.answers_pings:
            self.send({"type": "pong", "n": message["n"]})
        return None


def seated(*processes, away_ms=(0, 0), bots=0, bot_level="steady", options=None, size=None, **rules):
    """A waiting match, with one person connected to each of these processes. Returns it, and their devices."""
    people = [guest(f"Player {number}") for number in range(len(processes))]
    options = options or PilesOptions(**{"flip_timeout_ms": 0, **rules})
    match = waiting_match(*people, bots=bots, bot_level=bot_level, options=options, size=size or len(people) + bots)
    devices = [Device(process, match, *each) for process, *each in zip(processes, people, away_ms, strict=False)]
    processes[0].world.until(lambda: all(len(device.of_type("ping")) > 3 for device in devices))
    return match, *devices


def started(*processes, **how):
    """The same, once it has been dealt. The first of the processes hosts it."""
    match, first, *others = seated(*processes, **how)
    lobby.start(match, first.person)
    leases.claim(processes[0].token, match.code)
    first.wait_for("dealt")
    return match, first, *others


def stored(match):
    return store.read_log(Match.objects.get(pk=match.pk))
