"""Pages that nobody closes."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.tables import COUNT_SOUNDS, ScriptedTable, post


def test_the_next_day_a_tab_offers_that_days_run(page):
    post(page, "/daily/")
    page.clock.install()
    page.goto("/")
    old, new = (
        page.get_by_role("link", name="Carry on").and_(page.locator(".way a")),
        page.get_by_text("Play today’s run"),
    )
    expect(old).to_be_visible()
    expect(new).to_be_hidden()
    page.clock.pause_at(datetime.now(UTC) + timedelta(days=1))
    expect(new).to_be_visible()
    expect(old).to_be_hidden()


def test_the_audio_device_runs_only_while_there_may_be_something_to_hear(page):
    page.add_init_script(COUNT_SOUNDS)
    table = ScriptedTable(page, "2C", "2D")
    page.locator("#commentary").click()
    page.wait_for_function("() => audioRuns()")
    page.locator("#mute").click()
    page.wait_for_function("() => !audioRuns()")
    page.locator("#commentary").click()
    table.flip(2)
    assert not page.evaluate("audioRuns()")
    before = page.evaluate("sounds")
    page.locator("#mute").click()
    page.wait_for_function("(before) => audioRuns() && sounds > before", arg=before)
    table.call(0, 400)
    table.advance()
    assert table.frame["event"]["type"] == "ended"
    page.wait_for_function("() => !audioRuns()")


def test_a_page_from_before_an_upgrade_fetches_itself_anew(page):
    old = re.sub(r"\.[0-9a-f]{12}\.js", ".0123456789ab.js", page.request.get("/how-to-play/").text())
    page.route("**/how-to-play/", lambda route: route.fulfill(content_type="text/html", body=old), times=1)
    page.goto("/how-to-play/", wait_until="commit")
    expect(page.locator(".practice-pile .card")).to_have_count(2)
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
