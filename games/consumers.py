"""The socket of a match. It finds out who is calling, and hands them to the match's room."""

from contextlib import AsyncExitStack, suppress
from http import HTTPStatus
from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils import translation

from games.live.sockets import incoming, wire
from games.live.sockets.connection import Connection
from games.live.sockets.room import Room
from games.live.sockets.wire import Close
from games.live.supervisor import OUTAGES, Supervisor
from games.models import Match
from games.services import limits, notify
from games.services.matches import access
from games.services.refusals import Refused

CLOSE_CODES: dict[int, Close] = {HTTPStatus.NOT_FOUND: Close.NOT_FOUND, HTTPStatus.TOO_MANY_REQUESTS: Close.TOO_MANY}


class MatchConsumer(AsyncWebsocketConsumer):
    connection: Connection
    room: Room | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' own loop, which would decide races.

        That one visits a thread shared with the database before every message, and skips the clean-up after an error.
        """
        self.scope, self.base_send = scope, send
        async with AsyncExitStack() as self._cleanup:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        supervisor: Supervisor = scope["supervisor"]
        # Accepted even to be refused: a browser is not told why a handshake failed.
        await self.accept()
        try:
            # In an outage, each attempt would hold the thread that all new sockets share until it timed out.
            if supervisor.available:
                return await self._enter(scope, supervisor)
        except OUTAGES:
            pass
        return await self.close(int(Close.UNAVAILABLE))

    async def _enter(self, scope: Any, supervisor: Supervisor) -> None:
        rooms = supervisor.rooms
        person: Any = await get_user(scope)
        self.connection = connection = Connection(
            self.base_send,
            person,
            supervisor.workplace,
            session=notify.session_digest(scope["session"].session_key or ""),
            address=scope["client"][0],
            language=_language_of(scope),
        )
        try:
            match = await self._admit(scope["url_route"]["kwargs"]["code"])
            if rooms.has_space(match, connection):
                self.room = await self._cleanup.enter_async_context(rooms.visit(match, connection))
            else:
                await connection.close(Close.TOO_MANY, "slow_down")
        except Refused as refusal:
            await connection.send(wire.encode({"type": "error", "code": refusal.code, "message": refusal.message}))
            await connection.close(CLOSE_CODES.get(refusal.status, Close.FORBIDDEN))

    @database_sync_to_async
    def _admit(self, code: str) -> Match:
        connection = self.connection
        with translation.override(connection.language):
            limits.spend("socket", connection.address)
            access.require_not_banned(connection.person)
            return access.open_match(code, connection.person, connection.address)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room and not self.connection.closed:
            await incoming.receive(self.room, self.connection, text_data or bytes_data or "")


def _language_of(scope: dict[str, Any]) -> str:
    """The language that a page would get with the same cookies and headers."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META["HTTP_ACCEPT_LANGUAGE"] = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)
