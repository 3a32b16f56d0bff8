"""backup, restore, and the copy before an upgrade."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.management.company import Company
from tests.support.clients import Person
from tests.support.servers import ROOT, Server


def sql(file, script):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return [database.execute(statement).fetchall() for statement in script.split(";")][-1]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


@pytest.fixture(scope="module")
def old_site(tmp_path_factory):
    """A backup of a site that had one guest."""
    with Server(tmp_path_factory.mktemp("old")) as server:
        zoe = Person(server.url, "Zoe")
        zoe.open_table()
        backup = server.run("backup").stdout.strip()
        refusal = server.run("restore", backup, check=False).stderr
    key = (server.folder / "secret-key").read_text()
    return SimpleNamespace(backup=backup, key=key, session=zoe.http.cookies["sessionid"], refusal=refusal)


@pytest.fixture
def backup(old_site, tmp_path):
    (tmp_path / "disk").mkdir()
    return shutil.copy(old_site.backup, tmp_path / "disk" / "my backup.sqlite3")


@pytest.fixture
def here(tmp_path, settings, monkeypatch):
    """This process's commands work on a data folder that has another database, and another key."""
    folder = settings.SNAP_DATA_DIR = tmp_path / "data"
    folder.mkdir()
    settings.SECRET_KEY = "the present key"
    (folder / "secret-key").write_text(settings.SECRET_KEY)
    monkeypatch.setitem(connection.settings_dict, "NAME", folder / "snap.sqlite3")
    sql(folder / "snap.sqlite3", "PRAGMA journal_mode=WAL; CREATE TABLE present (n)")
    return folder


def test_one_file_brings_a_guest_back_on_a_new_machine(old_site, backup, tmp_path):
    assert "Snap is running" in old_site.refusal
    new = Server(tmp_path / "new")
    assert new.run("restore", backup).stderr == ""
    assert {
        file.stat().st_mode & 0o077 for file in (backup, new.folder / "secret-key", new.folder / "snap.sqlite3")
    } == {0}
    assert old_site.key.encode() not in (new.folder / "snap.sqlite3").read_bytes()
    with new:
        assert "Zoe" in Person(new.url).get("/me/", headers={"Cookie": f"sessionid={old_site.session}"}).text


@pytest.mark.parametrize("key_is", ["beside it", "in the data folder", "lost"])
def test_a_backup_without_a_key_restores(old_site, backup, here, settings, capsys, key_is):
    sql(backup, "DROP TABLE snap_backup")
    backup.with_name("secret-key").write_text(f"{old_site.key}\n" if key_is == "beside it" else "another site's")
    if key_is == "in the data folder":
        (here / "secret-key").write_text(old_site.key)
        settings.SECRET_KEY = old_site.key
    call_command("restore", backup)
    assert sql(here / "snap.sqlite3", "SELECT name FROM games_player") == [("Zoe",)]
    assert (here / "secret-key").read_text() == ("the present key" if key_is == "lost" else old_site.key)
    assert ("lacks its secret key" in capsys.readouterr().err) == (key_is == "lost")


def test_a_key_in_the_environment_must_be_the_backups(old_site, backup, here, settings, monkeypatch):
    before = contents(here)
    monkeypatch.setenv("SNAP_SECRET_KEY", settings.SECRET_KEY)
    with pytest.raises(CommandError, match="SNAP_SECRET_KEY is not the key") as raised:
        call_command("restore", backup)
    assert (contents(here), old_site.key in str(raised.value)) == (before, False)
    settings.SECRET_KEY = old_site.key
    monkeypatch.setenv("SNAP_SECRET_KEY", old_site.key)
    call_command("restore", backup)
    assert (here / "secret-key").read_text() == "the present key"


def test_what_is_replaced_comes_back_with_its_key_and_its_last_changes(old_site, backup, here, settings):
    call_command("restore", backup)
    settings.SECRET_KEY = old_site.key
    crash = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2]); os._exit(0)"
    change = "PRAGMA journal_mode=WAL; UPDATE games_player SET name = 'Later'"
    subprocess.run([sys.executable, "-c", crash, here / "snap.sqlite3", change], check=True)
    assert (here / "snap.sqlite3-wal").stat().st_size
    first = set(here.glob("backups/replaced-*/snap.sqlite3"))
    call_command("restore", backup)
    assert sql(here / "snap.sqlite3", "SELECT name FROM games_player") == [("Zoe",)]

    [second] = set(here.glob("backups/replaced-*/snap.sqlite3")) - first
    settings.SECRET_KEY = "yet another"
    (here / "secret-key").write_text(settings.SECRET_KEY)
    call_command("restore", second)
    assert sql(here / "snap.sqlite3", "SELECT name FROM games_player") == [("Later",)]
    assert (here / "secret-key").read_text() == old_site.key


