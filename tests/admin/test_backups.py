"""The daily backup, and the one that an administrator downloads."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection

from games.services.common import site
from games.services.storage import backups, daily_backups
from tests.admin.conftest import history
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.SNAP_DATA_DIR, settings.SNAP_BACKUP_DIR = tmp_path, tmp_path / "disk"
    settings.SNAP_BACKUP_DIR.mkdir()
    return settings.SNAP_BACKUP_DIR


def warnings(client):
    return " ".join(f"{each.finding} {each.remedy}" for each in client.get("/admin/").context["checks"] if each.remedy)


def key_and_usernames(file):
    with closing(sqlite3.connect(file)) as copy:
        return copy.execute("SELECT secret_key, username FROM snap_backup, games_player").fetchall()


def test_one_is_made_a_day_and_kept_as_long_as_the_privacy_page_says(administrator, folder, settings, monkeypatch):
    def days_after_a_look_on(day):
        monkeypatch.setattr(site, "today", lambda: date(2026, 5, 31) + timedelta(day))
        daily_backups.make_if_due()
        return sorted(int(file.name[14:16]) for file in folder.glob("daily-2026-*"))

    settings.SNAP_BACKUP_DAYS = 3
    others = [folder / "daily-2020-01-01-abcdef.sqlite3", folder / "snap-20200101-120000.sqlite3"]
    for file in [*others, draft := folder.parent / "download-1.partial"]:
        file.touch()
        os.utime(file, (0, 0))
    assert [days_after_a_look_on(day) for day in (1, 1, 2, 3, 4, 20)] == [[1], [1], [1, 2], [1, 2, 3], [2, 3, 4], [20]]
    [newest] = set(folder.iterdir()) - set(others)
    assert (key_and_usernames(newest), newest.stat().st_mode & 0o077) == ([(settings.SECRET_KEY, "grace")], 0)
    assert [file.exists() for file in [*others, draft]] == [True, True, False]
    assert "daily backups for 3 days" in administrator.get("/privacy/").text
    settings.SNAP_BACKUP_DAYS = 0
    assert days_after_a_look_on(21) == [20]
    assert "daily backups" not in administrator.get("/privacy/").text


def test_a_missing_folder_or_a_full_disk_shows_until_it_is_mended(administrator, folder, monkeypatch):
    folder.rmdir()
    daily_backups.make_if_due()
    assert f"{folder} is missing" in warnings(administrator)
    folder.mkdir()
    with monkeypatch.context() as patched:
        patched.setattr(backups, "ROOM_FOR_PLAY", shutil.disk_usage(folder).total)
        daily_backups.make_if_due()
    assert ("is too full" in warnings(administrator), list(folder.iterdir())) == (True, [])
    daily_backups.make_if_due()
    assert "backup" not in warnings(administrator)


def test_a_copy_that_fails_its_check_is_not_kept(administrator, folder):
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE broken (n CHECK (n > 0))")
        cursor.executescript("PRAGMA ignore_check_constraints = ON; INSERT INTO broken VALUES (0)")
        cursor.execute("PRAGMA ignore_check_constraints = OFF")
        try:
            daily_backups.make_if_due()
        finally:
            cursor.execute("DROP TABLE broken")
    assert ("CHECK constraint failed" in warnings(administrator), list(folder.iterdir())) == (True, [])


def test_only_an_administrator_with_their_password_downloads_one(administrator, settings, tmp_path):
    grace = administrator.player
    grace.set_password(PASSWORD)
    grace.save()
    administrator.force_login(grace)
    assert "not your password" in administrator.post("/admin/backup/", {"password": "a guess"}).text
    response = administrator.post("/admin/backup/", {"password": PASSWORD})
    assert ("attachment" in response["Content-Disposition"], "no-store" in response["Cache-Control"]) == (True, True)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == []
    (file := tmp_path / "downloaded").write_bytes(response.content)
    assert key_and_usernames(file) == [(settings.SECRET_KEY, "grace")]
    assert history() == [("grace", "Site settings", "Downloaded a backup.")]

    grace.is_superuser = False
    grace.save()
    grace.user_permissions.set(Permission.objects.all())
    assert administrator.post("/admin/backup/", {"password": PASSWORD}).status_code == 403
    assert "/admin/backup/" not in administrator.get("/admin/").text
