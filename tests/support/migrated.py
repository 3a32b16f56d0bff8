"""Migrating takes longer than most tests do, so it is done once for each set of migrations, and then copied."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

import django

ROOT = Path(__file__).resolve().parents[2]
KEPT_IN = ROOT / ".pytest_cache" / "migrated"


def kept(name, write):
    """The file that `write(path)` makes. Of several workers, one makes it while the others wait."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(ROOT.glob("games/migrations/*.py")):
        digest.update(path.name.encode() + path.read_bytes())
    file = KEPT_IN / f"{digest.hexdigest()[:12]}-{name}"
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    with (KEPT_IN / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            with tempfile.TemporaryDirectory(dir=KEPT_IN) as folder:
                write(draft := Path(folder) / name)
                draft.rename(file)
    return file


def migrate(url):
    with tempfile.TemporaryDirectory() as folder:
        variables = {"DJANGO_SETTINGS_MODULE": "snapsite.settings", "SNAP_DATA_DIR": folder, "DATABASE_URL": url}
        command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity", "0"]
        subprocess.run(command, env=os.environ | variables, check=True)


def sqlite_file():
    return kept("snap.sqlite3", lambda path: migrate(f"sqlite:///{quote(str(path))}"))
