"""Serves the static files, hashed and compressed, with no `collectstatic` step for the host to forget."""

import fcntl
import hashlib
import re
import shutil
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import HashedFilesMixin, staticfiles_storage
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

HASH = r"\.[0-9a-f]{12}\.\w+$"
# Pages get the bundles that are built from these.
SOURCES = ["js/*", "css/*"]
# A page from before an upgrade, out of a browser's cache, may ask for a script that has gone. It would stand dead.
HASHED_SCRIPT = re.compile(r"/static/.*\b[0-9a-f]{12}\b.*\.js")
RELOAD_ONCE = b'performance.getEntriesByType("navigation")[0]?.type === "reload" || location.reload();'


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # One bundle imports another, and has to call it what the page calls it.
    patterns = (
        *HashedFilesMixin.patterns,
        ("bundles/*.js", [(r'(?P<matched>"(?P<url>\.\./[\w/-]+\.js)")', '"%(url)s"')]),
    )

    def stored_name(self, name: str) -> str:
        """Only a server has the hashed names."""
        return str(self.hashed_files.get(name, name))


def with_static_files(application: Any) -> Any:
    """Browsers keep a file with a hash in its name for ever."""
    root = _collected()
    staticfiles_storage.hashed_files = Storage(location=root).hashed_files  # type: ignore[attr-defined]

    async def no_such_file(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if HASHED_SCRIPT.fullmatch(scope["path"]):
            headers = [(b"content-type", b"text/javascript"), (b"cache-control", b"no-store")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": RELOAD_ONCE})
        else:
            await application(scope, receive, send)

    return ServeStaticASGI(no_such_file, root, settings.STATIC_URL, max_age=0, immutable_file_test=HASH)


def _collected() -> Path:
    """Of the processes that share a data folder, the first collects and the others wait for it."""
    home: Path = settings.SNAP_DATA_DIR / "static"
    home.mkdir(exist_ok=True)
    root, stamp, version = home / "files", home / "version", _version(settings.STATICFILES_DIRS[0])
    with stamp.open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if stamp.read_text() != version or not root.exists():
            # Empty until the end, in case this process dies halfway.
            stamp.write_text("")
            for old in home.glob("*/"):
                shutil.rmtree(old)
            command = collectstatic.Command()
            command.storage = Storage(location=root)
            call_command(command, interactive=False, verbosity=0, ignore_patterns=SOURCES)
            stamp.write_text(version)
    return root


def _version(source: Path) -> str:
    """Changes with our files, with Django's own, and with how they are collected."""
    digest = hashlib.sha256(django.__version__.encode() + Path(__file__).read_bytes())
    for path in sorted(path for path in source.rglob("*") if path.is_file()):
        digest.update(path.relative_to(source).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
