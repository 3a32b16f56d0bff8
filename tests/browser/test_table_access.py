"""No state of the table has an axe violation, and its end sets no trap for a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import TOUCH, ScriptedTable, centre, crowded_table
from tests.support.browsers import DESKTOP, axe_violations

PILES = "7H 2C 4D", "7S", "9S TC 4H"


def test_no_state_of_play_has_an_axe_violation(new_page):
    page = new_page(reduced_motion="reduce")
    table = ScriptedTable(page, *PILES, deal=False, handicaps=[500, 0, 0], time_limit_s=10)
    table.change_room(countdown_ms=3000)
    assert axe_violations(page) == []
    table.deal()
    table.flip(2).call(0, 400)
    page.get_by_role("button", name="Send an emoji").click()
    assert axe_violations(page) == []
    page.keyboard.press("Escape")
    table.advance()
    table.sync(rtt_ms=700, too_far=True)
    assert axe_violations(page) == []
    table.show(table.referee.pause(table.state.at_ms))
    table.change_room(status="paused", countdown_ms=None, pause={"by": "Bo", "resume_in_ms": 0})
    assert axe_violations(page) == []
    page.get_by_role("button", name="Menu").click()
    for summary in page.locator("#menu summary:visible").all():
        summary.click()
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert axe_violations(page) == []


@pytest.mark.parametrize("mine", [[], [0, 1, 2, 3]], ids=["watching", "sharing"])
def test_a_crowded_table_has_no_axe_violation(new_page, mine):
    page = new_page(DESKTOP, color_scheme="dark", reduced_motion="reduce")
    crowded_table(page, mine=mine)
    assert axe_violations(page) == []


def test_the_result_waits_until_the_slapping_stops(new_page):
    page = new_page(**TOUCH)
    page.clock.install()
    result = "<h1 id='result-heading' tabindex='-1'>Over</h1><button>Play again</button>"
    page.route("**/result/", lambda route: route.fulfill(body=result))
    table = ScriptedTable(page, *PILES).flip(2)
    finger = centre(page.locator("[data-action=snap]"))
    with page.expect_response("**/result/"):
        table.show(table.referee.stop(table.state.at_ms, "time"))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.9)
    for _ in range(10):
        page.touchscreen.tap(**finger)
        page.clock.run_for(500)
    assert page.get_by_role("button", name="Play again").count() == 0
    page.clock.resume()
    expect(page.get_by_role("heading", name="Over")).to_be_focused()
