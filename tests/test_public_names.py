"""released_names.txt has a line for each public module of the releases so far: its path, and then its names."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from games.moved import MOVED
from tests.support.servers import ROOT

RELEASED = [line.split() for line in Path(__file__).with_name("released_names.txt").read_text().splitlines()]


@pytest.mark.parametrize(
    ("path", "names"), [(path, names) for path, *names in RELEASED], ids=lambda each: str(each)[:30]
)
def test_every_released_name_can_still_be_imported(path, names):
    module = import_module(path)
    assert [name for name in names if not hasattr(module, name)] == []


def test_a_new_program_gets_the_same_modules_by_their_old_paths():
    program = """
import django; django.setup()
import games.services.links, games.services.store
from games.services import lobby, moderation
from games.services.concerns import flag_suspects
from games.services.moderation import ban
from games.services.matches import lobby as new_lobby
assert lobby is new_lobby and lobby.open_table is lobby.open_room
assert games.services.store is games.services.storage.store and ban is moderation.sanctions.ban
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_the_project_itself_imports_no_old_path():
    source = "".join(path.read_text() for top in ("games", "snapsite") for path in (ROOT / top).rglob("*.py"))
    imported = {
        f"{module}.{name}"
        for module, names in re.findall(r"from (\S+) import (.+)", source)
        for name in names.split(", ")
    }
    old = [path for path in MOVED if path != "games.services.moderation"]
    assert [name for name in imported if any(f"{name}.".startswith(f"{path}.") for path in old)] == []
