"""The table of Grab the pile."""

from playwright.sync_api import expect

from tests.browser.tables import ScriptedTable
from tests.browser.test_table_one_pile import hold_motion
from tests.support.browsers import axe_violations


def test_the_rules_are_pictured_the_pile_is_slapped_and_paws_come_down_in_order(page):
    hands = ("2C 7H 3C", "5D 4D 6D 8D 9D", "KH 7S 3H")
    table = ScriptedTable(page, *hands, preset="grab_wild", deal=False)
    expect(page.locator("#also li:visible")).to_contain_text(["Sandwich", "Any jack"])
    expect(page.locator("#also .card")).to_have_count(4)

    table.deal().flip(6)
    assert page.locator(".heap [data-card]").evaluate_all("all => all.map(c => c.dataset.card)") == ["7H", "4D", "7S"]
    expect(page.locator(".heap-card")).to_have_count(3)
    assert axe_violations(page) == []
    page.locator(".slap-target").click()
    assert [call["flip"] for call in table.heard("call")] == [7]

    table.call(0, 450)
    table.call(2, 400)
    expect(page.locator(".grab-paw")).to_have_count(0)
    hold_motion(page)
    table.advance()
    expect(page.locator(".grab-paw")).to_have_class(["grab-paw seat-2", "grab-paw seat-0"])
    expect(page.locator(".table-flyer .paired")).to_have_count(3)
    expect(page.locator(".pile-down .pile-count")).to_have_text(["1", "3", "7"])
    expect(page.locator("#spoken p").last).to_contain_text("grabs the pile.")
