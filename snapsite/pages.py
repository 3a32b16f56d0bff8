"""Django's handler, with each page made in one go on one thread.

As it comes, it crosses between the event loop and a new thread some thirty times for a page, and connects to SQLite
anew. That costs more than most of our pages do, and every crossing is time that the tables wait.

A WSGI adapter has one pool of threads. A large one makes the tables wait, and slow uploads can fill a small one.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connections
from django.http import HttpResponseBase
from django.urls import set_script_prefix

# What a whole class asks for in the same second takes turns: a hundred threads would only fight over the interpreter.
# So does what open pages keep asking for, to save each a thread and a connection.
CROWDED = re.compile(r"/(c/[\w-]{8,}/(join/|screen/)?|m/[\w-]{8,}/(result/)?|i18n/catalog\.js|rivals/kept/)")
AT_ONCE = 2
# After that a request gets a thread of its own, so that two which hang hold up nobody for long.
# deploy/nginx.conf has to wait longer than this for these pages.
LONGEST_WAIT_S = 10


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._turns, self._lasting_threads = asyncio.Semaphore(AT_ONCE), ThreadPoolExecutor(AT_ONCE, "snap-pages")

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            await self.send_response(await self._make(scope, body), send)

    async def _make(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        if CROWDED.fullmatch(scope["path"]) and await self._get_turn():
            try:
                return await self._respond_on(self._lasting_threads, scope, body)
            finally:
                self._turns.release()
        own_thread = ThreadPoolExecutor(1, "snap-page")
        try:
            return await self._respond_on(own_thread, scope, body)
        finally:
            own_thread.submit(connections.close_all)
            own_thread.shutdown(wait=False)

    async def _get_turn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT_S):
                return await self._turns.acquire()
        return False

    async def _respond_on(
        self, threads: ThreadPoolExecutor, scope: dict[str, Any], body: IO[bytes]
    ) -> HttpResponseBase:
        # Through asgiref, so that a notice finds its way back to the event loop.
        return await sync_to_async(self._respond, thread_sensitive=False, executor=threads)(scope, body)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        # No page is streamed, so it is whole by now. This gives PostgreSQL's connection back.
        response.close()
        return response
