"""The link that makes the first administrator."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from games.models import Match, Player, Process
from games.services.common import site
from games.services.people import first_run
from games.variants.one_pile.options import OnePileOptions
from games.web.site.settings_form import as_text
from tests.support.matches import ended_match, guest
from tests.support.people import PASSWORD, browser, who

FIELDS = {"username": "grace", "password1": PASSWORD, "password2": PASSWORD, "site_name": "Oak", "contact": "Office"}


@pytest.fixture
def link(db, settings, tmp_path):
    settings.SNAP_DATA_DIR = tmp_path
    settings.SNAP_BACKUP_DAYS = 0
    return f"/first-run/{first_run.secret()}/"


def set_up(client, link, **fields):
    return client.post(link, FIELDS | {"kind": "family", "time_zone": "UTC"} | fields)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("family", "strangers=off"),
        ("school", "strangers=off sign_up=off typed_names=leaders own_decks=staff keep_days=30"),
        ("public", "typed_names=off pictures=staff keep_days=365"),
    ],
)
def test_each_kind_sets_what_it_says_and_leaves_no_warning(link, settings, limits_on, kind, changes):
    settings.SNAP_BACKUP_DAYS = 7
    before = as_text(site.read())
    assert set_up(host := browser(), link, kind=kind).status_code == 302
    changed = {f"{name}={value}" for name, value in as_text(site.read()).items() if value != before[name]}
    assert changed == {"name=Oak", "contact=Office", "time_zone=UTC", *changes.split()}
    soon = timezone.now() + timedelta(1)
    Process.objects.create(token="a", seen_at=soon, lease_until=soon, capacity=9, people=0)
    assert [check for check in host.get("/admin/").context["checks"] if check.remedy] == []


def test_the_link_is_the_same_for_every_process_and_works_once(link):
    assert link == f"/first-run/{first_run.secret()}/"
    assert browser().get(link)["Referrer-Policy"] == "strict-origin"
    assert set_up(browser(), f"/first-run/{'é' * 32}/").status_code == 410
    assert "not the same" in set_up(browser(), link, password2="another").text
    assert set_up(browser(), link, time_zone="Mars/Olympus").status_code == 200
    set_up(host := browser(), link)
    assert set_up(host, link, kind="school")["Location"] == "/admin/"
    assert set_up(browser(), link, username="eve").status_code == 410
    assert (Player.objects.get().is_superuser, first_run.secret(), site.read().keep_days) == (True, "", 0)
    Player.objects.update(is_superuser=False)
    assert browser().get(link).status_code == 410


def test_an_administrator_made_otherwise_ends_the_link(link):
    Player.objects.create_superuser("ada").save()
    assert browser().get(link).status_code == 410
    call_command("createsuperuser", username="bo", email="", interactive=False, verbosity=0)
    Player.objects.update(is_superuser=False)
    assert browser().get(link).status_code == 410


@pytest.mark.django_db(transaction=True)
def test_of_two_at_once_one_becomes_the_administrator(link):
    def attempt(username):
        try:
            return set_up(browser(), link, username=username).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(attempt, ["ada", "bo"])) == [302, 410]
    assert Player.objects.count() == 1


def test_a_site_that_has_been_played_on_is_asked_before_anything_goes(link):
    ended_match(child := guest(), bots=1, options=OnePileOptions(pairs=5))
    Match.objects.update(ended_at=timezone.now() - timedelta(40))
    host = browser(child)
    for agreed in ("", "public"):
        assert "Finished matches</th><td>1<" in set_up(host, link, kind="school", agreed=agreed).text
    assert site.read().changed_at is None
    set_up(host, link, kind="school", agreed="school")
    assert (site.read().keep_days, who(host).is_superuser, who(host) == child) == (30, True, False)


@pytest.mark.parametrize(
    ("variable", "zone", "day"), [("", "Pacific/Auckland", 2), ("America/Lima", "America/Lima", 1)]
)
def test_the_time_zone_moves_todays_run_and_the_admin(link, settings, monkeypatch, variable, zone, day):
    settings.SNAP_TIME_ZONE = variable
    set_up(host := browser(), link, time_zone="Pacific/Auckland")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 6, 1, 20, tzinfo=UTC))
    assert zone in host.get("/admin/about/").text
    assert host.get("/admin/").context["days"][0].start.day == site.today().day == day
    host.post("/daily/")
    assert Match.objects.get().day.day == day
