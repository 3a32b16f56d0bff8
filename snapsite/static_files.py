"""Serves the static files, compressed, with no `collectstatic` step for the host to forget."""

import hashlib
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

# Processes of an earlier release may still be serving theirs.
COPIES_KEPT = 3
VERSIONED = re.compile(r"^/static/[0-9a-f]{12}/")


def version(folder: Path) -> str:
    """Changes with the content of our files, and with Django's own. It is the same on every machine."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def with_static_files(application: Any) -> Any:
    """Browsers keep this version for ever. Asking for another, as during an upgrade, they get this one for now."""
    root = _collected()
    for_now = ServeStaticASGI(application, root=root, prefix="/static/", max_age=0)

    async def any_version(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await for_now({**scope, "path": VERSIONED.sub("/static/", scope["path"])}, receive, send)

    return ServeStaticASGI(any_version, root=root, prefix=settings.STATIC_URL, immutable_file_test=VERSIONED.pattern)


def _collected() -> Path:
    """A folder with a copy of each file and its compressed twin, made once for each version."""
    home: Path = settings.SNAP_DATA_DIR / "static"
    folder = home / version(settings.STATICFILES_DIRS[0])
    if not folder.exists():
        home.mkdir(exist_ok=True)
        for old in sorted(home.glob("[0-9a-f]*"), key=lambda path: path.stat().st_mtime)[:-COPIES_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        _copy_to(folder)
    return folder


def _copy_to(folder: Path) -> None:
    sources: dict[str, str] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            sources.setdefault(name, storage.path(name))
    draft = Path(tempfile.mkdtemp(prefix="under-way-", dir=folder.parent))
    compressor = Compressor(quiet=True, use_brotli=False, use_zstd=False)
    for name, source in sources.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, draft / name)
        if compressor.should_compress(name):
            compressor.compress(str(draft / name))
    try:
        draft.rename(folder)
    except OSError:
        # Another process got there first.
        shutil.rmtree(draft)
