"""Which process hosts which match. The database alone knows, and its clock alone counts."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from games.models import Match, Process

LEASE = timedelta(milliseconds=2500)


def _playing() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.PLAYING)


def _unlocked(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Skips the rows that another transaction holds, so that one stuck match holds up no others."""
    return Match.objects.filter(pk__in=matches.select_for_update(skip_locked=True).values("pk"))


@transaction.atomic
def renew_and_claim(token: str) -> dict[str, int]:
    """Extend this process's leases and take every playing match without one. Returns its matches' revisions by code."""
    claimable = Q(host_token=token) | Q(lease_until__isnull=True) | Q(lease_until__lt=Now())
    _unlocked(_playing().filter(claimable)).update(host_token=token, lease_until=Now() + LEASE)
    return dict(_playing().filter(host_token=token).values_list("code", "revision"))


def claim(token: str, code: str) -> bool:
    """Take one match that has just started or resumed, without waiting for the sweep."""
    unhosted = _playing().filter(code=code, lease_until__isnull=True)
    return bool(unhosted.update(host_token=token, lease_until=Now() + LEASE))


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
    Process.objects.exclude(pk__in=Process.objects.alive()).delete()
