"""Reads the variables that the settings come from. A bad value is named, but never repeated: it may hold a password."""

import ipaddress
import os
import re
import secrets
import tempfile
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

# What comes before the host has been cut short by a / # or ?. After a port, those begin a path and a query.
PASSWORD_WITH_SEPARATOR = re.compile(r"[\w+]+://[^/:@\[]*:(?!\d+/[^@]*\?)[^/#?@]*[/#?].*@")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The variable's value, which is empty or a URL with one of these schemes."""
    value = text(name)
    if PASSWORD_WITH_SEPARATOR.match(value):
        raise ImproperlyConfigured(f"{name}: in a password, write / as %2F, # as %23, ? as %3F and @ as %40.")
    try:
        parts = urlsplit(value)
        if not value or (parts.scheme in schemes and parts.port != 0):
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} is not an address that Snap understands. It should look like {example}")


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value not in ("", "on", "off"):
        raise ImproperlyConfigured(f"{name} must be 'on' or 'off'.")
    return value == "on" if value else default


def number(name: str, *, default: int, most: int | None = None) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number.")
    if most is not None and int(value) > most:
        raise ImproperlyConfigured(f"{name} must be {most} at most.")
    return int(value)


def optional_folder(name: str) -> Path | None:
    return Path(text(name)).expanduser().absolute() if text(name) else None


def time_zone() -> str:
    name = text("SNAP_TIME_ZONE")
    try:
        return name and ZoneInfo(name).key
    except (KeyError, ValueError, OSError) as error:
        raise ImproperlyConfigured("SNAP_TIME_ZONE must name a time zone, such as Europe/Amsterdam.") from error


def data_dir() -> Path:
    folder = Path(text("SNAP_DATA_DIR") or platformdirs.user_data_path("snapsite", appauthor=False)).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"SNAP_DATA_DIR: cannot make {folder}: {error.strerror}.") from error
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if given := text("SNAP_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"SNAP_DATA_DIR: cannot keep a secret key in {folder}: {error.strerror}.") from error


def _write_once(path: Path, content: str) -> None:
    """Of several processes that start together, one wins, and none reads half a file."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return


def database(folder: Path) -> dict[str, Any]:
    given = url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), "postgres://user:password@host:5432/name")
    if not given:
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "snap.sqlite3"}
    with warnings.catch_warnings(action="ignore"):
        config: dict[str, Any] = environ.Env.db_url_config(given)
    if config.get("NAME", "") in ("", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL names no database. It should end in /name.")
    return config


def public_url() -> str:
    value = url("SNAP_PUBLIC_URL", ("http", "https"), "https://snap.example.org")
    parts = urlsplit(value.lower())
    if value and (not parts.hostname or parts.path.strip("/") or parts.query or parts.username):
        raise ImproperlyConfigured("SNAP_PUBLIC_URL must be a host without a path, like https://snap.example.org")
    # Browsers leave the usual port out of an Origin.
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}" if value else ""


def trusted_proxies() -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(part) for part in text("SNAP_TRUSTED_PROXIES").replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"SNAP_TRUSTED_PROXIES: {error}.") from error


def email() -> dict[str, Any]:
    schemes = tuple(environ.Env.EMAIL_SCHEMES)
    given = url("EMAIL_URL", schemes, "smtp+tls://user:password@host:587")
    config = dict(environ.Env.email_url_config(given)) if given else {}
    # Port 465 speaks TLS from the first byte, and django-environ takes smtps:// for STARTTLS on any port.
    if config.get("EMAIL_PORT") == 465:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config
