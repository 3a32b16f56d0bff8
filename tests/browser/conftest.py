from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.support.browsers import PHONE, chromium
from tests.system.conftest import server as server


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a browser profile of its own. A script error or a blocked resource fails the test."""
    contexts, problems = [], []

    def open_page(viewport=PHONE, **options):
        context = browser.new_context(**{"base_url": server.url, "viewport": viewport, **options})
        context.set_default_timeout(30_000)
        context.on("weberror", lambda failure: problems.append(str(failure.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield open_page
    during_the_test = list(problems)
    for context in contexts:
        # Closing a context can hang for ever on a page that is halfway to another address.
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank", timeout=5000)
        context.close()
    assert during_the_test == []


@pytest.fixture
def page(new_page):
    return new_page()
