import asyncio
import io
import logging
import os
import sys
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from prometheus_client import start_http_server

from games.management.migrating import migrate
from games.models import Player
from games.services import links
from snapsite import addresses
from snapsite.serving import startup, tuning
from snapsite.serving.server import SnapServer

logger = logging.getLogger(__name__)

DAY_S = 24 * 3600


class Command(BaseCommand):
    help = "Migrates the database and serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other devices (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--metrics-port", type=int, help="serve Prometheus metrics on this port")
        parser.add_argument("--metrics-host", default="127.0.0.1", help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, metrics_port: int | None, metrics_host: str, **_: Any) -> None:
        listener = startup.listen(host, port)
        startup.require_redis()
        migrate()
        if metrics_port:
            try:
                start_http_server(metrics_port, metrics_host)
            except (OSError, OverflowError) as error:
                raise CommandError(f"Cannot serve metrics on port {metrics_port}: {error}.") from error
        # Importing it collects the static files, which no other command needs.
        from snapsite.asgi import application

        banner = self._banner(host, listener.getsockname()[1])
        connection.close()
        tuning.tune()

        def on_start() -> None:
            application.supervisor.start()
            chores = _prune_daily(), tuning.collect_garbage(lambda: len(application.supervisor.rooms.connections))
            self._chores = [asyncio.create_task(chore) for chore in chores]
            self.stdout.write(banner)
            self.stdout.flush()

        SnapServer(application, listener, on_start, application.supervisor.drain).run()
        # Python would wait for every view's thread, and one that needs the event loop now would never end.
        logging.shutdown()
        os._exit(0)

    def _banner(self, host: str, port: int) -> str:
        everywhere = host in ("0.0.0.0", "::")
        shown = "127.0.0.1" if host == "0.0.0.0" else "[::1]" if host == "::" else f"[{host}]" if ":" in host else host
        name = connection.settings_dict["NAME"]
        lines = [
            f"Snap is at http://{shown}:{port}/",
            f"Database: {connection.display_name} ({name})",
            f"Channel layer: {'Redis' if settings.REDIS_URL else 'in-process'}",
        ]
        if settings.SNAP_PUBLIC_URL:
            lines.append(f"Public address: {settings.SNAP_PUBLIC_URL}/")
        elif everywhere and (address := addresses.network_address()):
            links.network_url = f"http://{address}:{port}"
            lines += [f"On this network, open {links.network_url}/", _qr_code(f"{links.network_url}/")]
        elif not everywhere and shown in addresses.LOOPBACK_HOSTS:
            lines.append("To let in phones on this network, add: --host 0.0.0.0")
        if not Player.objects.filter(is_superuser=True).exists():
            lines.append(f"There is no administrator yet. Make one with: {sys.argv[0]} createsuperuser")
        return "\n".join(lines)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()


async def _prune_daily() -> None:
    def prune() -> None:
        try:
            call_command("prune", stdout=io.StringIO())
        except Exception:
            logger.exception("the daily prune failed")
        finally:
            connection.close()

    # Soon after the start as well: a laptop's server may never run for a whole day.
    await asyncio.sleep(600)
    while True:
        await asyncio.to_thread(prune)
        await asyncio.sleep(DAY_S)
