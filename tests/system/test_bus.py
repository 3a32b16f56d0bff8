"""The ways in which the channel layers are known to lose messages."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer

from games.live.bus import Bus
from games.live.bus_messages import Countdown, RollCall
from tests.support.waiting import eventually


@pytest.fixture
async def two_buses(redis):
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
        yield buses, heard


@pytest.fixture
def near_and_far(two_buses):
    buses, heard = two_buses
    return buses[0], *heard


async def test_a_burst_of_concurrent_sends_reaches_near_and_far_once_and_in_order(near_and_far):
    bus, near, far = near_and_far
    await asyncio.gather(*(bus.publish("g", Countdown(n)) for n in range(500)))
    await eventually(lambda: len(far) == 500)
    await bus.check()
    assert [message.ms for message in near] == [message.ms for message in far] == list(range(500))


@pytest.mark.parametrize("odd", [{"type": "fireworks", "group": "g"}, {"type": "changed"}, {}, [], {"type": "frames"}])
async def test_what_is_not_understood_is_dropped_and_the_bus_goes_on(near_and_far, odd):
    bus, _, far = near_and_far
    await bus._layer.group_send("g", odd)
    await bus.publish("g", RollCall())
    await eventually(lambda: far)
    await bus.check()
    assert far == [RollCall()]


async def test_what_waits_for_one_process_goes_as_one_parcel_and_overtakes_nothing(two_buses, monkeypatch):
    (bus, other), (near, far) = two_buses
    sent, group_send = [], bus._layer.group_send
    monkeypatch.setattr(bus._layer, "group_send", lambda *what: sent.append(what) or group_send(*what), raising=False)
    await bus.post("g", RollCall(), to=[bus.origin, "a third"])
    for n in range(21):
        await bus.post("g", Countdown(n), to=None if n == 10 else [other.origin])
    await eventually(lambda: len(far) == 21)
    assert far == near[1:] == [Countdown(n) for n in range(21)]
    assert len(sent) == 4
