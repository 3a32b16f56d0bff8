"""What `serve` prints once it is up."""

import io
import shlex
import sys

import segno
from django.conf import settings
from django.db import connection

from games.models import Player
from games.services import links
from snapsite import addresses, environment


def banner(host: str, port: int) -> str:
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
        # Under systemd or Docker, a shell has none of this process's variables. Only the URL may hold a password.
        folder = (
            f"SNAP_DATA_DIR={shlex.quote(str(settings.SNAP_DATA_DIR))} " if environment.text("SNAP_DATA_DIR") else ""
        )
        same = ", with the same DATABASE_URL" if environment.text("DATABASE_URL") else ""
        lines.append(f"There is no administrator yet. Make one{same or ' with'}: {folder}{sys.argv[0]} createsuperuser")
    return "\n".join(lines)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()
