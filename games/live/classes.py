"""What a process does for classes: it moves their rounds on, and holds the sockets of the children who are waiting.

However many sockets there are, they cost one query twice a second. No notice is needed, so none can be lost.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from games.live.sockets import wire
from games.live.sockets.connection import PING_WAITING_EVERY_S, Connection
from games.live.sockets.wire import Close
from games.live.supervisor import Supervisor
from games.models import Classroom
from games.services.classes import overview, rounds

MAX_SOCKETS_A_PLAYER = 8
LOOK_EVERY_S = 0.5
# After a start or an outage, a class gives up on no table until its players have had time to come back.
PATIENCE_S = 30


class Classes:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor, self._lanes, self._clock = supervisor, supervisor.workplace.lanes, supervisor.workplace.clock
        self._available_since_s = self._clock()
        # By class: each socket, and what it was last told.
        self._told: dict[int, dict[Connection, str]] = {}
        self._revisions: dict[int, int] = {}
        supervisor.every(LOOK_EVERY_S, self._look)
        supervisor.every(PING_WAITING_EVERY_S, self._ping)
        supervisor.every(overview.SEEN_EVERY.total_seconds(), self._mark_pupils_seen)
        supervisor.every(1, self._move_rounds_on)
        supervisor.every(3600, self._end_forgotten)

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
        self._supervisor.rooms.in_no_room.append(connection)
        try:
            yield
        finally:
            self._supervisor.rooms.in_no_room.remove(connection)
            del self._told[classroom.pk][connection]
            if not self._told[classroom.pk]:
                del self._told[classroom.pk]

    async def _look(self) -> None:
        if not self._told:
            return
        asked = {pk: dict(sockets) for pk, sockets in self._told.items()}
        known = {pk: self._revisions.get(pk) if all(sockets.values()) else None for pk, sockets in asked.items()}
        people = {pk: {each.person.pk for each in sockets} for pk, sockets in asked.items()}
        self._revisions, news = await self._lanes.read(_news, known, people)
        for pk, sockets in asked.items():
            for connection in sockets:
                if pk not in self._revisions:
                    await connection.close(Close.NOT_FOUND, "not_found")
                elif pk in news:
                    await self._tell(pk, connection, news[pk][connection.person.pk])

    async def _ping(self) -> None:
        for connection in self.connections:
            await connection.ping()

    async def _mark_pupils_seen(self) -> None:
        """Those who are at a table of a class, or waiting for one."""
        rooms = (room for room in self._supervisor.rooms.by_code.values() if room.match.classroom_id)
        here = [each for room in rooms for each in room.connections if each.present] + self.connections
        if pupils := {each.person.pk for each in here if each.person.pk and not each.closed}:
            await self._lanes.upkeep(overview.mark_seen, pupils)

    async def _move_rounds_on(self) -> None:
        if not self._supervisor.available:
            self._available_since_s = self._clock()
            return
        patient = self._clock() - self._available_since_s < PATIENCE_S
        for classroom_id in await self._lanes.upkeep(rounds.due_to_move_on):
            await self._lanes.change(rounds.move_on, classroom_id, patient=patient)

    async def _end_forgotten(self) -> None:
        await self._lanes.change(rounds.end_forgotten)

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
