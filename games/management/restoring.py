"""Putting a backup in the SQLite database's place. Nothing is touched until a copy of it has passed every check."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.management import company
from games.services.storage import backups
from games.services.storage.backups import KEY_FILE

IN_USE = "Snap is running, or another program has its database open. Stop it first."


class Restored(NamedTuple):
    key_fits: bool
    # What was there before, if anything was.
    replaced: Path | None


def restore(file: Path) -> Restored:
    database = backups.database_file()
    _require_owner(database)
    with (
        company.nobody_serving(refusal=IN_USE),
        # Beside the database, so that a rename puts it in place.
        tempfile.TemporaryDirectory(prefix="restoring-", dir=database.parent) as scratch,
    ):
        draft = Path(scratch) / database.name
        draft.touch(mode=0o600)
        shutil.copyfile(file, draft)
        # A database that was copied by hand may have its last changes in there.
        if (log := _companion(file, "-wal")).exists():
            shutil.copyfile(log, _companion(draft, "-wal"))
        try:
            with closing(sqlite3.connect(draft)) as copy:
                _check(copy, file)
                key = _choose_key(copy, file)
                key_fits = backups.fits(key, copy)
        except sqlite3.Error as error:
            raise CommandError(f"{file} is damaged, or is no backup of Snap: {error}.") from error
        _sync(draft)
        _require_unused(database)
        replaced = _set_aside(database) if database.exists() else None
        # SQLite would apply what is left of another database to this one.
        for suffix in ("-wal", "-shm", "-journal"):
            _companion(database, suffix).unlink(missing_ok=True)
        if key != settings.SECRET_KEY:
            _write_key(key, settings.SNAP_DATA_DIR)
        draft.replace(database)
    return Restored(key_fits, replaced)


def _check(copy: sqlite3.Connection, file: Path) -> None:
    [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise CommandError(f"{file} is damaged: {verdict.splitlines()[-1]}.")
    if not backups.has_table(copy, "games_match"):
        raise CommandError(f"{file} is no backup of Snap: it has none of Snap's tables.")
    applied = set(copy.execute("SELECT app, name FROM django_migrations WHERE app = 'games'"))
    if unknown := applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError(f"{file} is from a newer release, with the migration {min(unknown)[1]}. Upgrade Snap first.")


def _choose_key(copy: sqlite3.Connection, file: Path) -> str:
    """The first that fits. Earlier releases told hosts to keep the key's file beside their backups."""
    inside, beside = backups.take_key(copy), file.with_name(KEY_FILE)
    given = os.environ.get("SNAP_SECRET_KEY", "").strip()
    keys = [given, inside, beside.read_text(errors="replace").strip() if beside.is_file() else "", settings.SECRET_KEY]
    key = next((key for key in keys if key and backups.fits(key, copy)), settings.SECRET_KEY)
    if given and key != given:
        raise CommandError(
            f"SNAP_SECRET_KEY is not the key of {file}, so every guest would lose their matches and decks. Unset it, "
            f"here and for the server, and try again: the right key is then put in {settings.SNAP_DATA_DIR / KEY_FILE}."
        )
    return key


def _require_owner(database: Path) -> None:
    if database.exists() and database.stat().st_uid != os.geteuid():
        raise CommandError(f"{database} is another user's, who could not open the new one. Run this as that user.")


def _require_unused(database: Path) -> None:
    """Plain Daphne and other commands take no lock of ours, but SQLite knows of them."""
    if not database.exists():
        return
    try:
        with closing(sqlite3.connect(database, timeout=company.GRACE_S)) as current:
            current.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.Error as error:
        # Any other fault may be the very reason for restoring.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(IN_USE) from error


def _set_aside(database: Path) -> Path:
    """As it is, since it may be too damaged to copy. With its key beside it, it can be restored in its turn."""
    backups.own_folder().mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"replaced-{timezone.localtime():%Y%m%d-%H%M%S}-", dir=backups.own_folder()))
    _write_key(settings.SECRET_KEY, folder)
    for part in (database, _companion(database, "-wal")):
        if part.exists():
            shutil.move(part, folder)
    return folder / database.name


def _write_key(key: str, folder: Path) -> None:
    """Only its owner can read a temporary file."""
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
    _sync(Path(draft.name))
    Path(draft.name).replace(folder / KEY_FILE)


def _sync(file: Path) -> None:
    with file.open("rb") as stream:
        os.fsync(stream)


def _companion(database: Path, suffix: str) -> Path:
    return Path(f"{database}{suffix}")
