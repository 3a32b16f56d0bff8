"""What is sent over real sockets while watchers arrive at a table with the largest deck, ten a second.

python -m benchmarks.watchers
It counts until the player has been told of them all. Exits 1 if that takes 100 kB.
"""

import asyncio
import json
import sys
import tempfile
from contextlib import AsyncExitStack
from typing import Any

from tests.support.clients import Person
from tests.support.servers import Server
from tests.support.waiting import eventually

TARGET_KB, ARRIVE_EVERY_S = 100, 0.1
MAKE_DECK = """
from tests.support.lists import largest_groups
from tests.support.matches import guest
print(guest().decks.create(title="Largest", groups=largest_groups()).key)
"""


class Client:
    def __init__(self, socket: Any) -> None:
        self.bytes = 0
        self.room: dict[str, Any] = {}
        self.reading = asyncio.create_task(self._read(socket))

    async def _read(self, socket: Any) -> None:
        async for text in socket:
            self.bytes += len(text.encode())
            if (message := json.loads(text))["type"] == "room":
                self.room = message
            elif message["type"] == "ping":
                await socket.send(json.dumps({"type": "pong", "n": message["n"]}))


async def kilobytes(url: str, deck: str, watchers: int, *, as_pages: bool) -> tuple[float, float]:
    """To the player, and to everybody."""
    person = Person(url)
    code = person.open_table(preset="one_pile", deck=deck)
    async with AsyncExitStack() as stack:
        query = "?deck=" if as_pages else ""
        clients = [player := Client(await stack.enter_async_context(person.connect(code, query=query)))]
        await eventually(lambda: player.room)
        player.bytes, query = 0, query and query + player.room["deck_id"]
        for _ in range(watchers):
            clients.append(Client(await stack.enter_async_context(Person(url).connect(code, query=query))))
            await asyncio.sleep(ARRIVE_EVERY_S)
        await eventually(lambda: all(each.room.get("watchers") == watchers for each in clients))
        return player.bytes / 1000, sum(each.bytes for each in clients) / 1000


def main() -> int:
    most_kb = 0.0
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        deck = server.shell(MAKE_DECK)
        for name, as_pages in [("A deck in every room", False), ("As pages ask", True)]:
            for watchers in (30, 60):
                own_kb, all_kb = asyncio.run(kilobytes(server.url, deck, watchers, as_pages=as_pages))
                print(f"{name:22}{watchers} watchers: {own_kb:7.1f} kB to the player, {all_kb:9.1f} kB in all")
                most_kb = max(most_kb, own_kb)
    return int(most_kb >= TARGET_KB)


if __name__ == "__main__":
    sys.exit(main())
