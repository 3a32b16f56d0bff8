from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from games.engine.events import Ended, Paused
from games.models import Process
from games.services.storage import leases, store
from games.services.storage.store import Append
from tests.support.matches import guest, running_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return running_match(guest(), bots=1, events=2)


def pause(match, seq=3):
    return Append(match.pk, [Paused(seq=seq, at_ms=5000)])


def test_an_append_needs_the_token_and_the_next_seq(match):
    attempts = [("other", pause(match)), ("test", pause(match, 4)), ("test", pause(match)), ("test", pause(match))]
    assert [store.append_all(token, [append])[0] for token, append in attempts] == [False, False, True, False]
    assert [event.type for event in store.read_log(match).events] == ["dealt", "flipped", "paused"]


def test_one_deleted_or_broken_match_does_not_cost_the_others_their_commit(match):
    deleted, broken = (running_match(guest(), bots=1, events=2) for _ in range(2))
    appends = [pause(deleted), pause(broken), pause(match)]
    deleted.delete()
    broken.events.create(seq=3, type="paused", json="{}")
    refused, failed, stored = store.append_all("test", appends)
    assert (refused, type(failed), stored) == (False, IntegrityError, True)


def test_the_last_event_ends_the_row_and_writes_the_results_once(match):
    ending = Append(match.pk, [Ended(seq=3, at_ms=5000, reason="time", winners=(0, 1))])
    assert store.append_all("test", [ending, ending]) == [True, False]
    match.refresh_from_db()
    assert (match.status, match.end_reason, match.host_token) == ("ended", "time", "")
    assert [(seat.place, seat.result.cards) for seat in match.seats.all()] == [(1, 12), (1, 12)]


def test_a_lease_keeps_other_processes_off_until_it_runs_out(match):
    assert (leases.sweep("test"), leases.held_by("test").keys()) == ({}, {match.code})
    assert (leases.sweep("other"), leases.claim("other", match.code)) == ({}, [])
    Process.objects.filter(token="test").update(lease_until=timezone.now() - timedelta(milliseconds=10))
    assert leases.claim("other", *leases.sweep("other")) == [match.code]
    assert store.append_all("test", [pause(match)]) == [False]
