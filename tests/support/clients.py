"""People at a real server: a browser's cookies, and its sockets."""

import asyncio
import json
import ssl
import time
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

# Over in a few seconds, or in ten at the most.
SHORT = {"ranks": 6, "pace_ms": 100, "flip_timeout_ms": 0, "time_limit_s": 10}
# Building one takes longer than a request does, so everybody shares this one.
TLS = ssl.create_default_context()


class Person:
    def __init__(self, url, name="", tls=TLS):
        self.url, self.name, self._tls = url, name, tls
        self.http = httpx.Client(base_url=url, timeout=60, verify=tls, limits=httpx.Limits(max_keepalive_connections=0))

    def get(self, path, **kwargs):
        return self.http.get(path, **kwargs)

    def make_up_token(self):
        """Any will do if cookie and header agree, and this spares a crowd its visits to the home page."""
        host = self.http.base_url.host
        self.http.cookies.set("csrftoken", "a" * 32, domain=host if "." in host else f"{host}.local")

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        return self.http.post(
            path, data=fields, headers={"X-CSRFToken": self.http.cookies["csrftoken"], "Referer": self.url}
        )

    def do(self, code, action, **fields):
        """An action that must succeed. Returns the code of the match that it leads to."""
        response = self.post(f"/m/{code}/{action}/" if code else f"/m/{action}/", **fields)
        assert response.status_code == 302, (response.status_code, response.text[-600:])
        return response.headers["location"].split("/")[2]

    def open_table(self, **fields):
        return self.do("", "new", name=self.name, **fields)

    def join(self, code, **fields):
        self.do(code, "join", **{"name": self.name, **fields})

    def socket(self, code, *, at=None, origin=None, **behaviour):
        return Socket(self.connect(code, at=at, origin=origin), **behaviour)

    def connect(self, code, *, at=None, origin=None, kind="m", query="", **more):
        """A bare socket. `at` is another server's address, to use with the same cookies. A class's `kind` is "c"."""
        url = at or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"ws{url.removeprefix('http')}/ws/{kind}/{code}/{query}",
            origin=url if origin is None else origin or None,
            additional_headers={"Cookie": cookies},
            ssl=self._tls if url.startswith("https") else None,
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
            **more,
        )


def word_for(table):
    """What a careful player would call at this table, or None."""
    if "middle" in table:
        top = table["middle"]["top"]
        return "snap" if len(top) > 1 and top[-1][0] == top[-2][0] else None
    ranks = [seat["top"][0] for seat in table["seats"] if seat["top"]]
    if len(set(ranks)) < len(ranks):
        return "snap"
    return "pot" if table["pot"]["top"] and table["pot"]["top"][0] in ranks else None


def is_pair(deck, pile):
    return len(pile) == 2 and deck["cards"][pile[0]]["group"] == deck["cards"][pile[1]]["group"]


class Socket:
    """Keeps all that it hears, and answers pings.

    With `reacts_ms` it plays: it flips in its turn and calls every pair, claiming `claims_ms` if it cheats.
    `delay_ms` holds back all that it sends, as distance would.
    """

    def __init__(self, opening, *, reacts_ms=None, claims_ms=None, delay_ms=0, answers_pings=True):
        self.messages, self.heard_at_s = [], []
        self.close_code = None
        self.answers_pings = answers_pings
        self._opening, self._reacts_ms, self._claims_ms, self._delay_ms = opening, reacts_ms, claims_ms, delay_ms
        self._news = asyncio.Condition()
        self._tasks = set()
        self._seats = []

    async def __aenter__(self):
        self.websocket = await self._opening
        self._reading = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        await self.websocket.close()
        await self._reading
        for task in self._tasks:
            task.cancel()

    def of_type(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    @property
    def events(self):
        return [frame["event"] for frame in self.of_type("frame")]

    async def send(self, message):
        await self.websocket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    async def expect(self, kind, check=lambda message: True, *, since=0, within_s=60):
        """The first message of this type that passes the check, from position `since` on."""

        def found():
            return next((m for m in self.messages[since:] if m["type"] == kind and check(m)), None)

        async with asyncio.timeout(within_s), self._news:
            await self._news.wait_for(lambda: found() or self.close_code)
        assert found(), f"closed with {self.close_code} before any such {kind}; last heard {self.messages[-2:]}"
        return found()

    async def event(self, kind, **how):
        return (await self.expect("frame", lambda frame: frame["event"]["type"] == kind, **how))["event"]

    async def closed(self, within_s=60):
        await asyncio.wait_for(asyncio.shield(self._reading), within_s)
        return self.close_code

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.websocket:
                self.messages.append(message := json.loads(text))
                self.heard_at_s.append(time.monotonic())
                self._answer(message)
                async with self._news:
                    self._news.notify_all()
        self.close_code = self.websocket.close_code or 1006
        async with self._news:
            self._news.notify_all()

    def _answer(self, message):
        if message["type"] == "ping" and self.answers_pings:
            self._send_after(0, {"type": "pong", "n": message["n"]})
        elif message["type"] == "hello":
            self._seats = message["seats"]
        elif message["type"] == "frame" and self._reacts_ms is not None and self._seats:
            table = message["table"]
            if table.get("turn") in self._seats:
                self._send_after(0, {"type": "flip", "after": table["flip"], "seat": table["turn"]})
            if message["event"]["type"] == "flipped" and (word := self._word_for(table)):
                claimed_ms = self._claims_ms or self._reacts_ms
                self._send_after(
                    self._reacts_ms, {"type": "call", "word": word, "flip": table["flip"], "reaction_ms": claimed_ms}
                )

    def _word_for(self, table):
        if "pile" not in table:
            return word_for(table)
        # The newest frame comes before the room, which has the deck.
        rooms = self.of_type("room")
        return "snap" if rooms and is_pair(rooms[0]["deck"], table["pile"]) else None

    def _send_after(self, wait_ms, message):
        async def later():
            await asyncio.sleep((wait_ms + self._delay_ms) / 1000)
            with suppress(ConnectionClosed):
                await self.send(message)

        task = asyncio.create_task(later())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
