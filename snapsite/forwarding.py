"""Finds a request's real address and scheme. Daphne's own option would believe anybody's forwarding headers."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

from snapsite.addresses import LOOPBACK_HOSTS


def behind_proxies(application: Any) -> Any:
    async def forwarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application(as_sent(scope), receive, send)

    return forwarded


def as_sent(scope: dict[str, Any]) -> dict[str, Any]:
    """The scope as it was before it met our proxies."""
    address, port = scope.get("client") or ("", 0)
    public, headers = urlsplit(settings.SNAP_PUBLIC_URL), scope["headers"]
    host = "".join(_values(scope, b"host"))
    name = split_domain_port(host)[0]
    # Snap does not speak TLS itself, so what arrives under its https name has come through something that does. A proxy
    # may drop the name's port, or put the loopback address that it connects to in its place.
    secure = public.scheme == "https" and name in (split_domain_port(public.netloc)[0], *LOOPBACK_HOSTS)
    if secure and name in LOOPBACK_HOSTS:
        # A browser on this very machine looks just the same, so its own origin has to count as secure too.
        own = (b"origin", f"http://{host}".encode("latin-1"))
        headers = [(b"origin", b"https" + own[1][4:]) if tuple(header) == own else header for header in headers]
    if _trusted(address):
        if schemes := _values(scope, b"x-forwarded-proto"):
            secure = schemes[-1] == "https"
        # Each proxy appends whom it heard from. Anything left of the first stranger is that stranger's own claim.
        hops = _values(scope, b"x-forwarded-for")
        while hops and _trusted(address) and _parsed(hops[-1]):
            address = hops.pop()
    scheme = ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
    return {**scope, "client": (address, port), "scheme": scheme, "headers": headers}


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [part.strip().lower() for line in lines for part in line.split(",")]


def _parsed(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return None
    return getattr(parsed, "ipv4_mapped", None) or parsed


def _trusted(address: str) -> bool:
    parsed = _parsed(address)
    return parsed is not None and any(parsed in network for network in settings.SNAP_TRUSTED_PROXIES)
