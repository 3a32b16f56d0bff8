"""The ways in which the channel layers are known to lose messages."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer

from games.live.bus import Bus
from games.live.presence import Presence, Report
from tests.support.waiting import eventually


@pytest.fixture
async def near_and_far(redis):
    """Two processes' buses, and what a listener to the group "g" has heard on each."""
    async with AsyncExitStack() as stack:
        buses, heard = [], ([], [])
        for messages in heard:
            layer = RedisPubSubChannelLayer(hosts=[redis.url], prefix=f"test{id(heard)}")
            buses.append(bus := Bus(layer))
            stack.push_async_callback(layer.flush)
            stack.push_async_callback(bus.close)

            async def keep(message, messages=messages):
                messages.append(message)

            await bus.listen("g", keep)
            await bus.check()
        yield buses[0], *heard


async def test_a_burst_of_concurrent_sends_reaches_near_and_far_once_and_in_order(near_and_far):
    bus, near, far = near_and_far
    await asyncio.gather(*(bus.publish("g", {"type": "count", "n": n}) for n in range(500)))
    await eventually(lambda: len(far) == 500)
    await bus.check()
    assert [message["n"] for message in near] == [message["n"] for message in far] == list(range(500))


async def test_a_presence_report_survives_redis(near_and_far):
    bus, _, far = near_and_far
    await bus.publish("g", Report({7: 120}, watchers=2).message(bus.origin))
    await eventually(lambda: far)
    presence = Presence()
    presence.hear(far[0])
    assert (presence.allowances, presence.watchers) == ({7: 120}, 2)
