"""Which process hosts which match. The database alone knows, and its clock alone counts.

A process has one lease, which it renews all the time, and its matches bear its token. A match is free if it bears none,
or that of a lease that has lapsed. So no sweep grows with the number of matches.
"""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from games.models import Match, Process

LEASE = timedelta(milliseconds=2500)


def _playing() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.PLAYING)


def _unlocked(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Skips the rows that another transaction holds, so that one stuck match holds up no others."""
    return Match.objects.filter(pk__in=matches.select_for_update(skip_locked=True).values("pk"))


def _free() -> QuerySet[Match]:
    lapsed = Process.objects.filter(lease_until__lt=Now()).values_list("token", flat=True)
    return _playing().filter(host_token__in=["", *lapsed])


def sweep(token: str) -> dict[str, str]:
    """Renew this process's lease. Returns the stop reason of each playing match that nobody holds, by its code."""
    _renew(token)
    return dict(_free().values_list("code", "stop_reason"))


def _renew(token: str, **news: object) -> None:
    if not Process.objects.filter(token=token).update(lease_until=Now() + LEASE, **news):
        fields = {"seen_at": Now(), "capacity": settings.SNAP_CAPACITY, "people": 0} | news
        Process.objects.create(token=token, lease_until=Now() + LEASE, **fields)


@transaction.atomic
def claim(token: str, *codes: str) -> list[str]:
    """Take those of the matches that nobody holds. Returns all of them that are now this process's."""
    _renew(token)
    _unlocked(_free().filter(code__in=codes)).update(host_token=token)
    return list(_playing().filter(code__in=codes, host_token=token).values_list("code", flat=True))


def held_by(token: str) -> dict[str, int]:
    """Its matches' revisions, by code."""
    return dict(_playing().filter(host_token=token).values_list("code", "revision"))


def park(token: str, match: Match) -> None:
    """Give up a paused match. If its room has changed since the host read it, it stays playing, for a host to read."""
    mine = _playing().filter(pk=match.pk, host_token=token)
    parked = mine.filter(revision=match.revision).update(
        status=Match.Status.PAUSED,
        paused_at=match.paused_at or timezone.now(),
        host_token="",
        revision=F("revision") + 1,
    )
    if not parked:
        mine.update(host_token="")


def release_all(token: str) -> None:
    _playing().filter(host_token=token).update(host_token="")
    Process.objects.filter(token=token).delete()


@transaction.atomic
def report(token: str, capacity: int, people: Collection[int], waiting_codes: Collection[str]) -> None:
    """Say that this process is alive, and which waiting rooms have somebody in them. A visitor's id is negative."""
    _renew(token, seen_at=Now(), capacity=capacity, people=len(people), online=[pk for pk in people if pk > 0])
    _unlocked(Match.objects.filter(code__in=waiting_codes, status=Match.Status.WAITING)).update(seen_at=timezone.now())


def forget_dead_processes() -> None:
    dead = Process.objects.exclude(pk__in=Process.objects.alive()).filter(lease_until__lt=Now())
    dead.exclude(pk__in=_playing().values("host_token")).delete()
