"""Processes of two releases never share a database."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.management import releases
from games.models import Process


@pytest.mark.parametrize("command", ["migrate", "prune", "demo", "site"])
def test_a_newer_database_is_left_alone(transactional_db, command):
    (recorder := MigrationRecorder(connection)).record_applied("games", "9999_from_the_future")
    try:
        with pytest.raises(CommandError, match=r"newer release.*9999_from_the_future.*Install that release"):
            call_command(command)
    finally:
        recorder.record_unapplied("games", "9999_from_the_future")


@pytest.fixture
def other(transactional_db):
    return Process.objects.create(token="old", seen_at=timezone.now(), lease_until=timezone.now(), capacity=1, people=0)


def test_no_table_is_changed_while_another_release_is_alive(other, monkeypatch):
    monkeypatch.setattr(releases.time, "sleep", lambda _: Process.objects.update(seen_at=timezone.now()))
    call_command("migrate", verbosity=0)
    applied = MigrationRecorder(connection).applied_migrations().keys()
    with pytest.raises(CommandError, match=r"Another release of Snap is running.*Stop all its processes"):
        call_command("migrate", "sessions", "zero", verbosity=0)
    assert MigrationRecorder(connection).applied_migrations().keys() == applied


def test_a_process_that_was_just_killed_is_waited_out(other, monkeypatch):
    monkeypatch.setattr(releases.time, "sleep", lambda _: Process.objects.update(seen_at=other.seen_at - timedelta(1)))
    releases.require_no_other_release()
    assert not Process.objects.alive().exists()
