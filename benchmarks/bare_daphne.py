"""The baseline of `benchmarks.load`: Daphne alone, with no Django, rules or storage.

Each message that is not a pong makes it send one ready-made frame to the four sockets of that path.
"""

import asyncio
import os
from collections import defaultdict
from typing import Any

FRAME = {"type": "websocket.send", "text": '{"type":"frame"}'.ljust(int(os.environ.get("FRAME_BYTES", 0)))}
PING = {"type": "websocket.send", "text": '{"type":"ping","n":123456789,"rtt_ms":1,"too_far":false}'}
PING_EVERY_S = 2

tables: defaultdict[str, list[Any]] = defaultdict(list)
pingers: dict[str, "asyncio.Task[None]"] = {}


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    table = tables[scope["path"]]
    table.append(send)
    if scope["path"] not in pingers:
        pingers[scope["path"]] = asyncio.create_task(ping(table))
    while (message := await receive())["type"] == "websocket.receive":
        if '"pong"' not in message["text"]:
            for each in table:
                await each(FRAME)
    table.remove(send)


async def ping(table: list[Any]) -> None:
    while table:
        await asyncio.sleep(PING_EVERY_S)
        for each in table:
            await each(PING)
