"""Which process hosts which match. The database alone knows, and its clock alone counts.

A process has one short lease, which it renews all the time. Its matches have long ones, which whoever finds the short
one lapsed cuts short. So no sweep grows with the number of matches.
"""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from games.models import Match, Process

LEASE = timedelta(milliseconds=2500)
# Not for ever: release 1.0 knows of no other lease, and may be the only one left after a crash.
MATCH_LEASE = timedelta(minutes=1)


def _playing() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.PLAYING)


def _unlocked(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Skips the rows that another transaction holds, so that one stuck match holds up no others."""
    return Match.objects.filter(pk__in=matches.select_for_update(skip_locked=True).values("pk"))


def sweep(token: str) -> dict[str, str]:
    """Renew this process's lease. Returns the stop reason of each playing match that nobody holds, by its code."""
    _renew(token)
    for lapsed in Process.objects.filter(lease_until__lt=Now()).values_list("token", flat=True):
        _free_matches_of(lapsed)
    # Asked as one condition, SQLite would read every playing match.
    playing = _playing().values_list("code", "stop_reason")
    return dict(playing.filter(lease_until=None).union(playing.filter(lease_until__lt=Now()), all=True))


def _renew(token: str) -> None:
    if not Process.objects.filter(token=token).update(lease_until=Now() + LEASE):
        capacity = settings.SNAP_CAPACITY
        Process.objects.create(token=token, lease_until=Now() + LEASE, seen_at=Now(), capacity=capacity, people=0)


@transaction.atomic
def _free_matches_of(token: str) -> None:
    for process in Process.objects.select_for_update(skip_locked=True).filter(token=token, lease_until__lt=Now()):
        held = _playing().filter(host_token=token, lease_until__gt=process.lease_until)
        _unlocked(held).update(lease_until=process.lease_until)
        if not held.exists():
            Process.objects.filter(token=token).update(lease_until=None)


def claim(token: str, code: str) -> bool:
    """Take one match, if nobody holds it."""
    return bool(_take(token, [code]))


def claim_all(token: str, codes: Collection[str]) -> list[str]:
    """The same for several. Returns those that are now this process's."""
    _take(token, codes)
    return list(_playing().filter(code__in=codes, host_token=token).values_list("code", flat=True))


@transaction.atomic
def _take(token: str, codes: Collection[str]) -> int:
    _renew(token)
    free = _playing().filter(Q(lease_until=None) | Q(lease_until__lt=Now()), code__in=codes)
    return _unlocked(free).update(host_token=token, lease_until=Now() + MATCH_LEASE)


@transaction.atomic
def extend(token: str) -> None:
    _renew(token)
    _unlocked(_playing().filter(host_token=token)).update(lease_until=Now() + MATCH_LEASE)


def held_by(token: str) -> dict[str, int]:
    """Its matches' revisions, by code."""
    return dict(_playing().filter(host_token=token).values_list("code", "revision"))


def renew_and_claim(token: str) -> dict[str, int]:
    """A whole round at once, wherever the sockets are. The first release promised it; the supervisor is choosier."""
    claim_all(token, sweep(token).keys())
    extend(token)
    return held_by(token)


def park(token: str, match: Match) -> None:
    """Give up a paused match. If its room has changed since the host read it, it stays playing, for a host to read."""
    mine = _playing().filter(pk=match.pk, host_token=token)
    parked = mine.filter(revision=match.revision).update(
        status=Match.Status.PAUSED,
        paused_at=match.paused_at or timezone.now(),
        host_token="",
        lease_until=None,
        revision=F("revision") + 1,
    )
    if not parked:
        mine.update(host_token="", lease_until=None)


def release_all(token: str) -> None:
    _playing().filter(host_token=token).update(host_token="", lease_until=None)
    Process.objects.filter(token=token).delete()


@transaction.atomic
def report(token: str, capacity: int, people: int, waiting_codes: Collection[str]) -> None:
    """Say that this process is alive, and which waiting rooms have somebody in them."""
    Process.objects.update_or_create(token=token, defaults={"seen_at": Now(), "capacity": capacity, "people": people})
    _unlocked(Match.objects.filter(code__in=waiting_codes, status=Match.Status.WAITING)).update(seen_at=timezone.now())


def forget_dead_processes() -> None:
    Process.objects.filter(lease_until=None).exclude(pk__in=Process.objects.alive()).delete()
