import pytest

from tests.support.browsers import PHONE, chromium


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
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page):
    return new_page()
