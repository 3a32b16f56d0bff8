"""How often one address or one player may do each thing. The counts are shared through Redis when it is there."""

import time
from functools import cache
from http import HTTPStatus
from math import ceil

from django.conf import settings
from django.utils.translation import gettext as _
from limits import parse, storage, strategies

from games.services.refusals import Refused

# A class of thirty shares one address, so limits for an address are wide.
RATES = {
    "new_table": parse("120/10 minutes"),
    "new_guest": parse("200/10 minutes"),
    "wrong_code": parse("120/10 minutes"),
    "action": parse("1200/minute"),
    "socket": parse("600/minute"),
}


@cache
def _limiter() -> strategies.FixedWindowRateLimiter:
    return strategies.FixedWindowRateLimiter(storage.MemoryStorage())


def spend(limit: str, key: str) -> None:
    """Count one use, and refuse it if it is one too many."""
    if settings.SNAP_RATE_LIMITS and not _limiter().hit(RATES[limit], limit, key):
        raise _too_many(limit, key)


def require_left(limit: str, key: str) -> None:
    """Refuse if the limit is used up, without counting a use."""
    if settings.SNAP_RATE_LIMITS and not _limiter().test(RATES[limit], limit, key):
        raise _too_many(limit, key)


def _too_many(limit: str, key: str) -> Refused:
    wait_s = max(1, ceil(_limiter().get_window_stats(RATES[limit], limit, key).reset_time - time.time()))
    message = _("That was a lot at once. Please wait a little and try again.")
    return Refused("slow_down", message, HTTPStatus.TOO_MANY_REQUESTS, retry_after_s=wait_s)
