"""All that the hosts and rooms of one process know of the world. A test hands them another, on a virtual clock."""

import secrets
import time
from random import Random, SystemRandom
from typing import NamedTuple, Self

from channels.layers import get_channel_layer

from games.live.bus import Bus
from games.live.lanes import Lanes
from games.live.pulse import Clock, Pulse


class Workplace(NamedTuple):
    # Names this process on the leases that it holds.
    token: str
    bus: Bus
    lanes: Lanes
    clock: Clock
    pulse: Pulse
    random: Random

    @classmethod
    def real(cls) -> Self:
        bus, clock = Bus(get_channel_layer()), time.monotonic
        return cls(secrets.token_hex(16), bus, Lanes.real(), clock, Pulse(clock), SystemRandom())
