"""The `snapsite` command, which is also `manage.py`."""

import os
import platform
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from snapsite import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    if platform.system() == "Windows":
        sys.exit("Snap does not run on Windows itself, so install it in WSL or in a container.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "snapsite.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"snapsite: {error}")
    execute_from_command_line(sys.argv)
