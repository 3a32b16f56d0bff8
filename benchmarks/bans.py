"""How soon a banned player's sockets close, in the moderator's process and in another. Exits 1 past 2 s."""

import asyncio
import sys
import tempfile
import time
from statistics import median

from tests.support.clients import Person, Socket
from tests.support.moderators import Moderator
from tests.support.programs import Postgres, Redis
from tests.support.servers import Server

BANS = 20
TARGET_MS = 2000


async def ban_one(moderator: Moderator, near: Server, far: Server, name: str) -> list[float]:
    """From sending the form to each socket's close."""
    player = Person(far.url, name)
    code = player.open_table()
    address = moderator.find("player", name) + "ban/"

    async def closed_after_ms(socket: Socket) -> float:
        await socket.closed()
        return (time.perf_counter() - started) * 1000

    async with player.socket(code, at=near.url) as here, player.socket(code) as there:
        await here.expect("room")
        await there.expect("room")
        started = time.perf_counter()
        banning = asyncio.to_thread(moderator.post, address, hours=1, reason="Measuring")
        *times_ms, _ = await asyncio.gather(closed_after_ms(here), closed_after_ms(there), banning)
    return times_ms


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Server(folder, **variables) as near, Server(folder, **variables) as far:
            moderator = Moderator(near)
            bans = [asyncio.run(ban_one(moderator, near, far, f"Player {number}")) for number in range(BANS)]
    for where, times_ms in zip(("The moderator's process", "Another process"), zip(*bans, strict=True), strict=True):
        print(f"{where}: median {median(times_ms):.0f} ms, slowest {max(times_ms):.0f} ms, of {BANS} bans")
    return int(max(map(max, bans)) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
