"""The sockets. Each finds out who is calling, and hands them to a match's room or to their class or club."""

from contextlib import AsyncExitStack, suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils import translation

from games.live.classes import Classes
from games.live.clubs import Clubs
from games.live.sockets import incoming, wire
from games.live.sockets.connection import Connection
from games.live.sockets.registry import Registry
from games.live.sockets.room import Room
from games.live.sockets.wire import Close
from games.live.supervisor import OUTAGES, Supervisor
from games.models import Classroom, ClubMember, Match, Member
from games.services.classes import access as class_access
from games.services.clubs import access as club_access
from games.services.clubs import lessons_roll
from games.services.clubs.lessons_roll import TAP_KEY, Reach, Tap
from games.services.common import limits, notify
from games.services.common.refusals import Refused
from games.services.matches import access

CLOSE_CODES: dict[int, Close] = {HTTPStatus.NOT_FOUND: Close.NOT_FOUND, HTTPStatus.TOO_MANY_REQUESTS: Close.TOO_MANY}


class _Consumer(AsyncWebsocketConsumer):
    connection: Connection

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
        # Not by Channels' middleware, which would look at the session again with every frame that is sent.
        session = SessionStore(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        person: Any = await get_user(scope | {"session": session})
        if person.pk and TAP_KEY in session:
            code = scope["url_route"]["kwargs"].get("code", "")
            reach, _lesson = await database_sync_to_async(lessons_roll.reach)(Tap(*session[TAP_KEY]), code)
            person = AnonymousUser() if reach == Reach.SPENT else person
        query = dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))
        self.connection = connection = Connection(
            self.base_send,
            person,
            supervisor.workplace,
            session=notify.session_digest(session.session_key or ""),
            address=scope["client"][0],
            language=_language_of(scope),
            is_screen="screen" in query,
            kept_deck=query.get("deck"),
        )
        try:
            if not await self._visit(scope["url_route"]["kwargs"]["code"], scope):
                await connection.close(Close.TOO_MANY, "slow_down")
        except Refused as refusal:
            await connection.send(wire.encode({"type": "error", "code": refusal.code, "message": refusal.message}))
            await connection.close(CLOSE_CODES.get(refusal.status, Close.FORBIDDEN))

    async def _visit(self, code: str, scope: Any) -> bool:
        """Says whether there was space."""
        raise NotImplementedError


class MatchConsumer(_Consumer):
    room: Room | None = None

    async def _visit(self, code: str, scope: Any) -> bool:
        rooms: Registry = scope["supervisor"].rooms
        match = await self._admit(code)
        if has_space := rooms.has_space(match, self.connection):
            self.room = await self._cleanup.enter_async_context(rooms.visit(match, self.connection))
        return has_space

    @database_sync_to_async
    def _admit(self, code: str) -> Match:
        connection = self.connection
        with translation.override(connection.language):
            # A school's classes all come to their tables at once, from one address.
            in_class = connection.person.pk and Member.objects.filter(player=connection.person.pk).exists()
            limits.spend("class_socket" if in_class else "socket", connection.address)
            access.require_not_banned(connection.person)
            return access.open_match(code, connection.person, connection.address)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room and not self.connection.closed:
            await incoming.receive(self.room, self.connection, text_data or bytes_data or "")


class _Listener(_Consumer):
    """It takes nothing but pongs."""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if hasattr(self, "connection") and not self.connection.closed:
            await incoming.receive_in_class(self.connection, text_data or bytes_data or "")


class ClassConsumer(_Listener):
    """For a member. It says where they should be."""

    async def _visit(self, code: str, scope: Any) -> bool:
        classes: Classes = scope["classes"]
        classroom = await self._admit(code)
        if has_space := classes.has_space(classroom, self.connection):
            await self._cleanup.enter_async_context(classes.visit(classroom, self.connection))
        return has_space

    @database_sync_to_async
    def _admit(self, code: str) -> Classroom:
        connection = self.connection
        with translation.override(connection.language):
            limits.spend("class_socket", connection.address)
            access.require_not_banned(connection.person)
            classroom = class_access.open_class(code, connection.person, connection.address)
            class_access.require_member(classroom, connection.person)
            return classroom


class ClubConsumer(_Listener):
    """For its people. It says who is here, and what is being played."""

    async def _visit(self, code: str, scope: Any) -> bool:
        clubs: Clubs = scope["clubs"]
        me = await self._admit(code)
        if has_space := clubs.has_space(me):
            await self._cleanup.enter_async_context(clubs.visit(me, self.connection))
        return has_space

    @database_sync_to_async
    def _admit(self, key: str) -> ClubMember:
        with translation.override(self.connection.language):
            limits.spend("class_socket", self.connection.address)
            return club_access.open_club(key, self.connection.person, self.connection.address)


def _language_of(scope: dict[str, Any]) -> str:
    """The language that a page would get with the same cookies and headers."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META["HTTP_ACCEPT_LANGUAGE"] = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)
