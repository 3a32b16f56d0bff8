"""Pages that open a socket."""

from typing import Any
from urllib.parse import urlsplit

from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def allowing_sockets(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Safari 15 does not count a socket as 'self'."""
    allowing = csp_update({"connect-src": [SELF, *_socket_origins(request)]})
    response = allowing(lambda request: render(request, template, context))(request)
    assert isinstance(response, HttpResponse)
    return response


def _socket_origins(request: HttpRequest) -> list[str]:
    """Behind a proxy, neither the scheme nor the host that we see need be the browser's."""
    hosts = {request.get_host(), urlsplit(settings.SNAP_PUBLIC_URL).netloc} - {""}
    # A policy has no way to name an IPv6 address.
    return sorted({f"{scheme}:" if "[" in host else f"{scheme}://{host}" for host in hosts for scheme in ("ws", "wss")})
