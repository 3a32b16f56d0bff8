"""All that the hosts and rooms of one process know of the world. A test hands them another, on a virtual clock."""

import secrets
import time
from collections.abc import Callable
from random import Random, SystemRandom
from typing import NamedTuple, Self, TypeAlias

from channels.layers import get_channel_layer

from games.live.bus import Bus
from games.live.store import Store

# Seconds, in step with the event loop's timers.
Clock: TypeAlias = Callable[[], float]


class Workplace(NamedTuple):
    # Names this process on the leases that it holds.
    token: str
    bus: Bus
    store: Store
    clock: Clock
    random: Random

    @classmethod
    def real(cls) -> Self:
        return cls(secrets.token_hex(16), Bus(get_channel_layer()), Store.real(), time.monotonic, SystemRandom())
