"""Keeps one process's share of the site running: claims matches, renews their leases, and rides out outages.

There is one way to recover from anything. Hosts are dropped, their memory with them, and once the database and the
channel layer answer again the sweep starts new ones from the stored events.
"""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from django.conf import settings
from django.db import Error

from games.live import metrics
from games.live.bus import BusDown
from games.live.hosting import holdup
from games.live.hosting.claims import Claims
from games.live.hosting.host import Host
from games.live.hosting.writer import Writer
from games.live.sockets.registry import Registry
from games.live.workplace import Workplace
from games.models import Match, Process
from games.services.common.notices import SITE_GROUP
from games.services.matches import interruptions
from games.services.storage import leases, store, upkeep

logger = logging.getLogger(__name__)

SWEEP_EVERY_S = 0.5
SWEEP_TIMEOUT_S = 4
# After an outage, every process must be listening again before any match goes on without its players there.
RECOVERY_S = 2
DRAIN_S = 3
OUTAGES = (Error, TimeoutError, BusDown)

Job: TypeAlias = Callable[[], Coroutine[Any, Any, None]]


class Supervisor:
    def __init__(self, workplace: Workplace) -> None:
        self.workplace = workplace
        self.rooms = Registry(workplace, self._claim_soon)
        self._token, self._bus, self._lanes, self._clock, self._pulse, _ = workplace
        self._writer, self._rushing = Writer(workplace), asyncio.Lock()
        self._draining = False
        self._hosts: dict[str, tuple[Host, asyncio.Task[None]]] = {}
        self._claims = Claims(workplace, lambda code: code in self.rooms.by_code or code in self._hosts)
        self._background: set[asyncio.Task[None]] = set()
        self._started = self._hears_site = self._doubts_writes = False
        self._swept = asyncio.Event()
        self._stalled_until_s = 0.0
        self._stalled_by = ""
        self._jobs: list[Job] = []
        self.every(SWEEP_EVERY_S, self._sweep)
        self.every(1, self._repair)
        self.every(1, self._repair_hosts)
        self.every(1, self._checkpoint)
        self.every(3, self._report)
        self.every(3600, self._tidy)
        metrics.MATCHES.set_function(lambda: len(self._hosts))
        metrics.SOCKETS.set_function(lambda: sum(len(room.connections) for room in list(self.rooms.by_code.values())))

    @property
    def available(self) -> bool:
        return not self._draining and not self._stalled_until_s

    @property
    def trouble(self) -> str:
        """What keeps this process from hosting play, if anything: "database", "redis" or "server"."""
        return "" if self.available else self._stalled_by or "server"

    async def ready(self) -> None:
        """Returns once it knows whether it can host play."""
        self.start()
        await self._swept.wait()

    def start(self) -> None:
        if not self._started:
            self._started = True
            self._pulse.beat()
            for job in self._jobs:
                self._spawn(job())

    def every(self, seconds: float, job: Job, *, first_after_s: float = 0) -> None:
        """From the start on, so call this before it."""
        self._jobs.append(partial(self._repeat, job, first_after_s, seconds))

    async def drain(self) -> None:
        """Hand every match to another process or, if there is none, let it pause as its players are sent away."""
        self._draining = True
        with suppress(*OUTAGES):
            async with asyncio.timeout(DRAIN_S):
                if not await self._lanes.read(Process.objects.alive().exclude(token=self._token).exists):
                    await self.rooms.close_all()
                    await asyncio.gather(*(task for _, task in self._hosts.values()), return_exceptions=True)
        for task in self._background:
            task.cancel()
        await self.rooms.close_all()
        with suppress(*OUTAGES):
            async with asyncio.timeout(DRAIN_S):
                await self._lanes.write(leases.release_all, self._token)
                await self._bus.close()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        # A fresh context, or the task would share the executor of whichever request happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    async def _repeat(self, job: Job, wait_s: float, seconds: float) -> None:
        while True:
            due_s = self._clock() + wait_s
            await asyncio.sleep(wait_s)
            metrics.LOOP_LAG_SECONDS.observe(max(0.0, self._clock() - due_s))
            wait_s = seconds
            await self._attempt(job)

    async def _attempt(self, job: Job) -> None:
        try:
            await job()
        except OUTAGES:
            # The sweep reports these, once.
            pass
        except Exception:
            logger.exception("%s failed", job.__name__)

    async def _sweep(self) -> None:
        lost_s = self._pulse.lost_s()
        try:
            gained = await self._check_and_renew()
        except Exception as error:
            # Time also runs out when it is this process that stood still.
            timed_out = isinstance(error, TimeoutError) or isinstance(error.__cause__, TimeoutError)
            if not timed_out or self._pulse.lost_s() - lost_s < SWEEP_EVERY_S:
                await self._stall(error)
            return
        finally:
            self._swept.set()
        if self._clock() < self._stalled_until_s:
            return
        if self._stalled_until_s:
            self._stalled_until_s, self._stalled_by = 0, ""
            logger.info("play goes on")
            metrics.STALLED.set(0)
            await self.rooms.set_stalled(False)
            await self._repair_hosts()
        for code in gained:
            self._host(code)

    async def _repair_hosts(self) -> None:
        """Replace the hosts that have ended before their matches, and make up for lost notices."""
        hosted = dict(self._hosts)
        revisions = await self._lanes.read(leases.held_by, self._token)
        for code, revision in revisions.items():
            # A host that ended meanwhile may have ended its match too.
            if code not in hosted:
                self._host(code)
            elif revision > hosted[code][0].revision >= 0:
                hosted[code][0].read_row_again()
        for code in hosted.keys() - revisions.keys():
            hosted[code][0].read_row_again()

    async def _check_and_renew(self) -> list[str]:
        async with asyncio.timeout(SWEEP_TIMEOUT_S):
            await self._bus.check()
            if not self._hears_site:
                self._hears_site = True
                await self._bus.listen(SITE_GROUP, self.rooms.hear_site)
            if self._doubts_writes:
                await self._lanes.write(store.prove_writable)
                self._doubts_writes = False
            return await self._claims.sweep()

    async def _stall(self, error: Exception) -> None:
        if not self._stalled_until_s:
            cause = str(error).partition("\n")[0]
            logger.error(
                "play is stalled: %s: %s", type(error).__name__, cause, exc_info=not isinstance(error, OUTAGES)
            )
        self._stalled_until_s = self._clock() + RECOVERY_S
        metrics.STALLED.set(1)
        for _, task in self._hosts.values():
            task.cancel()
        if isinstance(error, BusDown):
            self._stalled_by = "redis"
            self._bus.reconnect()
        elif isinstance(error, OUTAGES):
            self._stalled_by = "database"
            self._spawn(self._attempt(self._drop_idle_connections))
        await self.rooms.set_stalled(True)

    def _claim_soon(self, code: str) -> None:
        """Without waiting for the sweep, unless this process has enough to do."""

        async def claim() -> None:
            with suppress(*OUTAGES):
                if await self._lanes.write(leases.claim, self._token, code):
                    self._host(code)

        if code not in self._hosts and len(self._hosts) < settings.SNAP_CAPACITY:
            self._spawn(claim())

    def _host(self, code: str) -> None:
        if code not in self._hosts and self.available:
            host = Host(code, self.workplace, self._writer, self._rushing)
            task = self._spawn(self._run(host))
            self._hosts[code] = host, task
            task.add_done_callback(lambda _: self._hosts.pop(code))

    async def _run(self, host: Host) -> None:
        retry_s = 1
        try:
            await host.run()
            return
        except OUTAGES as error:
            logger.warning("match %.8s: held up by %s", host.code, type(error).__name__)
            # The next sweep finds out whether it is this match alone.
            self._doubts_writes |= isinstance(error, Error)
        except Exception:
            logger.exception("match %.8s: its host broke", host.code)
            retry_s = holdup.RETRY_S
        await holdup.wait_out(host.code, self.workplace, host.unstored, retry_s=retry_s)

    async def _repair(self) -> None:
        await self.rooms.repair()
        await self.rooms.close_the_banned()
        await self.rooms.close_strangers()
        for host, _ in list(self._hosts.values()):
            if host.revision >= 0 and host.presence.people_watching != host.match.watchers:
                host.match.watchers = host.presence.people_watching
                await self._lanes.upkeep(Match.objects.filter(code=host.code).update, watchers=host.match.watchers)

    async def _checkpoint(self) -> None:
        await self._lanes.upkeep(upkeep.checkpoint)

    async def _drop_idle_connections(self) -> None:
        await self._lanes.upkeep(upkeep.drop_idle_connections)

    async def _report(self) -> None:
        people = {connection.person.pk or -connection.id for connection in self.rooms.connections}
        rooms = self.rooms.by_code.items()
        waiting = [
            code for code, room in rooms if room.match.status == Match.Status.WAITING and room.presence.allowances
        ]
        await self._lanes.write(leases.report, self._token, settings.SNAP_CAPACITY, people, waiting)

    async def _tidy(self) -> None:
        await self._lanes.change(interruptions.abandon_forgotten_matches)
        await self._lanes.upkeep(leases.forget_dead_processes)
