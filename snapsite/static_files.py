"""Serves the static files, compressed, with no `collectstatic` step for the host to forget."""

import hashlib
import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

# Processes of an earlier release may still be serving theirs.
COPIES_KEPT = 3


def with_static_files(application: Any) -> Any:
    # File names carry no hash, so browsers must ask whether theirs is still current.
    return ServeStaticASGI(application, root=_collected(), prefix=settings.STATIC_URL, max_age=0)


def _collected() -> Path:
    """A folder with a copy of each file and its compressed twin, made once for each version of the files."""
    sources: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            sources.setdefault(name, Path(storage.path(name)))
    stamps = sorted((name, path.stat().st_size, path.stat().st_mtime_ns) for name, path in sources.items())
    home = settings.SNAP_DATA_DIR / "static"
    folder = home / hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]
    if not folder.exists():
        home.mkdir(exist_ok=True)
        for old in sorted(home.glob("[0-9a-f]*"), key=lambda path: path.stat().st_mtime)[:-COPIES_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        _copy(sources, folder)
    return folder


def _copy(sources: dict[str, Path], folder: Path) -> None:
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
