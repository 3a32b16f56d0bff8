import asyncio
import time


def until(condition, what="the condition", timeout=40):
    """Poll until `condition()` is truthy, and return it."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


async def eventually(condition, what="the condition", timeout=40):
    """The same, leaving the event loop free to answer pings."""
    deadline = time.monotonic() + timeout
    while not (value := await asyncio.to_thread(condition)):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.05)
    return value
