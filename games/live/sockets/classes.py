"""The sockets of the children who are waiting in classes.

However many there are, they cost one query twice a second. No notice is needed, so none can be lost.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from games.live.sockets import wire
from games.live.sockets.connection import Connection
from games.live.sockets.wire import Close
from games.live.workplace import Workplace
from games.models import Classroom
from games.services.classes import overview

MAX_SOCKETS_A_PLAYER = 8


class ClassSockets:
    def __init__(self, workplace: Workplace) -> None:
        self._read = workplace.lanes.read
        # By class: each socket, and what it was last told.
        self._told: dict[int, dict[Connection, str]] = {}
        self._revisions: dict[int, int] = {}

    @property
    def connections(self) -> list[Connection]:
        return [connection for sockets in self._told.values() for connection in sockets]

    def has_space(self, classroom: Classroom, connection: Connection) -> bool:
        others = self._told.get(classroom.pk, {})
        return sum(other.person.pk == connection.person.pk for other in others) < MAX_SOCKETS_A_PLAYER

    @asynccontextmanager
    async def visit(self, classroom: Classroom, connection: Connection) -> AsyncIterator[None]:
        """The next look tells the newcomer where they stand."""
        self._told.setdefault(classroom.pk, {})[connection] = ""
        try:
            yield
        finally:
            del self._told[classroom.pk][connection]
            if not self._told[classroom.pk]:
                del self._told[classroom.pk]

    async def look(self) -> None:
        if not self._told:
            return
        asked = {pk: dict(sockets) for pk, sockets in self._told.items()}
        known = {pk: self._revisions.get(pk) if all(sockets.values()) else None for pk, sockets in asked.items()}
        people = {pk: {each.person.pk for each in sockets} for pk, sockets in asked.items()}
        self._revisions, news = await self._read(_news, known, people)
        for pk, sockets in asked.items():
            for connection in sockets:
                if pk not in self._revisions:
                    await connection.close(Close.NOT_FOUND, "not_found")
                elif pk in news:
                    await self._tell(pk, connection, news[pk][connection.person.pk])

    async def ping(self) -> None:
        for connection in self.connections:
            await connection.ping()

    async def _tell(self, pk: int, connection: Connection, standing: dict[str, Any]) -> None:
        sockets, text = self._told.get(pk, {}), wire.encode({"type": "class", **standing})
        if not standing["you"]:
            await connection.close(Close.FORBIDDEN, "forbidden")
        elif sockets.get(connection, text) != text:
            sockets[connection] = text
            await connection.send(text)


def _news(
    known: dict[int, int | None], people: dict[int, set[int | None]]
) -> tuple[dict[int, int], dict[int, dict[int | None, dict[str, Any]]]]:
    revisions = dict(Classroom.objects.filter(pk__in=known).values_list("pk", "revision"))
    changed = Classroom.objects.filter(pk__in=[pk for pk, revision in revisions.items() if revision != known[pk]])
    return revisions, {classroom.pk: overview.for_players(classroom, people[classroom.pk]) for classroom in changed}
