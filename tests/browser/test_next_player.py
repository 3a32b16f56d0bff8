import re

from playwright.sync_api import expect

from tests.support.browsers import axe_violations, overflows_sideways


def test_no_tab_and_no_step_back_shows_the_child_before(page, server):
    page.goto("/m/new/")
    page.locator("main [name=name]").fill("Quentin")
    page.locator("main [name=name]").press("Enter")
    page.wait_for_url(re.compile(r"/m/\w{16}/"))
    page.evaluate("localStorage['snap.level'] = 'quick'; localStorage['snap.muted'] = 'yes'")
    other_tab = page.context.new_page()
    other_tab.goto("/privacy/")
    assert (axe_violations(other_tab), overflows_sideways(other_tab)) == ([], False)
    page.goto("/accounts/")
    page.get_by_role("link", name="Next player").click()
    expect(page.get_by_role("main")).to_contain_text("This device will forget Quentin")
    assert (axe_violations(page), overflows_sideways(page)) == ([], False)
    page.get_by_role("button", name="Yes, next player").click()

    expect(page.get_by_text("Ready for the next player!")).to_be_visible()
    expect(other_tab).to_have_url(f"{server.url}/")
    assert page.evaluate("Object.keys(localStorage).sort()") == ["snap.muted", "snap.turn"]
    # Past the warning and My settings, to the table, which its link would still open.
    with page.expect_request(re.compile(r"/m/\w{16}/$")):
        page.evaluate("history.go(-3)")
    page.wait_for_url(f"{server.url}/")
    for tab in (page, other_tab):
        expect(tab.locator("#sign-in")).to_be_visible()
        expect(tab.locator("body")).not_to_contain_text("Quentin")
