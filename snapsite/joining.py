"""Makes one file of a page's many, as the static files are collected. The source runs as it is, and needs no build.

A replay has seventy of them, and a class of thirty asks for a table's sixty in the same second.
"""

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

JOINED_STYLES = ("css/common.css", "css/match/page.css", "css/replay/page.css")
JOINED_SCRIPTS = ("js/live/page.js", "js/replay/page.js")
# These run beside them. They and all that they import stay files of their own, or the page would have them twice.
OTHER_SCRIPTS = [f"js/site/{name}.js" for name in ("animals", "chooser", "dates", "forms", "next-player")]

STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
# The only forms that our modules use. Any other is left standing, and fails every test in a browser.
IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def joined(source: Path) -> dict[str, str]:
    """Each one's text, by its name."""
    styles = {name: _style(source, name) for name in JOINED_STYLES}
    return styles | {name: _script(source, name) for name in JOINED_SCRIPTS}


def _style(source: Path, name: str) -> str:
    return STYLE_IMPORT.sub(lambda found: _read(source, _beside(name, found[1])), _read(source, name))


def _script(source: Path, name: str) -> str:
    apart, modules = _in_order(source, OTHER_SCRIPTS), _in_order(source, [name])
    up = "../" * name.count("/")
    imports = [f'import * as {_variable(each)} from "{up}{each}";' for each in modules if each in apart]
    return "\n".join(imports + [_enclosed(each, text) for each, text in modules.items() if each not in apart])


def _in_order(source: Path, names: Iterable[str]) -> dict[str, str]:
    """The text of these modules and of all that they import, in the order in which a browser would run them."""
    modules: dict[str, str] = {}

    def visit(name: str) -> None:
        if name not in modules:
            for _, path in IMPORT.findall(text := _read(source, name)):
                visit(_beside(name, path))
            modules[name] = text

    for name in names:
        visit(name)
    return modules


def _enclosed(name: str, text: str) -> str:
    """A module as a function that returns its exports."""
    exports = ", ".join(exported for _, exported in EXPORT.findall(text))
    body = IMPORT.sub(
        lambda found: f"const {found[1].replace(' as ', ': ')} = {_variable(_beside(name, found[2]))};",
        EXPORT.sub(r"\1", text),
    )
    return f"const {_variable(name)} = (() => {{\n{body}return {{ {exports} }};\n}})();"


def _variable(name: str) -> str:
    return re.sub(r"\W", "$", name.removesuffix(".js"))


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _read(source: Path, name: str) -> str:
    return (source / name).read_text("utf-8")
