"""This process's one connection to the channel layer.

A listener in the same process is called directly, which spares a copy of every frame and a task for every socket.
Listeners cannot tell: they hear the same messages, in the same order, from near and far.

Redis costs by the message. So a sender that knows which processes need to hear names them, and all that is waiting to
go to one process travels as one parcel.

Invariant: a listener never waits for anything slow, least of all the database. Calls are timed as they come through.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any, TypeAlias

from channels.layers import InMemoryChannelLayer

from games.live.bus_messages import BusMessage, process_group, unpack
from games.live.link import Link, Request
from games.services.common.notices import pack

logger = logging.getLogger(__name__)

Listener: TypeAlias = Callable[[BusMessage], Awaitable[None]]
# The origins of the other processes that need to hear. None is any that listens.
Audience: TypeAlias = Collection[str] | None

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
        # By origin: the messages of a parcel that has not left yet, and its request.
        self._parcels: dict[str, tuple[list[Any], asyncio.Future[None]]] = {}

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

    async def publish(self, group: str, message: BusMessage, *, to: Audience = None) -> None:
        """To the listeners here and there. The far ones go first, so that nobody here sees what could not be sent."""
        for request in self._send_far(group, message, to):
            await self._carried_out(request)
        await self._deliver(group, message)

    async def post(self, group: str, message: BusMessage, *, to: Audience = None) -> None:
        """The same for whoever must not wait for Redis. If it is lost, the next `check` fails."""
        self._send_far(group, message, to)
        await self._deliver(group, message)

    async def send(self, group: str, message: BusMessage) -> None:
        """Post to a group that has one listener at most. If it is in this process, no other needs to hear."""
        await self.post(group, message, to=() if self.is_heard_here(group) else None)

    async def check(self) -> None:
        """Raise unless a message comes all the way back. Restarted, Redis takes sends before it delivers again."""
        if not self.has_other_processes:
            return
        self._echo.clear()
        try:
            async with asyncio.timeout(ECHO_TIMEOUT_S):
                await self._ask(lambda _: self._layer.group_send(process_group(self.origin), {"type": "echo"}))
                await self._echo.wait()
        except TimeoutError as error:
            raise BusDown("no message comes back") from error

    def reconnect(self) -> Link:
        if self._link:
            self._link.fail(ConnectionError("it was given up"))
        self._link = Link(self._layer, self._hear, self._link)
        self._parcels.clear()
        for group in (process_group(self.origin), *self._listeners):
            self._link.request(partial(self._layer.group_add, group))
        return self._link

    async def close(self) -> None:
        if self._link:
            await self._link.close()

    def _linked(self) -> Link:
        return self._link or self.reconnect()

    def _send_far(self, group: str, message: BusMessage, to: Audience) -> "list[asyncio.Future[None]]":
        if to is not None:
            return [self._add_to_parcel(origin, group, message) for origin in to if origin != self.origin]
        if not self.has_other_processes:
            return []
        # What comes after this must not overtake it.
        self._parcels.clear()
        return [self._linked().request(lambda _: self._layer.group_send(group, pack(group, message, self.origin)))]

    def _add_to_parcel(self, origin: str, group: str, message: BusMessage) -> "asyncio.Future[None]":
        async def send(_: str) -> None:
            if self._parcels.get(origin) is parcel:
                del self._parcels[origin]
            await self._layer.group_send(process_group(origin), {"type": "parcel", "messages": messages})

        link = self._linked()
        messages, request = parcel = self._parcels.get(origin) or ([], link.request(send))
        self._parcels[origin] = parcel
        messages.append(pack(group, message, self.origin))
        return request

    async def _ask(self, request: Request) -> None:
        await self._carried_out(self._linked().request(request))

    async def _carried_out(self, request: "asyncio.Future[None]") -> None:
        link = self._linked()
        # Others may be waiting for the same parcel.
        await asyncio.shield(request)
        if link.failure:
            raise BusDown(f"{type(link.failure).__name__}: {link.failure}") from link.failure

    async def _hear(self, packed: Any) -> None:
        if packed["type"] == "echo":
            self._echo.set()
        elif packed["type"] == "parcel":
            for each in packed["messages"]:
                await self._hear(each)
        elif packed["origin"] != self.origin:
            await self._deliver(packed["group"], unpack(packed))

    async def _deliver(self, group: str, message: BusMessage) -> None:
        for listener in self._listeners.get(group, ()):
            try:
                await listener(message)
            except Exception:
                logger.exception("a listener to %s failed", group)
