"""Keeps the public paths of earlier releases importable. The project itself uses only the new ones."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType

_PACKAGE_OF = {
    "people": "accounts attempts credentials history names personal_data players pruning rudeness",
    "matches": "access archive finding interruptions lobby rematches",
    "storage": "leases ratings results store",
    "moderation": "concerns",
}
# From the old path to the new. After a colon comes a name that did not go along with its module, or was changed.
MOVED = {
    **{
        f"games.services.{module}": f"games.services.{package}.{module}"
        for package, modules in _PACKAGE_OF.items()
        for module in modules.split()
    },
    "games.forms.tables": "games.forms.matches",
    "games.forms.tables:NewTableForm": "games.forms.matches:NewMatchForm",
    "games.services.concerns:CALLS_KEPT": "games.services.storage.results:CALLS_KEPT",
    "games.services.concerns:flag_suspects": "games.services.storage.results:flag_suspects",
    "games.services.finding:FOUND_TABLE_SIZE": "games.services.matches.finding:FOUND_MATCH_SIZE",
    "games.services.finding:TABLES_TRIED": "games.services.matches.finding:MATCHES_TRIED",
    "games.services.finding:public_tables": "games.services.matches.finding:public_matches",
    "games.services.lobby:open_table": "games.services.matches.lobby:open_room",
    "games.services.store:checkpoint": "games.services.storage.upkeep:checkpoint",
    "games.services.moderation": "games.services.moderation.sanctions",
}


class _OldPaths(MetaPathFinder, Loader):
    """An old path gives the very module that the new one does."""

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        home = sys.modules[module.__name__] = import_module(MOVED[module.__name__])
        for old, new in MOVED.items():
            if old.startswith(f"{module.__name__}:"):
                setattr(home, old.partition(":")[2], resolve_name(new))


def install() -> None:
    sys.meta_path.append(_OldPaths())


def names_once_in(package: str) -> Callable[[str], object]:
    """The `__getattr__` for a package that stands where a module stood."""
    return lambda name: getattr(import_module(MOVED[package]), name)
