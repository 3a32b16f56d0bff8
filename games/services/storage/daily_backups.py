"""The backup that `serve` makes of SQLite each day, and the removal of old ones."""

import fcntl
import logging
import time
from datetime import date, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from games.models import Player
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.storage import backups

logger = logging.getLogger(__name__)

LOOK_EVERY_S = 300
DRAFT_FORGOTTEN_AFTER_S = 3600


def days_kept() -> int:
    """0 if none are made."""
    return int(settings.SNAP_BACKUP_DAYS) if connection.vendor == "sqlite" else 0


def folder() -> Path:
    chosen: Path | None = settings.SNAP_BACKUP_DIR
    return chosen or backups.own_folder()


def make_if_due() -> None:
    """A failure is noted for the admin, and the next look tries again. An empty site has nothing to lose."""
    if not days_kept() or not Player.objects.exists():
        return
    try:
        with (settings.SNAP_DATA_DIR / "backups.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _make(site.today())
        problem = ""
    except BlockingIOError:
        # Another process is at it.
        return
    except Refused as refusal:
        problem = refusal.message
    except OSError as error:
        problem = f"Cannot use {error.filename or folder()}: {error.strerror}."
    if problem != site.read().backup_problem:
        if problem:
            logger.error("the daily backup failed: %s", problem)
        site.record_backup_problem(problem)


def _make(today: date) -> None:
    if not settings.SNAP_BACKUP_DIR:
        folder().mkdir(mode=0o700, exist_ok=True)
    elif not folder().is_dir():
        # Making it would hide a disk that is not mounted.
        raise Refused("backup", f"The folder {folder()} is missing.")
    # First, to make room.
    _remove_old(today)
    if not (file := _file_of(today)).exists():
        backups.require_room(folder())
        backups.write(file)
        site.record_backup()
        _remove_old(today)


def _remove_old(today: date) -> None:
    """The newest stays, however old. Drafts are left by a process that was stopped in mid-copy."""
    oldest = _file_of(today - timedelta(days=days_kept() - 1))
    for file in sorted(folder().glob(_file_of("????-??-??").name))[:-1]:
        if file < oldest:
            file.unlink()
    drafts = [*folder().glob(f"{_file_of('*').name}.*.partial*"), *settings.SNAP_DATA_DIR.glob("download-*.partial*")]
    for draft in drafts:
        if draft.stat().st_mtime < time.time() - DRAFT_FORGOTTEN_AFTER_S:
            draft.unlink()


def _file_of(day: date | str) -> Path:
    """Marked by the site, so that a new one on the same folder never removes the backups of one that was lost."""
    mark = salted_hmac("games.backups", "", algorithm="sha256").hexdigest()[:6]
    return folder() / f"daily-{day}-{mark}.sqlite3"
