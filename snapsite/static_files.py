"""Serves the static files, hashed and compressed, with no `collectstatic` step for the host to forget."""

import hashlib
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import HashedFilesMixin, staticfiles_storage
from django.core.files.base import ContentFile
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from snapsite import joining

# Processes of an earlier release may still be serving theirs.
COPIES_KEPT = 3
HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
# Release 1.0 put its version in a folder's name.
PREFIX = re.compile(r"^/static/([0-9a-f]{12}/)?")
# Only a comment that has its lines to itself, which takes no parser to find.
COMMENT = re.compile(rb"^ *(//[^\n]*|/\*((?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django finds imports by pattern: one below the word "export", even in a comment, is reported as a missing file.
    support_js_module_import_aggregation = True
    # Only our scripts are modules. Searching the admin's libraries in every pass would add seconds to a start.
    patterns = tuple(each for each in HashedFilesMixin.patterns if each[0] == "*.css")
    _js_module_import_aggregation_patterns = (
        "js/*.js",
        HashedFilesMixin._js_module_import_aggregation_patterns[1],  # type: ignore[attr-defined]
    )
    # A chain of imports takes a pass for each link. A cycle never settles, and stops the server from starting.
    max_post_process_passes = 20

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        for name, text in joining.joined(settings.STATICFILES_DIRS[0]).items():
            self.delete(name)
            paths[name] = self, self.save(name, ContentFile(text.encode()))
        return super().post_process(paths, *args, **options)

    def _save(self, name: str, content: Any) -> str:
        """Comments and types would be a fifth of the table page. Their lines stay, so that an error's is still true."""
        if name.startswith(("js/", "css/")):
            source = b"".join(content.chunks())
            content = ContentFile(COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source))
        return str(super()._save(name, content))

    def stored_name(self, name: str) -> str:
        """Only a server has the hashed names."""
        return str(self.hashed_files.get(name, name))


def with_static_files(application: Any) -> Any:
    """Browsers keep this version's files for ever. Asking for another's, as in an upgrade, they get ours for now."""
    root = _collected()
    names = staticfiles_storage.hashed_files = Storage(location=root).hashed_files  # type: ignore[attr-defined]
    # Seldom asked, so it looks for each file when it is.
    for_now = ServeStaticASGI(None, root, autorefresh=True, max_age=0, immutable_file_test=lambda *_: False)

    async def any_version(scope: dict[str, Any], receive: Any, send: Any) -> None:
        name = PREFIX.sub("", scope["path"])
        plain = HASH.sub("", name)
        if plain in names:
            # A hashed module must import hashed ones, or the page would load under two names what has not changed.
            await for_now({**scope, "path": f"/{plain if name == plain else names[plain]}"}, receive, send)
        else:
            await application(scope, receive, send)

    return ServeStaticASGI(any_version, root, settings.STATIC_URL, max_age=0, immutable_file_test=HASH.pattern)


def _collected() -> Path:
    """Each version has a folder of its own, because `collectstatic` rewrites files that a process may be serving."""
    home: Path = settings.SNAP_DATA_DIR / "static"
    folder = home / _version(settings.STATICFILES_DIRS[0])
    if not folder.exists():
        home.mkdir(exist_ok=True)
        for old in sorted(home.glob("[0-9a-f]*"), key=lambda path: path.stat().st_mtime)[:-COPIES_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix="under-way-", dir=home) as draft:
            command = collectstatic.Command()
            command.storage = Storage(location=draft)
            call_command(command, interactive=False, verbosity=0)
            try:
                Path(draft).rename(folder)
            except OSError:
                # Another process may have got there first.
                if not folder.exists():
                    raise
    return folder


def _version(source: Path) -> str:
    """Changes with our files, with Django's own, and with how they are collected."""
    digest = hashlib.sha256(django.__version__.encode() + Path(__file__).read_bytes())
    digest.update(Path(joining.__file__).read_bytes())
    for path in sorted(path for path in source.rglob("*") if path.is_file()):
        digest.update(path.relative_to(source).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
