from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Match, Player, Report
from games.services.matches import lobby
from games.services.retention import lots, pruning
from tests.support.erasing import prune
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import account, ban

pytestmark = pytest.mark.django_db


def ago(days):
    return timezone.now() - timedelta(days)


def test_a_stale_room_goes_and_then_its_idle_guest():
    waiting_match(guest("Gone"), size=2)
    kept = [ended_match(guest(), bots=1), running_match(guest(), bots=1)]
    Match.objects.update(seen_at=ago(8))
    Player.objects.update(seen_at=ago(31))
    kept.append(waiting_match(guest(), size=2))
    Match.objects.filter(pk=kept[-1].pk).update(seen_at=ago(6), created_at=ago(60))
    assert prune() == "Stale waiting rooms removed: 1\nIdle guests removed: 1\nExpired sessions removed: 0\n"
    assert set(Match.objects.all()) == set(kept)
    assert not Player.objects.filter(name="Gone").exists()


def test_only_idle_guests_with_nothing_to_their_name_go():
    teacher, banned, reported, _ = (guest(name) for name in ("Teacher", "Banned", "Reported", "Idle"))
    lobby.step_back(waiting_match(teacher, size=4), teacher)
    ban(banned)
    Report.objects.create(player=reported, reason=Report.Reason.NAME)
    account("Account")
    Player.objects.update(seen_at=ago(31))
    guest("New")
    prune()
    assert {player.name for player in Player.objects.all()} == {"Teacher", "Banned", "Reported", "Account", "New"}


def test_expired_sessions_go():
    for key, days in [("old", 1), ("fresh", -1)]:
        Session.objects.create(session_key=key, expire_date=ago(days))
    prune()
    assert Session.objects.get().pk == "fresh"


def test_it_lets_go_between_batches_and_spares_whoever_comes_back_meanwhile(monkeypatch):
    *_, last = [guest() for _ in range(5)]
    Player.objects.update(seen_at=ago(31))
    remaining = []

    def between_batches(_):
        remaining.append(Player.objects.count())
        Player.objects.filter(pk=last.pk).update(seen_at=timezone.now())

    monkeypatch.setattr(lots.time, "sleep", between_batches)
    idle = pruning.idle_guests()
    assert lots.erase(idle._replace(rows=idle.rows.order_by("pk"), batch=2)) == 4
    assert remaining == [3, 1, 1]
