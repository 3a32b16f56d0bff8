"""What must be true before a server starts. Each failure is one clear line."""

import socket

from django.core.management import CommandError

from games.services import health


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host.") from error


def require_redis() -> None:
    if problem := health.redis_problem():
        raise CommandError(f"Cannot reach the Redis of REDIS_URL: {problem}")
