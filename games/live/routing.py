"""The sockets' routes, and who may use them."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from games.live.classes import Classes
from games.live.clubs import Clubs
from games.live.consumers import ClassConsumer, ClubConsumer, MatchConsumer
from games.live.supervisor import Supervisor
from games.live.workplace import Workplace

_deny: Any = WebsocketDenier.as_asgi()
_routes: list[Any] = [
    path("ws/m/<code>/", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/c/<code>/", ClassConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/clubs/<code>/", ClubConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", _deny),
]
_with_cookies: Any = CookieMiddleware(URLRouter(_routes))


class Supervised:
    """ASGI middleware that starts the supervisor with the first connection: Daphne has no lifespan events."""

    def __init__(self, application: Any) -> None:
        self.supervisor = Supervisor(Workplace.real())
        self._parts = {
            "supervisor": self.supervisor,
            "classes": Classes(self.supervisor),
            "clubs": Clubs(self.supervisor),
        }
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        await self.supervisor.ready()
        await self._application(scope | self._parts, receive, send)


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await (_with_cookies if has_own_origin(scope) else _deny)(scope, receive, send)


def has_own_origin(scope: dict[str, Any]) -> bool:
    """Channels' validator ignores the scheme and the port, so it would let in any other site on the same machine."""
    headers = dict(scope["headers"])
    origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
    if settings.SNAP_PUBLIC_URL and origin == settings.SNAP_PUBLIC_URL:
        return True
    scheme = "https" if scope["scheme"] == "wss" else "http"
    return origin == f"{scheme}://{host}" and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
