import re
import shutil
from urllib.parse import urljoin

import httpx
import pytest

from tests.support.servers import ROOT, Server, started_together

IMPORT = re.compile(r'^import\b[^;]*?"(\.[^"]+)";', re.MULTILINE)
HASH = re.compile(r"\.[0-9a-f]{12}(?=\.)")
FOLDED = re.compile(r"^const (js\$\S+) = ", re.MULTILINE)
OTHER = "0123456789ab"


def stylesheet(server):
    return re.search(r'/static/css/common\.[^"]*css', httpx.get(server.url).text)[0]


def modules(address):
    """The answer for this script and for all that it imports, by address."""
    found, waiting = {}, [address]
    with httpx.Client() as browser:
        while waiting:
            if (address := waiting.pop()) not in found:
                found[address] = browser.get(address).raise_for_status()
                waiting += [urljoin(address, name) for name in IMPORT.findall(found[address].text)]
    return found


def kept_for_ever(answer):
    return "immutable" in answer.raise_for_status().headers["Cache-Control"]


def test_only_this_versions_static_files_are_kept_for_ever(server):
    assert kept_for_ever(httpx.get(server.url + stylesheet(server)))
    for path in ("css/base.css", f"css/base.{OTHER}.css", f"{OTHER}/css/base.css"):
        answer = httpx.get(f"{server.url}/static/{path}")
        assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "max-age=0, public")


@pytest.mark.parametrize("path", ["js/none.js", f"js/none.{OTHER}.js", f"{OTHER}/js/none.js", "%2e%2e/secret-key"])
def test_what_no_version_has_is_not_found(server, path):
    assert httpx.get(f"{server.url}/static/{path}").status_code == 404


@pytest.mark.parametrize("page", ["live", "replay"])
def test_a_page_of_an_earlier_or_later_version_gets_each_of_our_modules_once(server, page):
    entry, *imported = modules(f"{server.url}/static/js/{page}/page.{OTHER}.js").values()
    assert not kept_for_ever(entry)
    assert len({HASH.sub("", answer.url.path) for answer in imported}) == len(imported) > 3
    assert "@import" not in entry.text
    assert all(kept_for_ever(answer) and answer.headers["Content-Encoding"] == "gzip" for answer in imported)


def test_a_page_with_the_version_in_a_folders_name_gets_its_scripts(server):
    found = modules(f"{server.url}/static/{OTHER}/js/live/page.js")
    assert f"{server.url}/static/{OTHER}/js/table/mascot.js" in found
    assert not any(map(kept_for_ever, found.values()))


def test_changing_a_module_renames_those_that_import_it_while_the_earlier_version_still_serves(tmp_path, redis):
    shutil.copytree(ROOT / "static", tmp_path / "assets")
    (tmp_path / "later.py").write_text("from snapsite.settings import *\nSTATICFILES_DIRS = [SNAP_DATA_DIR / 'assets']")
    with (tmp_path / "assets/js/i18n.js").open("a") as file:
        file.write("void 12345;\n")
    both = {"collects": True, "REDIS_URL": redis.url}
    later = Server(tmp_path, DJANGO_SETTINGS_MODULE="later", PYTHONPATH=tmp_path, **both)
    with Server(tmp_path, **both) as earlier, later:
        pages = [httpx.get(f"{each.url}/how-to-play/").text for each in (earlier, later)]
        scripts = {re.search(r"/static/js/site/practice\.\w+\.js", page)[0] for page in pages}
        assert len(scripts) == 2
        assert stylesheet(earlier) == stylesheet(later)
        for server in (earlier, later):
            for script in scripts:
                text = "".join(answer.text for answer in modules(server.url + script).values())
                assert ("void 12345;" in text) == (server is later)


def test_processes_that_start_together_leave_one_copy_which_a_restart_reuses(tmp_path, redis):
    with started_together(tmp_path, count=3, collects=True, REDIS_URL=redis.url) as servers:
        assert all(kept_for_ever(httpx.get(server.url + stylesheet(servers[0]))) for server in servers)
    made = (tmp_path / "static").stat().st_mtime_ns
    with Server(tmp_path, collects=True):
        assert (tmp_path / "static").stat().st_mtime_ns == made
    assert len(list((tmp_path / "static").iterdir())) == 1


def test_other_commands_collect_nothing_and_use_plain_names(tmp_path):
    server = Server(tmp_path, collects=True)
    server.run("migrate")
    page = server.shell("from django.test import Client; print(Client().get('/', HTTP_HOST='localhost').text)")
    assert "/static/css/common.css" in page
    assert not (tmp_path / "static").exists()


def test_runserver_serves_the_source_as_it_is(tmp_path):
    server = Server(tmp_path, SNAP_DEBUG="on")
    server.run("migrate")
    server.command = [*server.snapsite, "runserver", "--noreload", str(server.port)]
    with server:
        assert stylesheet(server) == "/static/css/common.css"
        assert httpx.get(f"{server.url}/static/js/live/page.js").text == (ROOT / "static/js/live/page.js").read_text()


@pytest.mark.parametrize("page", ["", "replay/"])
def test_a_table_and_a_replay_come_in_few_files_and_get_no_module_twice(server, page):
    code = server.run("import_match", ROOT / "tests/logs/draw.json").stdout.split()[-1]
    html = httpx.get(f"{server.url}/m/{code}/{page}").text
    files = {}
    for address in re.findall(r'"(/static/[^"]+\.(?:js|css))"', html):
        files |= modules(server.url + address)
    assert len(files) < 16
    folded = {name.replace("$", "/") for each in files.values() for name in FOLDED.findall(each.text)}
    assert "js/table/table" in folded
    apart = {address.split("/static/")[1].split(".")[0] for address in files if "/page." not in address}
    assert not folded & apart
    assert not any("@import" in each.text for each in files.values())
