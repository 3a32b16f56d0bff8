"""The sockets of open club pages. However many there are, they cost a process one query a second."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from games.live.sockets import wire
from games.live.sockets.connection import PING_WAITING_EVERY_S, Connection
from games.live.sockets.wire import Close
from games.live.supervisor import Supervisor
from games.models import Club, ClubMember
from games.services.clubs import presence

MAX_SOCKETS_A_PLAYER = 8
LOOK_EVERY_S = 1
RENEW_EVERY_S = presence.HERE_FOR.total_seconds() / 3

Signs = dict[int, tuple[Any, ...]]


class Clubs:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor, self._lanes = supervisor, supervisor.workplace.lanes
        self._places: dict[Connection, ClubMember] = {}
        self._told: dict[Connection, str] = {}
        self._signs: Signs = {}
        self._marked: set[int] = set()
        supervisor.every(LOOK_EVERY_S, self._look)
        supervisor.every(PING_WAITING_EVERY_S, self._ping)
        supervisor.every(RENEW_EVERY_S, self._renew)

    def has_space(self, me: ClubMember) -> bool:
        return sum(place.pk == me.pk for place in self._places.values()) < MAX_SOCKETS_A_PLAYER

    @asynccontextmanager
    async def visit(self, me: ClubMember, connection: Connection) -> AsyncIterator[None]:
        """The next look tells the newcomer what is going on."""
        self._places[connection] = me
        self._supervisor.rooms.in_no_room.append(connection)
        try:
            yield
        finally:
            self._supervisor.rooms.in_no_room.remove(connection)
            del self._places[connection]
            self._told.pop(connection, None)

    async def _look(self) -> None:
        places = dict(self._places)
        here = {me.pk for connection, me in places.items() if not connection.closed}
        if here != self._marked:
            await self._lanes.upkeep(presence.mark, here - self._marked, self._marked - here)
            self._marked = here
        if not places:
            return
        untold = {me.club_id for connection, me in places.items() if connection not in self._told}
        known = {me.club_id: () if me.club_id in untold else self._signs.get(me.club_id, ()) for me in places.values()}
        self._signs, news = await self._lanes.read(_news, known)
        for connection, me in places.items():
            if me.club_id not in self._signs:
                await connection.close(Close.NOT_FOUND, "not_found")
            elif me.club_id in news:
                await self._tell(connection, me, *news[me.club_id])

    async def _tell(self, connection: Connection, me: ClubMember, people: set[tuple[int, int]], text: str) -> None:
        if (me.pk, me.player_id) not in people:
            await connection.close(Close.FORBIDDEN, "forbidden")
        elif connection in self._places and self._told.get(connection) != text:
            self._told[connection] = text
            await connection.send(text)

    async def _ping(self) -> None:
        for connection in list(self._places):
            await connection.ping()

    async def _renew(self) -> None:
        if self._marked:
            await self._lanes.upkeep(presence.mark, self._marked, ())


def _news(known: Signs) -> tuple[Signs, dict[int, tuple[set[tuple[int, int]], str]]]:
    signs, news = presence.signs(list(known)), {}
    for club in Club.objects.filter(pk__in=[pk for pk in signs if signs[pk] != known[pk]]).prefetch_related("people"):
        people = list(club.people.all())
        text = wire.encode({"type": "club", **presence.now(club, people)})
        news[club.pk] = {(member.pk, member.player_id) for member in people}, text
    return signs, news
