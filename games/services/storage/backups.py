"""A backup is a plain SQLite file, with one more table for the secret key. Without that, no session would open."""

import os
import secrets
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import connection

from games.services.common.refusals import Refused
from games.services.storage import upkeep

KEY_TABLE = "snap_backup"
# The name of the key's own file in the data folder.
KEY_FILE = "secret-key"
# What a backup that the server makes leaves free on the database's disk.
ROOM_FOR_PLAY = 200 * 2**20
# A download passes through the server's memory.
LARGEST_DOWNLOAD = 250 * 2**20


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def own_folder() -> Path:
    folder: Path = settings.SNAP_DATA_DIR / "backups"
    return folder


def write(file: Path) -> None:
    """Copy the database, which may be in use. The file appears whole and checked, or not at all."""
    draft = file.with_name(f"{file.name}.{os.getpid()}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # Whoever reads it can sign in as anybody.
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(database_file(), timeout=20)) as database:
            database.execute("VACUUM INTO ?", [str(draft)])
        with closing(sqlite3.connect(draft)) as copy, copy:
            # A backup that was put back by hand has brought its key along.
            take_key(copy)
            copy.execute(f"CREATE TABLE {KEY_TABLE} (secret_key TEXT NOT NULL)")
            copy.execute(f"INSERT INTO {KEY_TABLE} VALUES (?)", [settings.SECRET_KEY])
        with closing(sqlite3.connect(draft)) as copy:
            if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise Refused("backup", f"Cannot write {file}: {error}") from error
    finally:
        if draft.exists():
            draft.unlink()


def require_room(folder: Path) -> None:
    """A backup must not be what fills the disk, since that stops play."""
    is_shared = folder.stat().st_dev == database_file().stat().st_dev
    needed = upkeep.size_in_bytes() + (ROOM_FOR_PLAY if is_shared else 0)
    if shutil.disk_usage(folder).free < needed:
        raise Refused("backup", f"The disk of {folder} is too full: a backup needs {needed // 2**20 + 1} MB free.")


def contents() -> bytes:
    """A new backup, of which no file stays here."""
    if upkeep.size_in_bytes() > LARGEST_DOWNLOAD:
        raise Refused("backup", f"The database is over {LARGEST_DOWNLOAD // 2**20} MB. Copy a daily backup instead.")
    require_room(settings.SNAP_DATA_DIR)
    file: Path = settings.SNAP_DATA_DIR / f"download-{secrets.token_hex(8)}.partial"
    try:
        write(file)
        return file.read_bytes()
    finally:
        file.unlink(missing_ok=True)


def take_key(copy: sqlite3.Connection) -> str:
    """Remove the key from a copy, and return it. The backups of earlier releases have none."""
    if not has_table(copy, KEY_TABLE):
        return ""
    [key] = copy.execute(f"SELECT max(secret_key) FROM {KEY_TABLE}").fetchone()
    copy.execute("PRAGMA secure_delete = ON")
    copy.execute(f"DROP TABLE {KEY_TABLE}")
    return key or ""


def fits(key: str, database: sqlite3.Connection) -> bool:
    """Whether this key signed the session that will last longest. Without sessions, any key will do."""
    if not has_table(database, "django_session"):
        return True
    try:
        for (signed,) in database.execute("SELECT session_data FROM django_session ORDER BY expire_date DESC LIMIT 1"):
            signing.loads(signed, key=key, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())
