"""A match as one process's sockets see it. It hears the match's group once, for all of them.

Invariants:
- Frames go out in order, and never twice. A gap is allowed; a silence is repaired from the database.
- A socket's seats come from the match's row and its player, never from what it says.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import Error

from games.engine.frames import newest_frame
from games.live.bus_messages import (
    BusMessage,
    Call,
    Countdown,
    Emoji,
    Flip,
    Frames,
    Holdup,
    Question,
    Refusal,
    Report,
    RollCall,
    Sender,
    Time,
    WhatTime,
    host_group,
)
from games.live.presence import REPORT_EVERY_S, Presence
from games.live.sockets import wire
from games.live.sockets.connection import Connection
from games.live.sockets.headcount import Headcount
from games.live.sockets.housekeeping import Housekeeping
from games.live.sockets.timekeeper import Timekeeper
from games.live.sockets.wire import Close
from games.live.workplace import Workplace
from games.models import Match
from games.services.common.notices import Changed, match_group
from games.services.common.refusals import Refused
from games.services.matches import description
from games.services.storage import store

logger = logging.getLogger(__name__)

# A smaller change in an allowance waits for the next regular report.
URGENT_CHANGE_MS = 20
HOLDUP_LAPSES_S = 3
# The rooms whose beats fall in one slot share a wake-up, and so do their pongs.
BEAT_SLOT_S = 0.2


class Room:
    def __init__(self, match: Match, workplace: Workplace, on_hostless: Callable[[str], None]) -> None:
        self.match = match
        self.connections: list[Connection] = []
        self.presence = Presence(workplace.pulse.awake_s)
        self.timekeeper = Timekeeper(match.code, workplace)
        self.seq = 0
        self.stalled = False
        self._bus, self._lanes, self._clock = workplace.bus, workplace.lanes, workplace.clock
        self._on_hostless = on_hostless
        self._group = match_group(match.code)
        self._housekeeping = Housekeeping(workplace.clock)
        self._headcount = Headcount(workplace.clock)
        self._frame = ""
        self._out: list[int] = []
        self._countdown_ends_at_s: float | None = None
        self._reported: dict[int, int] = {}
        self._held_up_until_s = 0.0
        self._described: object = None
        self._stale = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        await self._bus.listen(self._group, self._hear)
        # Read after subscribing, so that nothing can fall between the two.
        await self._refresh(with_frame=True)
        self._tasks = [asyncio.create_task(self._keep_doing(work)) for work in (self._beat, self._refresh_when_stale)]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self.timekeeper.stop()
        self._bus.stop_listening(self._group, self._hear)

    async def enter(self, connection: Connection, match: Match) -> None:
        await self._adopt(match)
        if match.club_id and match.revision == self.match.revision:
            # Joining a club does not change the rows of its matches.
            self.match.club_people = self.match.latest.club_people = match.club_people
        await self._greet(connection)
        if self._frame:
            await connection.send(self._frame)
        self.connections.append(connection)
        await self._report()
        if not await self.describe():
            await self._describe_to([connection])
            self._headcount.note_told_one(self.presence.watchers)
        await connection.ping()
        if self._frame and self.match.status == Match.Status.PLAYING:
            await self.tell_host(WhatTime(self.name_of(connection)))

    async def leave(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            await self._report()

    def mark_stale(self) -> None:
        self._stale.set()

    async def note_round_trip(self, connection: Connection) -> None:
        """A player who has come back, or has become further away, should not have to wait for the next report."""
        reported_ms = self._reported.get(connection.person.pk or 0, 0)
        if connection.seats and connection.round_trips.allowance_ms > reported_ms + URGENT_CHANGE_MS:
            await self._report()

    # From the bus

    async def _hear(self, message: BusMessage) -> None:
        match message:
            case Frames():
                await self._show(message)
            case Report():
                await self._hear_report(message)
            case Changed():
                self.mark_stale()
            case RollCall():
                self._reported, self._held_up_until_s = {}, 0
                self.mark_stale()
            # While the banner is up nobody here can press, so the host had better wait.
            case Question() if message.seq <= self.seq and not self.stalled:
                self.timekeeper.answer(message)
            case Holdup():
                self._held_up_until_s = self._clock() + HOLDUP_LAPSES_S
                await self.describe()
            case Countdown(ms):
                await self._count_down(ms)
            case Emoji(seat, emoji):
                await self._send_all(wire.encode({"type": "emoji", "seat": seat, "emoji": emoji}))
            case Refusal(to, code):
                for connection in self.connections:
                    if to == self.name_of(connection):
                        await connection.refuse(code)
            case Time(to, at_ms):
                for connection in self.connections:
                    if to == self.name_of(connection):
                        await connection.send(wire.encode({"type": "clock", "at_ms": at_ms}))

    async def _show(self, frames: Frames) -> None:
        if (unseen := frames.seq - self.seq) <= 0:
            return
        self.seq, self._frame, self._out = frames.seq, frames.texts[-1], frames.out
        # A room that is just opening has no way to know how long the card has been showing.
        if self._tasks:
            self.timekeeper.follow(frames, (seat for each in self.connections for seat in each.seats or ()))
        for text in frames.texts[-unseen:]:
            await self._send_all(text)
        await self.timekeeper.looks.follow(frames, self.connections)
        if self._countdown_ends_at_s and self._countdown_ends_at_s < self._clock() + 0.25:
            await self._count_down(None)

    async def _hear_report(self, report: Report) -> None:
        newcomer = report.origin != self._bus.origin and report.origin not in self.presence.reports
        if self.presence.hear(report):
            await self.describe()
            if newcomer or self._chore():
                self.mark_stale()

    async def _count_down(self, ms: int | None) -> None:
        self._countdown_ends_at_s = None if ms is None else self._clock() + ms / 1000
        await self.describe()

    # To the sockets

    async def _send_all(self, text: str) -> None:
        for connection in self.connections:
            await connection.send(text)

    async def _greet(self, connection: Connection) -> None:
        if not self.match.is_open_to(connection.person):
            return await connection.close(Close.FORBIDDEN, "forbidden")
        seats = [seat.number for seat in self.match.seats_of(connection.person)]
        if seats != connection.seats:
            connection.seats = seats
            await connection.send(wire.encode({"type": "hello", "seat": seats[0] if seats else None, "seats": seats}))
        return None

    @property
    def _stands_still(self) -> bool:
        return self.stalled or (self.match.status == Match.Status.PLAYING and self._clock() < self._held_up_until_s)

    async def describe(self) -> bool:
        """Send everybody the room if it has changed, and say whether it had."""
        counting_down = self._countdown_ends_at_s is not None
        described = (self.match.revision, set(self.presence.allowances), counting_down, self._stands_still)
        watchers = self.presence.watchers
        is_recount = self._headcount.is_news(watchers) and described == self._described
        if described == self._described and not is_recount:
            return False
        self._described = described
        sent_bytes = await self._describe_to(self.connections)
        self._headcount.note_told_all(watchers, sent_bytes if is_recount else 0)
        return True

    async def _describe_to(self, connections: list[Connection]) -> int:
        """Returns about how many bytes that took."""
        ends_at_s = self._countdown_ends_at_s
        countdown_ms = None if ends_at_s is None else max(0, round((ends_at_s - self._clock()) * 1000))
        room = description.room(
            self.match, self.presence.allowances, self.presence.watchers, countdown_ms, self._stands_still
        )
        sent_bytes = 0
        for connection in connections:
            message = description.addressed(room, self.match, connection.person.pk)
            if connection.kept_deck == room["deck_id"]:
                del message["deck"]
            elif connection.kept_deck is not None:
                connection.kept_deck = room["deck_id"]
            await connection.send(text := wire.encode(message))
            sent_bytes += len(text)
        return sent_bytes

    # To the bus

    async def _report(self) -> None:
        allowances: dict[int, int] = {}
        watchers = screens = 0
        for connection in self.connections:
            if not connection.present:
                continue
            if (player := connection.person.pk) and (connection.seats or self.match.has_controls(connection.person)):
                allowances[player] = max(connection.round_trips.allowance_ms, allowances.get(player, 0))
            else:
                watchers += 1
                screens += connection.is_screen
        self._reported = allowances
        report = Report(self._bus.origin, list(allowances.items()), watchers, screens)
        hosted_here = self._bus.is_heard_here(host_group(self.match.code))
        await self._bus.post(self._group, report, to=self.presence.audience if hosted_here else None)

    async def publish(self, message: BusMessage) -> None:
        await self._bus.post(self._group, message)

    async def tell_host(self, message: Flip | Call | WhatTime) -> None:
        await self._bus.send(host_group(self.match.code), message)

    def name_of(self, connection: Connection) -> Sender:
        return self._bus.origin, connection.id

    # In the background

    async def _beat(self) -> None:
        await asyncio.sleep(REPORT_EVERY_S - self._clock() % BEAT_SLOT_S)
        for connection in self.connections:
            await connection.ping()
        await self._report()
        self.presence.lapse()
        if self._countdown_ends_at_s and self._countdown_ends_at_s < self._clock() - 1:
            self._countdown_ends_at_s = None
        await self.describe()
        if self._chore():
            self.mark_stale()

    async def _refresh_when_stale(self) -> None:
        await self._stale.wait()
        self._stale.clear()
        await self._report()
        await self._refresh(with_frame=False)
        if chore := self._chore():
            await self._lanes.change(chore)

    async def _keep_doing(self, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await work()
            except (Error, Refused) as error:
                logger.warning("match %.8s: could not bring the room up to date: %s", self.match.code, error)
            except Exception:
                logger.exception("match %.8s: %s failed", self.match.code, work.__name__)

    def _chore(self) -> Callable[[], None] | None:
        return self._housekeeping.chore(self.match, self.presence.allowances, self._out)

    async def repair(self) -> None:
        """The database has events whose frames never arrived."""
        await self._refresh(with_frame=True)

    async def _refresh(self, *, with_frame: bool) -> None:
        def read() -> tuple[Match | None, dict[str, Any] | None]:
            match = Match.objects.room(pk=self.match.pk)
            behind = match is not None and with_frame and match.last_seq > self.seq
            return match, newest_frame(store.read_log(match), match.stop_reason) if match and behind else None

        match, frame = await self._lanes.read(read)
        if match is None:
            for connection in self.connections:
                await connection.close(Close.NOT_FOUND, "not_found")
            return
        if frame:
            await self._show(Frames.of([frame]))
        await self._adopt(match)

    async def _adopt(self, match: Match) -> None:
        if match.status == Match.Status.PLAYING and not match.host_token:
            self._on_hostless(match.code)
        if match.revision <= self.match.revision:
            return
        self.match = match
        for connection in self.connections:
            await self._greet(connection)
        await self._report()
        await self.describe()
        if self._chore():
            self.mark_stale()
