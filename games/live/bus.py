"""This process's one connection to the channel layer.

A listener in the same process is called directly, which spares a copy of every frame and a task for every socket.
Listeners cannot tell: they hear the same messages, in the same order, from near and far.

Invariant: a listener never waits for anything slow, least of all the database. Calls are timed as they come through.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias

from channels.layers import InMemoryChannelLayer

from games.live.bus_messages import BusMessage, pack, unpack
from games.live.link import Link, Request

logger = logging.getLogger(__name__)

Listener: TypeAlias = Callable[[BusMessage], Awaitable[None]]

ECHO_TIMEOUT_S = 1.5


class BusDown(Exception):
    """The channel layer has failed, and messages may have been lost."""


class Bus:
    def __init__(self, layer: Any) -> None:
        self.origin = secrets.token_hex(8)
        self._layer = layer
        self.has_other_processes = not isinstance(layer, InMemoryChannelLayer)
        self._listeners: dict[str, tuple[Listener, ...]] = {}
        self._link: Link | None = None
        self._echo = asyncio.Event()

    async def listen(self, group: str, listener: Listener) -> None:
        self._listeners[group] = (*self._listeners.get(group, ()), listener)
        await self._ask(partial(self._layer.group_add, group))

    def stop_listening(self, group: str, listener: Listener) -> None:
        if others := tuple(other for other in self._listeners.get(group, ()) if other != listener):
            self._listeners[group] = others
        elif self._listeners.pop(group, None):
            self._linked().request(partial(self._layer.group_discard, group))

    def is_heard_here(self, group: str) -> bool:
        return group in self._listeners

    async def publish(self, group: str, message: BusMessage, *, far: bool = True) -> None:
        """To every listener. The far ones go first, so that nobody here sees what could not be sent there."""
        if far and self.has_other_processes:
            await self._ask(self._sending(group, message))
        await self._deliver(group, message)

    async def post(self, group: str, message: BusMessage, *, far: bool = True) -> None:
        """The same for whoever must not wait for Redis. If it is lost, the next `check` fails."""
        if far and self.has_other_processes:
            self._linked().request(self._sending(group, message))
        await self._deliver(group, message)

    async def send(self, group: str, message: BusMessage) -> None:
        """Post to a group that has one listener at most. If it is in this process, no other needs to hear."""
        await self.post(group, message, far=not self.is_heard_here(group))

    async def check(self) -> None:
        """Raise unless a message comes all the way back. Restarted, Redis takes sends before it delivers again."""
        if not self.has_other_processes:
            return
        self._echo.clear()
        try:
            async with asyncio.timeout(ECHO_TIMEOUT_S):
                await self._ask(lambda channel: self._layer.send(channel, {"type": "echo"}))
                await self._echo.wait()
        except TimeoutError as error:
            raise BusDown("no message comes back") from error

    def reconnect(self) -> Link:
        if self._link:
            self._link.fail(ConnectionError("it was given up"))
        self._link = Link(self._layer, self._hear, self._link)
        for group in self._listeners:
            self._link.request(partial(self._layer.group_add, group))
        return self._link

    async def close(self) -> None:
        if self._link:
            await self._link.close()

    def _linked(self) -> Link:
        return self._link or self.reconnect()

    def _sending(self, group: str, message: BusMessage) -> Request:
        return lambda _: self._layer.group_send(group, pack(group, message, self.origin))

    async def _ask(self, request: Request) -> None:
        link = self._linked()
        await link.request(request)
        if link.failure:
            raise BusDown(f"{type(link.failure).__name__}: {link.failure}") from link.failure

    async def _hear(self, packed: Any) -> None:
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
