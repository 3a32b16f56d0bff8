"""What `serve` prints once it is up."""

import io

import segno
from django.conf import settings
from django.db import connection
from django.urls import reverse

from games.services.people import first_run
from snapsite import addresses


class Signpost:
    """Where other devices find a server that listens on every address. The network may come up later, or change."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._told = ""

    def url(self) -> str:
        address = addresses.network_address()
        return f"http://{address}:{self._port}" if address else ""

    def directions(self) -> str:
        self._told = self.url()
        if not self._told:
            return "This machine is on no network yet. Its address will be printed when it is."
        return f"On this network, open {self._told}/\n{_qr_code(f'{self._told}/')}"

    async def print_if_moved(self) -> None:
        if self.url() not in ("", self._told):
            print(self.directions(), flush=True)


def banner(host: str, port: int, signpost: Signpost | None) -> str:
    shown = "127.0.0.1" if host == "0.0.0.0" else "[::1]" if host == "::" else f"[{host}]" if ":" in host else host
    name = connection.settings_dict["NAME"]
    lines = [
        f"Snap is at http://{shown}:{port}/",
        f"Database: {connection.display_name} ({name})",
        f"Channel layer: {'Redis' if settings.REDIS_URL else 'in-process'}",
    ]
    if settings.SNAP_PUBLIC_URL:
        lines.append(f"Public address: {settings.SNAP_PUBLIC_URL}/")
    elif signpost:
        lines.append(signpost.directions())
    elif shown in addresses.LOOPBACK_HOSTS:
        lines.append("To let in phones on this network, add: --host 0.0.0.0")
    if secret := first_run.secret():
        address = settings.SNAP_PUBLIC_URL or (signpost and signpost.url()) or f"http://{shown}:{port}"
        link = address + reverse("first_run", args=[secret])
        lines.append(f"To become the administrator, open this link. It works once, so show it to nobody:\n{link}")
    return "\n".join(lines)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()
