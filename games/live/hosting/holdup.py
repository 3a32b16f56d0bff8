"""A match that cannot go on, in a process that can. It waits by itself, and a moderator can stop it."""

import asyncio
import itertools
from contextlib import suppress

from django.db import Error

from games.live.bus_messages import Holdup
from games.live.workplace import Workplace
from games.services.common.notices import Changed, match_group
from games.services.storage import store

# Where there is no telling whether the cause has gone, a new host tries after this many seconds.
RETRY_S = 30


async def wait_out(code: str, workplace: Workplace, unstored: store.Append | None, *, retry_s: int) -> None:
    """Returns when it is worth starting another host, or there is no more need of one."""
    # Not down the lane of the other matches' events, since what went wrong here may be slow too.
    token, write, group = workplace.token, workplace.lanes.upkeep, match_group(code)
    for waited_s in itertools.count(1):
        await workplace.bus.post(group, Holdup())
        await asyncio.sleep(1)
        # The sweep reports a database that is away.
        with suppress(Error):
            if await write(store.end_if_stopped, token, code):
                await workplace.bus.post(group, Changed())
                return
        if await write(store.would_take, token, unstored) if unstored else waited_s >= retry_s:
            return
