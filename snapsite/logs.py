"""Keeps links out of the logs. One may be all that it takes to reset a password, become a guest or see a class."""

import copy
import logging
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from functools import cache
from typing import Any
from urllib.parse import unquote

from daphne.access import AccessLogGenerator
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, get_resolver

HIDDEN = "*"
# No code or token is shorter.
MAY_BE_SECRET = re.compile(r"[\w.-]{8,}", re.ASCII)


def without_secrets(path: str) -> str:
    """Only the words that the routes themselves spell out are left, so a new kind of link is hidden too."""
    return "/".join(part if part in _route_words() else HIDDEN for part in path.partition("?")[0].split("/"))


class Formatter(logging.Formatter):
    # Set by `serve`, once it has read the site's settings.
    zone: tzinfo | None = None

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:
        return f"{datetime.fromtimestamp(record.created, self.zone):%Y-%m-%d %H:%M:%S},{record.msecs:03.0f}"

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        if isinstance(record.args, dict) and "path" in record.args:
            # The development server's line for a request.
            record.args = record.args | {"path": without_secrets(record.args["path"])}
        request = getattr(record, "request", None)
        if not isinstance(request, HttpRequest):
            return super().format(record)
        record.args = tuple(without_secrets(str(arg)) if str(arg).startswith("/") else arg for arg in record.args or ())
        text = super().format(record)
        # An exception may quote the address too.
        for secret in set(MAY_BE_SECRET.findall(unquote(request.get_full_path()))) - _route_words():
            text = text.replace(secret, HIDDEN)
        return text


def guard_access_log() -> None:
    """Plain `daphne` keeps one, which it writes without `logging`, and has no setting for its form."""
    write = AccessLogGenerator.__call__

    def write_without_secrets(self: Any, protocol: str, action: str, details: dict[str, Any]) -> None:
        write(self, protocol, action, details | {"path": without_secrets(details["path"])})

    AccessLogGenerator.__call__ = write_without_secrets


@cache
def _route_words() -> frozenset[str]:
    return frozenset(["", "static", "ws", *_words_of(get_resolver().url_patterns)])


def _words_of(routes: Iterable[URLPattern | URLResolver]) -> Iterator[str]:
    for route in routes:
        yield from str(route.pattern).split("/")
        if isinstance(route, URLResolver):
            yield from _words_of(route.url_patterns)
