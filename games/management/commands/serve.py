from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from snapsite.serving.startup import serve


class Command(BaseCommand):
    help = "Migrates the database and serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other devices (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--metrics-port", type=int, help="serve Prometheus metrics on this port")
        parser.add_argument("--metrics-host", default="127.0.0.1", help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, metrics_port: int | None, metrics_host: str, **_: Any) -> None:
        serve(host, port, metrics_host, metrics_port)
