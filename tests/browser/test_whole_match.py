"""Real matches, from the link to the replay and the rematch."""

import re

from playwright.sync_api import expect

from tests.browser.tables import PAIR_SHOWS, TABLET, TOUCH, join, open_table, painted, touch_together
from tests.support.browsers import DESKTOP, axe_violations, overflows_sideways

OVER = "!!document.querySelector('.seat.winner, #result-heading')"


def play_to_the_end(page, press):
    """Press on the first card, so that even the unluckiest deal has a call in it, and then on every pair."""
    expect(page.locator(".pile-up .card").first).to_be_visible()
    painted(page)
    press()
    while True:
        page.wait_for_function(f"() => {OVER} || ({PAIR_SHOWS})()")
        if page.evaluate(OVER):
            return
        # A person's reaction: a press in under 100 ms would be an answer to the card before.
        page.wait_for_timeout(130)
        press()
        page.wait_for_function(f"() => {OVER} || !({PAIR_SHOWS})()")


def test_two_browsers_play_a_short_match_and_open_its_replay(new_page):
    ada, bo, late = new_page(DESKTOP), new_page(color_scheme="dark", **TOUCH), new_page()
    path = open_table(ada, seats=2, ranks=6, pace_ms=200, flip_timeout_ms=0, time_limit_s=10)
    join(bo, path, "Bo")
    late.goto(path)
    ada.get_by_role("button", name="Start").click()
    late.get_by_label("Save me a seat in the next match").check()
    play_to_the_end(ada, lambda: ada.keyboard.press("Space"))

    log = ada.request.get(f"{path}log.json").json()
    assert {event["seat"] for event in log["events"] if event["type"] == "called"} == {0}
    races = sum(event["type"] == "won" for event in log["events"])
    for page in ada, bo:
        row = page.get_by_role("list", name="Places").get_by_role("listitem").filter(has_text="Ada")
        expect(row.locator("dd").nth(1)).to_have_text(str(races))
        assert axe_violations(page) == []
        assert not overflows_sideways(page)

    ada.get_by_role("button", name="Play again").click()
    expect(ada.locator("#players bdi")).to_have_count(3)
    expect(late.get_by_text("You’re in! Ada will start the match.")).to_be_visible()
    expect(bo.get_by_text("The next match is ready.")).to_be_visible()
    bo.get_by_role("link", name="Watch the replay").click()
    expect(bo).to_have_url(f"{path}replay/")
    expect(bo.locator(".seat")).to_have_count(2)


def test_two_on_a_tablet_and_one_on_a_phone_play_a_junior_match_and_a_rematch(new_page):
    tablet, phone = new_page(TABLET, **TOUCH), new_page(**TOUCH)
    path = open_table(tablet, "Mum", preset="junior", pace_ms=300, flip_timeout_ms=0, time_limit_s=10)
    tablet.get_by_text("Add a player on this device").tap()
    tablet.get_by_label("Their name").fill("Pip")
    tablet.get_by_role("button", name="Add", exact=True).tap()
    expect(tablet.locator("#players bdi")).to_have_text(["Mum", "Pip"])
    join(phone, path, "Grandma")
    hands = tablet.locator("[data-action=snap]")

    def play():
        expect(tablet.locator(".pad-name")).to_have_text(["Mum", "Pip"])
        expect(phone.locator("[data-action=snap]")).to_be_visible()

        def slap():
            touch_together(tablet, hands.first, hands.last)
            touch_together(phone, phone.locator("[data-action=snap]"))

        play_to_the_end(tablet, slap)
        events = tablet.request.get(f"{tablet.url}log.json").json()["events"]
        return [event for event in events if event["type"] == "called"]

    tablet.locator("#start").tap()
    calls = play()
    tablet.locator("#again").tap()
    expect(tablet.locator("#players bdi")).to_have_text(["Mum", "Pip", "Grandma"])
    expect(tablet.locator("#players")).to_contain_text("1 win")
    # With the last one back it is dealt, and nobody has to find Start.
    phone.locator("#again").tap()
    expect(phone).to_have_url(tablet.url)
    calls += play()

    mum, pip, grandma = ([(c["flip"], c["claimed_ms"]) for c in calls if c["seat"] == seat] for seat in range(3))
    assert set(mum) & set(pip)
    assert grandma
    expect(phone.locator("#result-heading")).to_be_visible()
    wins = [int(re.search(r"\d+", text)[0]) for text in phone.locator(".standings-wins").all_inner_texts()]
    assert sum(wins) >= 2
