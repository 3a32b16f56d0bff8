"""A family's Sunday: a leader, a child with a card, and a grandmother with an invitation."""

import re

from playwright.sync_api import expect

from tests.support.browsers import axe_violations, overflows_sideways

TABLE = re.compile(r"/m/\w{16}/$")


def check(page):
    assert (axe_violations(page), overflows_sideways(page)) == ([], False), page.url


def test_a_family_meets_at_one_table_and_a_removed_members_page_closes(new_page):
    mum, child, gran = (new_page(reduced_motion="reduce") for _ in range(3))
    mum.goto("/accounts/signup/")
    mum.locator("#id_username").fill("club-mum")
    for field in ("#id_password1", "#id_password2"):
        mum.locator(field).fill("purple-otter-jam")
    mum.get_by_role("button", name="Sign up").click()
    mum.wait_for_url("**/recovery-code/**")
    mum.goto("/clubs/new/")
    mum.get_by_label("Name of the club").fill("<b>Sundays")
    mum.get_by_role("button", name="Make the club").click()
    mum.get_by_role("button", name="Invite people").click()
    gran.goto(mum.locator("#link").input_value())
    gran.get_by_label("Your name").fill("Gran")
    gran.get_by_role("button", name="Join").click()
    expect(gran.get_by_role("heading", name="<b>Sundays")).to_be_visible()
    club = gran.url

    mum.goto(f"{club}children/")
    mum.get_by_label("Names").fill("Name\n" + "\n".join(f"Child {letter}" for letter in "ABCDEFGHI"))
    mum.get_by_role("button", name="Add").click()
    mum.get_by_role("button", name="Yes, add them").click()
    card = mum.locator(".sign-in-card a").first.get_attribute("href")
    assert len(re.findall(rb"/Type /Page\b", mum.pdf(format="Letter"))) == 2

    referrers = []
    child.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    child.goto(card)
    child.get_by_role("button", name="That’s me!").click()
    expect(child.locator("#play")).to_be_visible()
    assert [each for each in referrers if "/card/" in each] == []
    check(child)
    child.locator("#play").click()
    child.wait_for_url(TABLE)
    expect(gran.locator("[data-state=seated]")).to_contain_text("Child A")

    mum.goto(f"{club}people/")
    mum.get_by_role("link", name="Remove").click()
    check(gran)
    mum.get_by_role("button", name="Yes, remove").click()
    expect(gran.get_by_text("This link is for the people in a club")).to_be_visible()
    mum.goto("/")
    mum.locator(".my-clubs").get_by_role("button", name="Play").click()
    mum.wait_for_url(child.url)
