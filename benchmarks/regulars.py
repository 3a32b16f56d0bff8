"""People who play on through any fault: two at a table, and a family at its club's."""

import asyncio
import csv
import itertools
import math
from collections import Counter
from contextlib import suppress
from typing import Any

import httpx

from benchmarks.pupils import AS_JSON
from tests.support.clients import Person
from tests.support.games import Game, Regular
from tests.support.waiting import eventually

EVENTS_BEFORE_GIVING_UP = 40
ONE_PILE = {"preset": "one_pile", "pairs": 8, "pace_ms": 500}


async def insist(person: Any, urls: list[str], path: str, **fields: Any) -> str:
    """Post until a process is there to take it. Returns where it leads, or "" if the request was refused."""
    for url in itertools.islice(itertools.cycle(urls), 200):
        with suppress(httpx.TransportError):
            response = await asyncio.to_thread(person.post, url + path, **fields)
            if response.status_code < 500:
                return str(response.headers.get("location", ""))
        await asyncio.sleep(0.5)
    raise AssertionError(f"{path} never got through")


async def play(people: list[Any], urls: list[str], rules: dict[str, Any]) -> Any:
    path = await insist(people[0], urls, "/m/new/", seats=2, **rules)
    await insist(people[1], urls, f"{path}join/")
    return await _play_out(people, urls, path, is_long=rules != ONE_PILE)


async def _play_out(people: list[Any], urls: list[str], path: str, *, is_long: bool) -> Any:
    """In a long match, one player gives up in the end."""
    code = path.split("/")[2]
    game = Game(code, [Regular(people[0], code, urls, 300), Regular(people[1], code, urls[::-1], 340)])
    for person in people:
        await insist(person, urls, f"{path}start/")
    enough = EVENTS_BEFORE_GIVING_UP if is_long else math.inf
    await eventually(lambda: game.ended or game.seq > enough, f"play in {code}", timeout=400)
    if is_long:
        await insist(people[0], urls, f"{path}give-up/")
        await eventually(lambda: game.ended, f"the end of {code}", timeout=400)
    for regular in game.regulars:
        await regular.go_home()
    return game


class Family:
    def __init__(self, parent: Any) -> None:
        self._parent = parent
        self._path = parent.post("/clubs/new/", title="Sunday Snap").headers["location"]
        parent.post(f"{self._path}children/", names="Sam\nKim", checked="on")
        self._children = [Person(parent.url) for _ in self._members()]
        for child, member in zip(self._children, self._members(), strict=True):
            assert child.post(member["card"]).status_code == 302
        self.games: list[Any] = []

    async def play_until(self, done: asyncio.Event, urls: list[str]) -> None:
        while not done.is_set():
            presses = (insist(child, urls, f"{self._path}play/", seats=2, **ONE_PILE) for child in self._children)
            [path] = set(await asyncio.gather(*presses))
            self.games.append(await _play_out(self._children, urls, path, is_long=False))

    def audit(self) -> None:
        """Its wins and its progress equal a tally of its logs, which verify."""
        wins, found = Counter[str](), Counter[str]()
        for game in self.games:
            events = game.audit(self._parent.url)
            names = [player["name"] for player in self._parent.get(f"/m/{game.code}/log.json").json()["players"]]
            wins.update(names[seat] for seat in events[-1]["winners"])
            right = {(event["seat"], event["flip"]) for event in events if event.get("verdict") == "right"}
            found.update(names[seat] for seat, _ in right)
        assert wins
        assert Counter({member["name"]: member["wins"] for member in self._members()}) == wins
        progress = self._parent.get(f"{self._path}progress.csv").content.decode("utf-8-sig")
        for row in csv.DictReader(progress.splitlines()):
            found[row["name"]] -= int(row["pairs_found"])
        assert set(found.values()) == {0}, found

    def _members(self) -> list[dict[str, Any]]:
        everybody = self._parent.get(self._path, headers=AS_JSON).json()["members"]
        return [member for member in everybody if member["role"] == "child"]
