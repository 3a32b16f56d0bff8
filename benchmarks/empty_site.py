"""A new site on SQLite, for a benchmark that asks for pages in its own process."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import call_command


@contextmanager
def empty_site() -> Iterator[None]:
    """Sets Django up, so models can be imported only inside it."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="snapsite.settings", SNAP_DATA_DIR=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        # So that nothing need be collected.
        settings.STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
        yield
