"""A teacher and her pupils over real sockets. They fetch the pages that a browser would, and reconnect."""

import asyncio
import csv
import json
import time
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random
from typing import Any

import httpx
from websockets.exceptions import ConnectionClosed, WebSocketException

from games.engine.verifier import verify
from tests.support.clients import Person, is_pair
from tests.support.logs import load

AS_JSON = {"Accept": "application/json"}
RETRY_S = 1


class Teacher:
    def __init__(self, person: Person, code: str) -> None:
        self.person, self.code, self.path = person, code, f"/c/{code}/"

    @classmethod
    def open_class(cls, url: str, **fields: Any) -> "Teacher":
        person = Person(url)
        return cls(person, person.post("/c/new/", **fields).headers["location"].split("/")[2])

    async def do(self, action: str, **fields: Any) -> None:
        answer = await asyncio.to_thread(self.person.post, f"{self.path}{action}/", **fields)
        assert answer.status_code == 302, (action, answer.status_code)

    async def state(self, screen: str = "") -> dict[str, Any]:
        answer = await asyncio.to_thread(self.person.get, self.path + screen, headers=AS_JSON)
        return dict(answer.raise_for_status().json())

    async def until(self, status: str, within_s: float = 180) -> None:
        async with asyncio.timeout(within_s):
            while (await self.state())["status"] != status:  # noqa: ASYNC110 - the server has no event to wait for
                await asyncio.sleep(0.5)

    def audit(self, server: Any) -> tuple[list[dict[str, str]], list[dict[str, Any]]]:
        """Every log verifies, and the report equals their tally. Returns its rows, and the logs."""
        report = self.person.get(f"{self.path}report.csv").content.decode("utf-8-sig")
        rows = list(csv.DictReader(report.splitlines()))
        codes = server.shell("print(*Match.objects.exclude(round=None).values_list('code', flat=True))").split()
        files = [self.person.get(f"/m/{code}/log.json").content for code in codes]
        for file in files:
            verify(load(file))
        logs, found = [json.loads(file) for file in files], Counter[str]()
        for log in logs:
            right = {(event["seat"], event["flip"]) for event in log["events"] if event.get("verdict") == "right"}
            found.update(log["players"][seat]["name"] for seat, _ in right)
        assert found
        assert Counter({row["name"]: int(row["pairs_found"]) for row in rows}) == found
        return rows, logs


class Pupil:
    def __init__(self, url: str, code: str, seed: int) -> None:
        self.person, self.code = Person(url), code
        self.is_waiting = False
        # By table, and then by seq: the type of each event that was seen, its time there, and when it arrived here.
        self.seen: dict[str, dict[int, tuple[str, int, float]]] = defaultdict(dict)
        self._random = Random(seed)
        self._usual_ms = self._random.uniform(500, 1000)
        self._calls: set[asyncio.Task[None]] = set()

    async def join(self, *, with_pages: bool = True) -> None:
        """The page, the tap, and the page again."""
        if with_pages:
            await self._open(f"/c/{self.code}/")
        else:
            self.person.make_up_token()
        answer = await asyncio.to_thread(self.person.post, f"/c/{self.code}/join/")
        assert answer.status_code == 302, answer.status_code
        if with_pages:
            await self._open(f"/c/{self.code}/")

    async def attend(self) -> None:
        """Until it is cancelled."""
        while True:
            with suppress(OSError, WebSocketException, httpx.TransportError):
                table = await self._wait_for_table()
                await self._open(f"/m/{table}/")
                await self._play(table)
                await self._open(f"/m/{table}/result/")
                continue
            await asyncio.sleep(RETRY_S)

    async def _open(self, path: str) -> None:
        await asyncio.to_thread(self.person.get, path)

    async def _wait_for_table(self) -> str:
        try:
            async with self.person.connect(self.code, kind="c") as socket:
                while not (message := await self._hear(socket)).get("at_table"):
                    self.is_waiting = True
                return str(message["match"])
        finally:
            self.is_waiting = False

    async def _play(self, table: str) -> None:
        deck = None
        async with self.person.connect(table) as socket:
            while True:
                message = await self._hear(socket)
                deck = message.get("deck") or deck
                if message["type"] != "frame":
                    continue
                event = message["event"]
                self.seen[table].setdefault(event["seq"], (event["type"], event["at_ms"], time.monotonic()))
                if event["type"] == "ended":
                    return
                if event["type"] == "flipped" and deck and self._slaps(deck, message["table"]["pile"]):
                    self._calls.add(call := asyncio.create_task(self._call(socket, event["seq"])))
                    call.add_done_callback(self._calls.discard)

    def _slaps(self, deck: dict[str, Any], pile: list[str]) -> bool:
        """Every third fact is hard, for everybody."""
        is_hard = deck["cards"][pile[-1]]["group"] % 3 == 0
        return self._random.random() < ((0.55 if is_hard else 0.93) if is_pair(deck, pile) else 0.015)

    async def _call(self, socket: Any, flip: int) -> None:
        reaction_ms = round(self._usual_ms * self._random.uniform(0.85, 1.15))
        await asyncio.sleep(reaction_ms / 1000)
        with suppress(ConnectionClosed):
            await socket.send(json.dumps({"type": "call", "word": "snap", "flip": flip, "reaction_ms": reaction_ms}))

    async def _hear(self, socket: Any) -> dict[str, Any]:
        message: dict[str, Any] = json.loads(await socket.recv())
        if message["type"] == "ping":
            await socket.send(json.dumps({"type": "pong", "n": message["n"]}))
        return message
