"""All the rooms of one process: a room opens with its first socket and closes with its last."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from django.conf import settings
from django.utils import timezone

from games.live.bus_messages import BusMessage
from games.live.sockets.connection import Connection
from games.live.sockets.room import Room
from games.live.sockets.wire import Close
from games.live.workplace import Workplace
from games.models import Match, Player
from games.services.common import site
from games.services.common.limits import network_of
from games.services.common.notices import SignedOut
from games.services.matches import access

MAX_SOCKETS_AN_ADDRESS = 300
MAX_WATCHERS_A_ROOM = 500


class Registry:
    def __init__(self, workplace: Workplace, on_hostless: Callable[[str], None]) -> None:
        self.by_code: dict[str, Room] = {}
        # These too are counted, and closed when their player may no longer be here.
        self.in_no_room: list[Connection] = []
        self._workplace, self._read, self._on_hostless = workplace, workplace.lanes.read, on_hostless
        self._opening: dict[str, asyncio.Task[None]] = {}
        self._visits: Counter[str] = Counter()
        self._addresses: Counter[str] = Counter()
        self._stalled = False
        # The last event that the database had at the previous sweep. Its frame has had time to arrive since.
        self._stored_seq: dict[str, int] = {}

    @property
    def connections(self) -> list[Connection]:
        return [connection for room in self.by_code.values() for connection in room.connections] + self.in_no_room

    def has_space(self, match: Match, connection: Connection) -> bool:
        if match.policy.is_crowded and match.seats_of(connection.person):
            return self._visits[match.code] < MAX_WATCHERS_A_ROOM
        if settings.SNAP_RATE_LIMITS and self._addresses[network_of(connection.address)] >= MAX_SOCKETS_AN_ADDRESS:
            return False
        return self._visits[match.code] < MAX_WATCHERS_A_ROOM or bool(match.seats_of(connection.person))

    @asynccontextmanager
    async def visit(self, match: Match, connection: Connection) -> AsyncIterator[Room]:
        code = match.code
        if code not in self.by_code:
            self.by_code[code] = Room(match, self._workplace, self._on_hostless)
            self.by_code[code].stalled = self._stalled
            self._opening[code] = asyncio.create_task(self.by_code[code].open())
        room = self.by_code[code]
        self._visits[code] += 1
        self._addresses[network_of(connection.address)] += 1
        try:
            await asyncio.shield(self._opening[code])
            await room.enter(connection, match)
            yield room
        finally:
            _count_down(self._addresses, network_of(connection.address))
            if last := not _count_down(self._visits, code):
                del self.by_code[code]
                self._opening.pop(code).cancel()
            await room.leave(connection)
            if last:
                room.close()

    async def set_stalled(self, stalled: bool) -> None:
        if stalled != self._stalled:
            self._stalled = stalled
            for room in list(self.by_code.values()):
                room.stalled = stalled
                await room.describe()

    async def repair(self) -> None:
        """Make up for lost notices and frames, and for a database that has gone back in time."""
        rooms = {code: room for code, room in self.by_code.items() if room.connections}
        known = {code: (room.match.revision, room.seq) for code, room in rooms.items()}
        rows = await self._read(_progress, list(rooms)) if rooms else {}
        for code, room in rooms.items():
            revision, last_seq = rows.get(code, (None, 0))
            if revision is not None and (revision < known[code][0] or last_seq < known[code][1]):
                # A backup has been restored. A room cannot go back, but the one that these sockets open next can.
                for connection in room.connections:
                    await connection.close(Close.UNAVAILABLE)
            elif self._stored_seq.get(code, 0) > room.seq:
                await room.repair()
            elif revision is None or revision > room.match.revision:
                room.mark_stale()
        self._stored_seq = {code: last_seq for code, (_, last_seq) in rows.items()}

    async def close_the_banned(self) -> None:
        """In case the notice of a ban was lost, or came from a process that shares no channel layer with this one."""
        if not self.connections:
            return
        banned = await self._read(_banned_ids)
        for connection in self.connections:
            if connection.person.pk in banned:
                await connection.close(Close.FORBIDDEN, "forbidden")

    async def close_strangers(self) -> None:
        """Those who were watching a public match when the site was closed to strangers."""
        public = [room for room in self.by_code.values() if room.match.visibility == Match.Visibility.PUBLIC]
        if public and not (await self._read(site.read)).strangers:
            for room in public:
                for connection in list(room.connections):
                    if access.is_stranger(room.match, connection.person):
                        await connection.close(Close.FORBIDDEN, "forbidden")

    async def hear_site(self, message: BusMessage) -> None:
        """Someone signed out, was banned or became another player. Their next socket finds out which."""
        if isinstance(message, SignedOut):
            for connection in self.connections:
                if connection.session == message.session or connection.person.pk == (message.player or 0):
                    await connection.close(Close.SIGNED_OUT)

    async def close_all(self) -> None:
        for connection in self.connections:
            await connection.close(Close.UNAVAILABLE)


def _count_down(counter: Counter[str], key: str) -> int:
    counter[key] -= 1
    return counter[key] or counter.pop(key)


def _progress(codes: list[str]) -> dict[str, tuple[int, int]]:
    rows = Match.objects.filter(code__in=codes).values_list("code", "revision", "last_seq")
    return {code: (revision, last_seq) for code, revision, last_seq in rows}


def _banned_ids() -> set[int]:
    return set(Player.objects.filter(banned_until__gt=timezone.now()).values_list("pk", flat=True))