def test_a_ruined_database_is_replaced_and_kept(backup, here):
    (here / "snap.sqlite3").write_text("ruined" * 999)
    call_command("restore", backup)
    assert sql(here / "snap.sqlite3", "SELECT name FROM games_player") == [("Zoe",)]
    assert [file.read_text() for file in here.glob("backups/*/snap.sqlite3")] == ["ruined" * 999]


NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '')"
BAD_INDEX = (
    "CREATE INDEX bad ON games_player (name); PRAGMA writable_schema=ON;"
    "UPDATE sqlite_master SET sql = 'CREATE INDEX bad ON games_player (username)' WHERE name = 'bad'"
)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(b""), "no backup of Snap"),
        (lambda file: file.write_bytes(b"PGDMP" * 999), "no backup of Snap"),
        (lambda file: os.truncate(file, file.stat().st_size // 2), "is damaged"),
        (lambda file: sql(file, BAD_INDEX), "is damaged: row"),
        (lambda file: sql(file, NEWER), "newer release, with the migration 9999_later"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(backup, here, spoil, cause):
    before = contents(here)
    spoil(backup)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", backup)
    assert contents(here) == before


def test_nothing_is_restored_under_a_server_or_another_program(backup, here, settings, monkeypatch):
    monkeypatch.setattr("games.management.company.GRACE_S", 0)
    with closing(sqlite3.connect(here / "snap.sqlite3")) as idle:
        idle.execute("SELECT * FROM present").fetchall()
        with pytest.raises(CommandError, match="Stop it first"):
            call_command("restore", backup)
    settings.REDIS_URL = "redis://127.0.0.1"
    (server := Company()).join()
    with closing(server._holder), pytest.raises(CommandError, match="Stop it first"):
        call_command("restore", backup)
    assert sql(here / "snap.sqlite3", "SELECT * FROM present") == []


def test_nothing_is_restored_that_its_owner_could_not_open(backup, here, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: os.getuid() + 1)
    with pytest.raises(CommandError, match="Run this as that user"):
        call_command("restore", backup)


def test_a_backup_put_back_by_hand_is_backed_up_with_the_key_in_use(old_site, backup, tmp_path):
    site = Server(tmp_path / "new", SNAP_SECRET_KEY="not the server's")
    shutil.copy(backup, site.folder / "snap.sqlite3")
    assert "give this command the same" in site.run("backup", tmp_path / "again").stderr
    assert sql(tmp_path / "again", "SELECT * FROM snap_backup") == [("not the server's",)]
    assert old_site.key.encode() not in (tmp_path / "again").read_bytes()


def test_an_upgrade_needs_a_copy_that_restores_and_the_last_three_are_kept(tmp_path):
    site, folder = Server(tmp_path, PYTHONPATH=str(ROOT)), tmp_path / "backups"
    site.shell("from tests.support.released import fill; fill()")
    assert not folder.exists()
    state = "SELECT max(name), (SELECT count(*) FROM games_event) FROM django_migrations WHERE app = 'games'"
    released = sql(tmp_path / "snap.sqlite3", state)

    folder.touch()
    assert "not upgraded without a copy" in site.run("site", check=False).stderr
    assert sql(tmp_path / "snap.sqlite3", state) == released
    folder.unlink()

    folder.mkdir()
    earlier = ["snap-1.sqlite3", *(f"before-upgrade-from-{name}.sqlite3" for name in "abc")]
    for age, name in enumerate(earlier):
        (folder / name).touch()
        os.utime(folder / name, (age, age))
    copy = folder / "before-upgrade-from-0001.sqlite3"
    assert str(copy) in site.run("migrate").stderr
    assert site.run("site").stderr == ""
    assert {file.name for file in folder.iterdir()} == {earlier[0], *earlier[2:], copy.name}
    site.run("restore", copy)
    assert sql(tmp_path / "snap.sqlite3", state) == released
