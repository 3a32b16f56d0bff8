"""The requests that a whole class makes in the same second take turns.

Django gives each request a thread. A hundred at once fight over the interpreter, at three times the cost in CPU.
"""

import asyncio
import re
from contextlib import suppress
from typing import Any

CROWDED = re.compile(r"/(c/\w{8}/(join/)?|m/\w{8}/(result/)?)")
AT_ONCE = 2
# After that a request goes ahead anyway, so that two which hang hold up nobody for long.
LONGEST_WAIT_S = 10


class Queueing:
    def __init__(self, application: Any) -> None:
        self._application, self._turns = application, asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        has_turn = False
        if CROWDED.fullmatch(scope["path"]):
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT_S):
                    has_turn = await self._turns.acquire()
        try:
            await self._application(scope, receive, send)
        finally:
            if has_turn:
                self._turns.release()
