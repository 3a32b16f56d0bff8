"""Each part of `npm run check` that guards a promise can fail."""

import re
import shutil
import subprocess

import pytest

from tests.support.programs import program
from tests.support.servers import ROOT


@pytest.fixture
def fails(tmp_path):
    """Adds to files in a copy of the source, runs a tool there, and returns its complaint."""
    if not (ROOT / "node_modules").exists():
        pytest.skip("the linters are not installed: they need Node and `npm ci`")
    for folder in ("static", "templates", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in [*ROOT.glob("*.json"), *ROOT.glob("*.config.js")]:
        shutil.copy(file, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")

    def run(command, additions):
        for name, text in additions.items():
            with (tmp_path / "static" / name).open("a") as file:
                file.write(text)
        done = subprocess.run([program("npx"), "--no", "-c", command], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode, done.stdout
        return done.stdout + done.stderr

    return run


def test_a_script_that_is_too_new_is_noticed(fails):
    lines = ["[].find(Boolean)", "[].findLast(Boolean)", "AbortSignal.timeout(1)", "new OffscreenCanvas(1, 1)"]
    lines += ['document.createElement("dialog").showModal()', "/(?<=a)b/.test('')"]
    said = fails("tsc; eslint static/js/a.js", {"js/a.js": ";\n".join(lines)})
    assert set(re.findall(r"(?:a\.js\(|^ +)(\d)[,:]", said, re.MULTILINE)) == set("23456")


def test_a_style_that_is_too_new_is_noticed(fails):
    style = "@media (width < 1px) {\na:has(b) {\n  color: color-mix(in srgb, red, red);\n  top: 0;\n}\n}"
    said = fails("stylelint --formatter unix static/css/a.css", {"css/a.css": style})
    assert re.findall(r"a\.css:(\d)", said) == ["1", "2", "3"]


def test_a_stale_bundle_is_noticed(fails):
    changes = {"js/lib/art/classic.js": "console.log(1);", "css/site/home.css": "a { top: 0 }", "bundles/old.js": ""}
    said = fails("node scripts/build.js --check", changes)
    assert set(re.findall(r"bundles/(\S+) is stale", said)) == {"common/cards.js", "site/home.css", "old.js"}


def test_an_import_upwards_sideways_or_in_a_circle_is_noticed(fails):
    wrong = {
        "lib/a.js": "../table/seat.js",
        "table/b.js": "../variants/index.js",
        "variants/piles/c.js": "../one-pile/game.js",
        "variants/piles/d.js": "../index.js",
        "pages/site/e.js": "../../variants/piles/game.js",
        "pages/site/f.js": "../matches/keys.js",
        "lib/g.js": "./h.js",
        "lib/h.js": "./g.js",
    }
    said = fails("biome lint --colors=off static/js", {f"js/{name}": f'import "{to}";' for name, to in wrong.items()})
    assert set(re.findall(r"static/js/(\S+?):1:\d+ lint/\w+/no(?:RestrictedImports|ImportCycles)", said)) == set(wrong)
