"""The event loop's way to the database: threads of its own, so that no page or sign-in can hold up a match."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from games.live import metrics
from games.rules.events import Event
from games.services.storage import store

P = ParamSpec("P")
T = TypeVar("T")

# A commit costs several times what an event in it does. A quiet process commits at once, and a busy one this often.
COMMIT_EVERY_S = 0.02


class Lane:
    """One thread with one connection, which stays open until it fails. Work is done in the order given.

    Work that sends a notice needs `database_sync_to_async` instead, which knows the way back to the event loop.
    """

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def attempt() -> T:
            try:
                return work(*args, **kwargs)
            except Error:
                connection.close()
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, attempt)


class Writer:
    """Stores the events of all this process's matches, as many to a commit as are waiting."""

    def __init__(self, token: str, lane: Lane) -> None:
        self._token = token
        self._lane = lane
        self._started = 0.0
        self._waiting: list[tuple[store.Append, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def append(self, match_id: int, events: Sequence[Event]) -> "asyncio.Future[bool]":
        """Resolves after the commit; to False if the match is no longer ours."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((store.Append(match_id, events), stored))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        return stored

    async def _flush(self) -> None:
        while self._waiting:
            if (wait_s := self._started + COMMIT_EVERY_S - time.monotonic()) > 0:
                await asyncio.sleep(wait_s)
            batch, self._waiting, self._started = self._waiting, [], time.monotonic()
            outcomes = await self._lane.run(store.append_all, self._token, [append for append, _ in batch])
            metrics.COMMIT_SECONDS.observe(time.monotonic() - self._started)
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome)
        self._flushing = None
