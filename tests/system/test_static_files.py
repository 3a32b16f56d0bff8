import json
import re
import shutil
from collections import Counter
from urllib.parse import urljoin

import httpx
import pytest

from tests.support.servers import ROOT, Server, started_together

IMPORT = re.compile(r'(?:from|import)"(\.[^"]+)"')
HASH = re.compile(r"\.[0-9a-f]{12}(?=\.)")
OTHER = "0123456789ab"
CONTENTS = json.loads((ROOT / "static/bundles/contents.json").read_text())


def stylesheet(server):
    return re.search(r'/static/bundles/common/every-page\.[^"]*css', httpx.get(server.url).text)[0]


def files_of(url):
    """The answer for each script and style sheet of this page, and for all that they import, by address."""
    with httpx.Client() as browser:
        names = re.findall(r'"(/static/[^"]+\.(?:js|css))"', browser.get(url).raise_for_status().text)
        found, waiting = {}, [urljoin(url, name) for name in names]
        while waiting:
            if (address := waiting.pop()) not in found:
                found[address] = browser.get(address).raise_for_status()
                waiting += [urljoin(address, name) for name in IMPORT.findall(found[address].text)]
    return found


def bundles_of(template):
    """The scripts that a template names, with those of all that it extends or includes."""
    path = ROOT / "templates" / template
    # How to play includes one template for each game, from a folder.
    text = "".join(each.read_text() for each in (path.glob("*.html") if path.is_dir() else [path]))
    others = re.findall(r'{% (?:extends|include) "(?!admin/)([^"]+)"', text)
    return set(re.findall(r"'bundles/([^']+\.js)'", text)).union(*map(bundles_of, others))


def kept_for_ever(answer):
    return "immutable" in answer.raise_for_status().headers["Cache-Control"]


def test_only_a_file_with_a_hash_in_its_name_is_kept_for_ever(server):
    assert kept_for_ever(httpx.get(server.url + stylesheet(server)))
    answer = httpx.get(f"{server.url}/static/bundles/common/every-page.css")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "max-age=0, public")


@pytest.mark.parametrize(
    "path",
    ["bundles/none.js", f"bundles/site/home.{OTHER}.css", "js/lib/dom.js", "%2e%2e/version", "%2e%2e/secret-key"],
)
def test_what_is_not_served_is_not_found(server, path):
    assert httpx.get(f"{server.url}/static/{path}").status_code == 404


@pytest.mark.parametrize("path", [f"bundles/matches/page.{OTHER}.js", f"{OTHER}/js/live/page.js"])
def test_a_script_of_another_release_reloads_its_page_and_is_not_kept(server, path):
    answer = httpx.get(f"{server.url}/static/{path}")
    assert ("location.reload()" in answer.text, answer.headers["Cache-Control"]) == (True, "no-store")


def test_an_upgrade_renames_what_imports_a_changed_bundle_and_leaves_one_copy(tmp_path):
    shutil.copytree(ROOT / "static", tmp_path / "assets")
    (tmp_path / "later.py").write_text("from snapsite.settings import *\nSTATICFILES_DIRS = [SNAP_DATA_DIR / 'assets']")
    with (tmp_path / "assets/bundles/common/cards.js").open("a") as file:
        file.write("void 12345;\n")
    names = []
    for changes in ({}, {"DJANGO_SETTINGS_MODULE": "later", "PYTHONPATH": tmp_path}):
        with Server(tmp_path, collects=True, **changes) as server:
            files = files_of(f"{server.url}/how-to-play/").values()
        assert any("void 12345;" in answer.text for answer in files) == bool(changes)
        names.append({answer.url.path.rpartition("/")[2] for answer in files})
    assert {HASH.sub("", name) for name in names[1] - names[0]} == {"cards.js", "pictures.js", "practice.js"}
    assert len(list((tmp_path / "static").rglob("practice.*.js"))) == 1


def test_processes_that_start_together_share_one_copy_which_a_restart_reuses(tmp_path, redis):
    with started_together(tmp_path, count=3, collects=True, REDIS_URL=redis.url) as servers:
        assert all(kept_for_ever(httpx.get(server.url + stylesheet(servers[0]))) for server in servers)
    made = {path: path.stat().st_mtime_ns for path in (tmp_path / "static").rglob("*")}
    with Server(tmp_path, collects=True):
        assert {path: path.stat().st_mtime_ns for path in (tmp_path / "static").rglob("*")} == made


def test_other_commands_collect_nothing_and_use_plain_names(tmp_path):
    server = Server(tmp_path, collects=True)
    server.run("migrate")
    page = server.shell("from django.test import Client; print(Client().get('/', HTTP_HOST='localhost').text)")
    assert "/static/bundles/common/every-page.css" in page
    assert not (tmp_path / "static").exists()


def test_runserver_serves_the_bundles_as_they_are(tmp_path):
    server = Server(tmp_path, SNAP_DEBUG="on")
    server.run("migrate")
    server.command = [*server.snapsite, "runserver", "--noreload", str(server.port)]
    with server:
        assert stylesheet(server) == "/static/bundles/common/every-page.css"
        path = "static/bundles/matches/page.js"
        assert httpx.get(f"{server.url}/{path}").text == (ROOT / path).read_text()


@pytest.mark.parametrize("page", ["", "replay/"])
def test_a_table_and_a_replay_come_in_five_files_that_are_compressed_and_kept(server, page):
    code = server.run("import_match", ROOT / "tests/logs/draw.json").stdout.split()[-1]
    files = files_of(f"{server.url}/m/{code}/{page}").values()
    assert len(files) == 5
    assert all(kept_for_ever(answer) and answer.headers["Content-Encoding"] == "gzip" for answer in files)
    assert not any("@import" in answer.text for answer in files)


def test_no_page_gets_a_module_twice():
    for template in (ROOT / "templates").rglob("*.html"):
        bundles = bundles_of(template)
        for name in list(bundles):
            bundles |= {
                path.removeprefix("../") for path in IMPORT.findall((ROOT / "static/bundles" / name).read_text())
            }
        counts = Counter(module for name in bundles for module in CONTENTS[name])
        assert [module for module, count in counts.items() if count > 1] == [], template
