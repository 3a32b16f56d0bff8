from playwright.sync_api import expect

from tests.support.browsers import AXE, DESKTOP, axe_violations, overflows_sideways
from tests.support.clients import Person
from tests.support.moderators import PASSWORD, new_moderator

NAME = "<b>WWWWWWWWWWWWWWWWW</b>"


def check(page):
    if AXE.exists():
        # For this rule axe copies Django's imported stylesheets into the page, which the page's policy forbids.
        page.evaluate(AXE.read_text() + ";axe.configure({rules: [{id: 'no-autoplay-audio', enabled: false}]})")
    assert axe_violations(page) == []
    assert not overflows_sideways(page)


def test_a_child_reports_a_name_and_a_moderator_deals_with_it_on_a_phone(server, new_page):
    code = Person(server.url, NAME).open_table()
    child = new_page()
    child.goto(f"/m/{code}/report/")
    child.get_by_label(NAME).check()
    child.get_by_label("A rude or unkind name").check()
    check(child)
    child.get_by_role("button", name="Send the report").click()
    expect(child.get_by_role("heading", name="Thank you")).to_be_visible()

    page = new_page(color_scheme="dark")
    page.goto("/admin/")
    page.get_by_label("Username").fill(new_moderator(server))
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Overview")).to_be_visible()
    check(page)
    page.get_by_role("row").filter(has_text=NAME).get_by_role("link", name="A rude or unkind name").click()
    page.get_by_role("link", name="Rename", exact=True).click()
    page.get_by_label("New name").fill("Kind Camel")
    check(page)
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("status")).to_contain_text("to “Kind Camel”")
    check(page)

    page.goto(f"/admin/games/report/?q={code}")
    check(page)
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="light")
    page.locator("#action-toggle").check()
    expect(page.get_by_text("1 of 1 selected")).to_be_visible()
    check(page)
    page.get_by_role("combobox").select_option("handle")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.get_by_text("0 reports")).to_be_visible()

    page.goto(f"/admin/games/match/?q={code}")
    page.get_by_role("link", name=code).click()
    page.get_by_role("link", name="Stop the match").click()
    expect(page.get_by_text("with no winner")).to_be_visible()
    page.get_by_role("button", name="Stop the match").click()
    expect(page.get_by_role("status")).to_contain_text("Stopped the match.")
