"""What the hosts and rooms of one process share."""

import asyncio
import secrets

from channels.layers import get_channel_layer

from games.live.bus import Bus
from games.live.database import Lane, Writer


class Workplace:
    def __init__(self) -> None:
        # Names this process on the leases that it holds.
        self.token = secrets.token_hex(16)
        self.bus = Bus(get_channel_layer())
        self.reads = Lane("snap-reads")
        # Leases and events go down one lane, so that this process's transactions cannot deadlock each other.
        self.writes = Lane("snap-writes")
        self.checkpoints = Lane("snap-checkpoints")
        self.writer = Writer(self.token, self.writes)
        self.rushing = asyncio.Lock()
