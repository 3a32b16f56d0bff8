"""This process's one connection to the channel layer.

A listener in the same process is called directly, which spares a copy of every frame and a task for every socket.
Listeners cannot tell: they hear the same messages, in the same order, from near and far.

Invariant: a listener never waits for anything slow, least of all the database. Calls are timed as they come through.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias

from channels.layers import InMemoryChannelLayer
from redis import RedisError

from games.live.bus_messages import BusMessage, pack, unpack

logger = logging.getLogger(__name__)

Listener: TypeAlias = Callable[[BusMessage], Awaitable[None]]

LAYER_ERRORS = (RedisError, OSError)
ECHO_TIMEOUT_S = 1.5


class Bus:
    def __init__(self, layer: Any) -> None:
        self.origin = secrets.token_hex(8)
        self._layer = layer
        self._has_other_processes = not isinstance(layer, InMemoryChannelLayer)
        self._listeners: dict[str, tuple[Listener, ...]] = {}
        self._channel = ""
        self._subscribing = asyncio.Lock()
        self._echo = asyncio.Event()
        self._pump: asyncio.Task[None] | None = None

    async def listen(self, group: str, listener: Listener) -> None:
        async with self._subscribing:
            if group not in self._listeners:
                await self._layer.group_add(group, await self._own_channel())
            self._listeners[group] = (*self._listeners.get(group, ()), listener)

    async def stop_listening(self, group: str, listener: Listener) -> None:
        async with self._subscribing:
            if others := tuple(other for other in self._listeners.get(group, ()) if other != listener):
                self._listeners[group] = others
            elif self._listeners.pop(group, None):
                with suppress(*LAYER_ERRORS):
                    await self._layer.group_discard(group, self._channel)

    async def publish(self, group: str, message: BusMessage) -> None:
        """To every listener. The far ones go first, so that nobody here sees what could not be sent there."""
        if self._has_other_processes:
            await self._layer.group_send(group, pack(group, message, self.origin))
        await self._deliver(group, message)

    async def send(self, group: str, message: BusMessage) -> None:
        """To a group that has one listener at most. If it is in this process, no other needs to hear."""
        if group in self._listeners:
            await self._deliver(group, message)
        else:
            await self.publish(group, message)

    async def check(self) -> None:
        """Raise unless a message comes all the way back. Restarted, Redis takes sends before it delivers again."""
        if self._has_other_processes:
            self._echo.clear()
            async with asyncio.timeout(ECHO_TIMEOUT_S):
                await self._layer.send(await self._own_channel(), {"type": "echo"})
                await self._echo.wait()

    async def close(self) -> None:
        if self._pump:
            self._pump.cancel()
            await asyncio.wait([self._pump], timeout=1)

    async def _own_channel(self) -> str:
        if not self._channel:
            self._channel = await self._layer.new_channel()
            self._pump = asyncio.create_task(self._receive_for_ever())
        return self._channel

    async def _receive_for_ever(self) -> None:
        while True:
            packed = await self._layer.receive(self._channel)
            if packed["type"] == "echo":
                self._echo.set()
            elif packed.get("origin") != self.origin and (message := unpack(packed)):
                await self._deliver(packed["group"], message)

    async def _deliver(self, group: str, message: BusMessage) -> None:
        for listener in self._listeners.get(group, ()):
            try:
                await listener(message)
            except Exception:
                logger.exception("a listener to %s failed", group)
