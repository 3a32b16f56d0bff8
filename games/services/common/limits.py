"""How often one address or one player may do each thing. The counts are shared through Redis when it is there.

While Redis does not answer, each process counts for itself. docs/reference/limits.md lists every limit.
"""

import hashlib
import ipaddress
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from http import HTTPStatus
from math import ceil
from typing import TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from limits import RateLimitItem, parse, storage
from limits.strategies import FixedWindowRateLimiter
from redis import ConnectionPool, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.services.common.refusals import Refused

logger = logging.getLogger(__name__)

# Counted by address. A class of thirty shares one, so these are wide. SNAP_RATE_LIMITS=off lifts them.
ADDRESS_RATES = {
    "new_table": parse("120/10 minutes"),
    "new_guest": parse("200/10 minutes"),
    "wrong_code": parse("120/10 minutes"),
    "action": parse("1200/minute"),
    "socket": parse("600/minute"),
    "new_class": parse("60/10 minutes"),
    "class_guest": parse("600/10 minutes"),
    "class_table": parse("600/10 minutes"),
    "class_socket": parse("3000/minute"),
    "new_club": parse("60/10 minutes"),
    "sign_up": parse("100/hour"),
    "sign_up_form": parse("600/15 minutes"),
    "sign_in": parse("600/15 minutes"),
    "sign_in_as": parse("30/15 minutes"),
    "reset_email": parse("60/hour"),
    "report": parse("120/hour"),
    "replay": parse("240/minute"),
    "picture": parse("60/minute"),
    "open_log": parse("40/10 minutes"),
    "simulate": parse("40/10 minutes"),
    "deck_form": parse("600/10 minutes"),
    "deck_file": parse("120/10 minutes"),
}
# Counted by player, browser, username or email address, and always on.
OWN_RATES = {
    "browser_sign_in": parse("60/15 minutes"),
    "browser_sign_in_as": parse("10/15 minutes"),
    "anyone_sign_in_as": parse("150/15 minutes"),
    "own_password": parse("10/15 minutes"),
    "reset_email_to": parse("5/hour"),
    "account_change": parse("30/hour"),
    "animal": parse("60/5 minutes"),
    "save_deck": parse("60/hour"),
    "upload_picture": parse("300/hour"),
    "class_report": parse("60/minute"),
    "practise": parse("30/hour"),
    "set_practice": parse("120/hour"),
    "progress": parse("120/minute"),
    "progress_file": parse("20/minute"),
    "ask_rival": parse("10/hour"),
    "club_change": parse("300/hour"),
    "child_download": parse("60/hour"),
    "download": parse("10/hour"),
    "report_by_player": parse("10/hour"),
}
ONE_TAP, ONCE = parse("1/5 seconds"), parse("1/10 minutes")
REDIS_TIMEOUT_S = 0.5
# After a failure Redis is left alone this long, so that only one request in a while waits for the timeout.
REDIS_REST_S = 5

T = TypeVar("T")


class Counters:
    def __init__(self, redis_url: str) -> None:
        self._memory = FixedWindowRateLimiter(storage.MemoryStorage())
        # MemoryStorage can lose a count when two threads open the same window.
        self._memory_lock = threading.Lock()
        self._redis = _redis_limiter(redis_url) if redis_url else None
        self._resting_until = 0.0

    def ask(self, question: Callable[[FixedWindowRateLimiter], T]) -> T:
        if self._redis and time.monotonic() >= self._resting_until:
            try:
                return question(self._redis)
            except (RedisError, OSError) as error:
                self._resting_until = time.monotonic() + REDIS_REST_S
                logger.warning("counting limits in this process, since Redis does not answer: %s", error)
        with self._memory_lock:
            return question(self._memory)


def _redis_limiter(url: str) -> FixedWindowRateLimiter:
    pool = ConnectionPool.from_url(
        url, socket_timeout=REDIS_TIMEOUT_S, socket_connect_timeout=REDIS_TIMEOUT_S, retry=Retry(NoBackoff(), 0)
    )
    return FixedWindowRateLimiter(storage.RedisStorage(url, connection_pool=pool, key_prefix="snap-limits"))


_making_counters = threading.Lock()
counters_for = cache(Counters)


def counters() -> Counters:
    # `cache` alone lets the first few requests, if they come together, each make their own.
    with _making_counters:
        return counters_for(settings.REDIS_URL)


def spend(limit: str, key: str, about: str = "", *, uses: int = 1) -> None:
    """Count a use, and refuse it if it is one too many. Each `about` has a count of its own."""
    if counter := _counter(limit, key, about):
        _refuse_unless(partial(FixedWindowRateLimiter.hit, cost=uses), *counter)


def spend_on_wrong_code(address: str, code: str) -> None:
    """Only different ones count: a whole class may copy one slip from the board."""
    require_left("wrong_code", address)
    if (same := _counter("wrong_code", address, code)) is None:
        return
    if counters().ask(lambda limiter: limiter.hit(ONCE, same[1])):
        spend("wrong_code", address)


def require_left(limit: str, key: str) -> None:
    """Refuse if the limit is used up, without counting a use."""
    if counter := _counter(limit, key):
        _refuse_unless(FixedWindowRateLimiter.test, *counter)


@contextmanager
def first_tap(key: str, about: str) -> Iterator[bool]:
    """False if the same was done a moment ago, or is being done. A tap that fails does not count."""
    name = _name("tap", key, about)
    try:
        yield counters().ask(lambda limiter: limiter.hit(ONE_TAP, name))
    except Exception:
        counters().ask(lambda limiter: limiter.clear(ONE_TAP, name))
        raise


def forgive(limit: str, key: str, about: str = "") -> None:
    if counter := _counter(limit, key, about):
        counters().ask(lambda limiter: limiter.clear(*counter))


def network_of(address: str) -> str:
    """What counts as one address. An IPv6 household has a whole /64 to pick from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _counter(limit: str, key: str, about: str = "") -> tuple[RateLimitItem, str] | None:
    if limit in OWN_RATES:
        rate = OWN_RATES[limit]
    elif settings.SNAP_RATE_LIMITS:
        rate, key = ADDRESS_RATES[limit], network_of(key)
    else:
        return None
    return rate, _name(limit, key, about)


def _name(limit: str, key: str, about: str) -> str:
    # Hashed, since a key may be long, and what was typed as a username may be a password.
    return f"{limit}/{hashlib.sha256(repr((key, about)).encode()).hexdigest()[:32]}"


def _refuse_unless(allows: Callable[..., bool], rate: RateLimitItem, name: str) -> None:
    def wait_s(limiter: FixedWindowRateLimiter) -> int:
        if allows(limiter, rate, name):
            return 0
        return max(1, ceil(limiter.get_window_stats(rate, name).reset_time - time.time()))

    if seconds := counters().ask(wait_s):
        minutes = ceil(seconds / 60)
        wait = ngettext("Please try again in %(count)s minute.", "Please try again in %(count)s minutes.", minutes)
        message = " ".join([_("That was a lot of tries."), wait % {"count": minutes}])
        raise Refused("slow_down", message, HTTPStatus.TOO_MANY_REQUESTS, retry_after_s=seconds)
