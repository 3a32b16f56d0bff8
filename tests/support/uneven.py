"""Networks that hiccup, for the virtual clock and for real sockets alike."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager, suppress
from random import Random


class Way:
    """One direction of a link. Whatever holds up a packet holds up all that are behind it."""

    def __init__(self, extra_ms=lambda now_ms: 0, usual_ms=15):
        self._extra_ms, self._usual_ms, self._last_ms = extra_ms, usual_ms, 0

    def arrival_ms(self, now_ms, message=None):
        self._last_ms = max(self._last_ms, now_ms + self._usual_ms + self._extra_ms(now_ms))
        return self._last_ms


def spikes(seed):
    random = Random(seed)
    return Way(lambda _: random.randint(100, 300) if random.random() < 1 / 8 else 0)


def freezes(for_ms, every_ms):
    """All links that are made alike freeze at the same moments."""
    return Way(lambda now_ms: max(0, for_ms - now_ms % every_ms))


# Each gives the way down and the way up, from a seed.
LINKS = {
    "steady": lambda _: (Way(), Way()),
    "spikes both ways": lambda seed: (spikes(2 * seed), spikes(2 * seed + 1)),
    "spikes down": lambda seed: (spikes(seed), Way()),
    "spikes up": lambda seed: (Way(), spikes(seed)),
    "a freeze of 1 s every 7 s": lambda _: (freezes(1000, 7001), freezes(1000, 7001)),
    "a stutter of 300 ms every 1.3 s": lambda _: (freezes(300, 1301), freezes(300, 1301)),
}


@asynccontextmanager
async def relay(port, link):
    """Gives the address of a relay to that port on loopback. Each connection gets a link of this kind."""
    seeds = itertools.count()

    async def carry(reader, writer, way):
        loop, packets = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while packet := await packets.get():
                await asyncio.sleep(packet[0] / 1000 - time.monotonic())
                writer.write(packet[1])
            writer.close()

        delivering = loop.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                packets.put_nowait((way.arrival_ms(time.monotonic() * 1000), data))
        packets.put_nowait(None)
        await delivering

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        down, up = link(next(seeds))
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(far_reader, near_writer, down), carry(near_reader, far_writer, up))

    server = await asyncio.start_server(connect, "127.0.0.1", 0)
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
