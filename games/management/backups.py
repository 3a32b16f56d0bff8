"""A backup is a plain SQLite file, with one more table for the secret key. Without that, no session would open."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.core.management import CommandError
from django.db import connection

KEY_TABLE = "snap_backup"
# The name of the key's own file in the data folder.
KEY_FILE = "secret-key"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def own_folder() -> Path:
    folder: Path = settings.SNAP_DATA_DIR / "backups"
    return folder


def write(file: Path) -> None:
    """Copy the database, which may be in use. The file appears whole or not at all."""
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
        draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {file}: {error}") from error
    finally:
        if draft.exists():
            draft.unlink()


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
