"""The Chromium on the PATH, and axe."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program
from tests.support.servers import ROOT

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
AXE = ROOT / "node_modules/axe-core/axe.min.js"

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    # The shell does the same work with two thirds of the CPU.
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


def with_sources(page):
    """Lets this page import single modules from /static/js/. A server has only the bundles."""
    page.route("**/static/js/**", lambda route: route.fulfill(path=ROOT / urlsplit(route.request.url).path[1:]))
    return page


def axe_violations(page):
    if not AXE.exists():
        pytest.skip("axe is not installed: it needs Node and `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(violation["id"], [node["html"] for node in violation["nodes"]]) for violation in found]


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def fill_connection_pool(page):
    """Leaves the browser as many idle connections as it will keep."""
    page.evaluate(
        "Promise.all(Array.from({length: 12}, () => fetch('/healthz', {cache: 'no-store'}).then(r => r.text())))"
    )
