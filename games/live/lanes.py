"""The event loop's way to the database: threads of its own, so that no page or sign-in can hold up a match."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, ParamSpec, Protocol, Self, TypeVar

from channels.db import database_sync_to_async
from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")


class Lane(Protocol):
    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Do some work on the database, after all that this lane was given before."""


class OwnThread:
    """A lane with one connection, which stays open until it fails."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def attempt() -> T:
            try:
                return work(*args, **kwargs)
            except Error:
                connection.close()
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, attempt)


async def _shared_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return await database_sync_to_async(work)(*args, **kwargs)


class Lanes(NamedTuple):
    read: Lane
    # Leases and events go down one lane, so that this process's transactions cannot deadlock each other.
    write: Lane
    upkeep: Lane
    # For work that sends a notice: only this lane knows the way back to the event loop.
    change: Lane

    @classmethod
    def real(cls) -> Self:
        return cls(OwnThread("snap-reads"), OwnThread("snap-writes"), OwnThread("snap-upkeep"), _shared_thread)
