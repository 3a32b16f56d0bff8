from playwright.sync_api import expect

from tests.browser.tables import open_table
from tests.support.browsers import axe_violations

PLAYED = """
from games.variants import PRESETS
from tests.support.matches import ended_match
ended_match(*(Player.objects.filter(name=name).last() for name in ("Rita", "Remy")), options=PRESETS["one_pile"])
"""


def test_a_kept_seat_appears_on_an_open_page_and_one_tap_takes_it(new_page, server):
    rita, remy = new_page(), new_page()
    open_table(rita, "Rita")
    open_table(remy, "Remy")
    server.shell(PLAYED)
    remy.goto("/how-to-play/")
    rita.goto("/me/")
    rita.get_by_role("button", name="Play again with Remy").click()
    expect(rita.locator("#rated")).to_have_text("Not rated until two players are signed in", use_inner_text=True)
    expect(remy.get_by_text("Rita has kept you a seat")).to_be_visible(timeout=15_000)
    assert axe_violations(remy) == []
    remy.get_by_role("button", name="Join", exact=True).click()
    expect(remy).to_have_url(rita.url)
