"""Acts on the site's settings soon after they are saved, and at each start. `prune` does the same once a day."""

from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from games.live.lanes import Lanes
from games.services.common import site
from games.services.retention import pruning
from snapsite.logs import Formatter

# By then no process goes by the old settings, so none lets in another typed name.
SETTLED_AFTER = timedelta(seconds=2 * site.FRESH_FOR_S)


class Follower:
    def __init__(self, lanes: Lanes) -> None:
        self._read = lanes.read
        self._followed: datetime | None = None

    async def follow_if_changed(self) -> None:
        chosen = await self._read(site.current)
        changed_at, Formatter.zone = chosen.changed_at, site.time_zone(chosen)
        if changed_at and changed_at != self._followed and abs(timezone.now() - changed_at) > SETTLED_AFTER:
            await database_sync_to_async(pruning.follow_settings, thread_sensitive=False)()
            self._followed = changed_at
