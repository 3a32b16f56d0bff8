"""One attempt at a connection to the channel layer. After any failure it is thrown away whole, subscriptions and all:
a connection that has gone deaf reports nothing, and nothing short of a new one cures it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context
from typing import Any, TypeAlias

logger = logging.getLogger(__name__)

# Given this link's channel.
Request: TypeAlias = Callable[[str], Awaitable[None]]


class Link:
    def __init__(self, layer: Any, hear: Callable[[Any], Awaitable[None]], earlier: "Link | None") -> None:
        self.failure: Exception | None = None
        self._layer, self._hear = layer, hear
        self._outbox: asyncio.Queue[tuple[Request, asyncio.Future[None]]] = asyncio.Queue()
        self._waiting: set[asyncio.Future[None]] = set()
        self._pump: asyncio.Task[None] | None = earlier._pump if earlier else None
        self._sender = asyncio.create_task(self._send_for_ever(afresh=earlier is not None), context=Context())

    def request(self, request: Request) -> "asyncio.Future[None]":
        """Requests are carried out in order. The future is done once this one has been, or the link has failed."""
        done = asyncio.get_running_loop().create_future()
        if self.failure:
            done.set_result(None)
        else:
            self._waiting.add(done)
            self._outbox.put_nowait((request, done))
        return done

    def fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self._sender.cancel()
        for done in list(self._waiting):
            self._finish(done)

    async def close(self) -> None:
        self.fail(ConnectionError("the bus is closed"))
        if self._pump:
            self._pump.cancel()
            await asyncio.wait([self._pump], timeout=1)

    def _finish(self, done: "asyncio.Future[None]") -> None:
        self._waiting.discard(done)
        if not done.done():
            done.set_result(None)

    async def _send_for_ever(self, *, afresh: bool) -> None:
        try:
            if afresh:
                # This closes the layer's connections. It comes first, or the old pump would use one to take its leave.
                await self._layer.flush()
            if self._pump:
                self._pump.cancel()
            channel = await self._layer.new_channel()
            self._pump = asyncio.create_task(self._receive_for_ever(channel))
            while not self.failure:
                request, done = await self._outbox.get()
                await request(channel)
                self._finish(done)
        except Exception as error:
            self.fail(error)

    async def _receive_for_ever(self, channel: str) -> None:
        while not self.failure:
            try:
                await self._hear(await self._layer.receive(channel))
            except Exception as error:
                logger.warning("dropped a message that is not one of ours: %s", type(error).__name__)
                await asyncio.sleep(0)
