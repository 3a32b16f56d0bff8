"""The body of the `serve` command. Whatever keeps it from starting is one clear line."""

import asyncio
import io
import logging
import os
import socket

from channels.db import database_sync_to_async
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from prometheus_client import start_http_server

from games.management.company import Company
from games.management.migrating import explained_faults, migrate
from games.services.common import health
from games.services.storage import daily_backups
from games.web.common import links
from snapsite.serving import tuning
from snapsite.serving.banner import Signpost, banner
from snapsite.serving.follower import Follower
from snapsite.serving.server import SnapServer

DAY_S = 24 * 3600


def serve(host: str, port: int, metrics_host: str, metrics_port: int | None) -> None:
    listener = _listen(host, port)
    if problem := health.redis_problem():
        raise CommandError(f"Cannot reach the Redis of REDIS_URL: {problem}")
    # A process that is turned away must not have migrated the database under a server, or under a restore.
    company = Company()
    with explained_faults():
        company.join()
    migrate()
    if metrics_port:
        try:
            start_http_server(metrics_port, metrics_host)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot serve metrics on port {metrics_port}: {error}.") from error
    # Importing it collects the static files, which no other command needs.
    from snapsite.asgi import application

    port = listener.getsockname()[1]
    signpost = Signpost(port) if host in ("0.0.0.0", "::") and not settings.SNAP_PUBLIC_URL else None
    supervisor, welcome = application.supervisor, banner(host, port, signpost)
    connection.close()
    tuning.tune()

    def on_start() -> None:
        supervisor.every(5, tuning.Collector(lambda: len(supervisor.rooms.connections)).collect_if_due)
        supervisor.every(5, lambda: asyncio.to_thread(company.stay))
        # Soon after the start as well: a laptop's server may never run for a whole day.
        supervisor.every(DAY_S, _prune, first_after_s=600)
        supervisor.every(daily_backups.LOOK_EVERY_S, _back_up, first_after_s=5)
        supervisor.every(1, Follower(supervisor.workplace.lanes).follow_if_changed)
        if signpost:
            links.network_url = signpost.url
            supervisor.every(5, signpost.print_if_moved)
        supervisor.start()
        print(welcome, flush=True)

    SnapServer(application, listener, on_start, supervisor.drain).run()
    # Python would wait for every view's thread, and one that needs the event loop now would never end.
    logging.shutdown()
    os._exit(0)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # "::" means every address, IPv4's too.
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host.") from error


async def _back_up() -> None:
    await database_sync_to_async(daily_backups.make_if_due, thread_sensitive=False)()


async def _prune() -> None:
    await database_sync_to_async(call_command, thread_sensitive=False)("prune", stdout=io.StringIO())
