"""Stores the events of all this process's matches, as many to a commit as are waiting."""

import asyncio
from collections.abc import Sequence

from games.engine.events import BaseEvent
from games.live import metrics
from games.live.workplace import Workplace
from games.services.storage import store

# A commit costs several times what an event in it does. A quiet process commits at once, and a busy one this often.
COMMIT_EVERY_S = 0.02


class Writer:
    def __init__(self, workplace: Workplace) -> None:
        self._token, self._write, self._clock = workplace.token, workplace.lanes.write, workplace.clock
        self._started_s = 0.0
        self._waiting: list[tuple[store.Append, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def append(self, match_id: int, events: Sequence[BaseEvent]) -> "asyncio.Future[bool]":
        """Resolves after the commit; to False if the match is no longer ours."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((store.Append(match_id, events), stored))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        return stored

    async def _flush(self) -> None:
        while self._waiting:
            if (wait_s := self._started_s + COMMIT_EVERY_S - self._clock()) > 0:
                await asyncio.sleep(wait_s)
            # By id, the order in which everybody locks matches.
            batch = sorted(self._waiting, key=lambda waiting: waiting[0].match_id)
            self._waiting, self._started_s = [], self._clock()
            try:
                outcomes = await self._write(store.append_all, self._token, [append for append, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            metrics.COMMIT_SECONDS.observe(self._clock() - self._started_s)
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome)
        self._flushing = None
