"""Addresses that work on somebody else's device."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

# Set by `serve` when it listens on the local network. It gives the site's address there now, or "".
network_url: Callable[[], str] | None = None


def shareable(request: HttpRequest, path: str) -> str:
    """An absolute link for an invitation, a QR code or an email. "localhost" would lead a phone to itself."""
    here = request.build_absolute_uri("/").rstrip("/")
    is_local = urlsplit(here).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
    return (settings.SNAP_PUBLIC_URL or (network_url() if is_local and network_url else "") or here) + path
