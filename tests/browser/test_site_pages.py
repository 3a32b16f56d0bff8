"""The pages round the table: home, New table, How to play, the list of tables and the error pages."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browsers import DESKTOP, PHONE, axe_violations, overflows_sideways
from tests.support.clients import Person


def sql(server, statement, *values):
    """Much quicker than `server.shell`, which starts Django."""
    with closing(sqlite3.connect(next(server.folder.glob("*.sqlite3")), timeout=60)) as database, database:
        return database.execute(statement, values).fetchone()


def rules_of_the_opened_table(server, page, columns="mode, ranks, comeback, even, pace_ms, time_limit_s"):
    page.wait_for_url(re.compile(r"/m/\w{16}/"))
    own = ("size", "game", "deck_key")
    columns = ", ".join(name if name in own else f"stored_options ->> '{name}'" for name in columns.split(", "))
    return sql(server, f"SELECT {columns} FROM games_match WHERE code = ?", page.url.split("/")[4])


@pytest.fixture
def public_table(server):
    """Opens tables that stay listed for just as long as the test, as if their creators were in the waiting room."""
    codes = []

    def open_table(name, **fields):
        codes.append(Person(server.url, name).open_table(visibility="public", **fields))
        sql(server, "UPDATE games_match SET seen_at = datetime('now', '+1 hour') WHERE code = ?", codes[-1])
        return codes[-1]

    yield open_table
    for code in codes:
        sql(server, "UPDATE games_match SET visibility = 'link' WHERE code = ?", code)


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_every_page_passes_axe_and_fits_the_screen(new_page, public_table, scheme, viewport):
    page = new_page(viewport, color_scheme=scheme, reduced_motion="reduce")
    public_table("W" * 24, seats=12, bots=3)

    def check():
        assert axe_violations(page) == [], page.url
        assert not overflows_sideways(page), page.url

    for path in ("/tables/", "/", "/how-to-play/", "/c/new/", "/go/?code=K7", "/nowhere/"):
        page.goto(path)
        check()
    page.goto("/m/new/")
    page.get_by_text("More options").click()
    page.get_by_label("Seats", exact=True).fill("13")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Seats")
    check()


def test_play_now_takes_one_click_and_remembers_the_level(page, server):
    page.goto("/")
    for screen in ({"width": 640, "height": 320}, PHONE):
        page.set_viewport_size(screen)
        for name in ("Play now", "Junior"):
            expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    page.get_by_label("Steady").check()
    page.reload()
    expect(page.get_by_label("Steady")).to_be_checked()
    with page.expect_request("**/m/play/") as sent:
        page.get_by_role("button", name="Play now").click()
    assert sent.value.post_data_json["bot_level"] == "steady"
    assert rules_of_the_opened_table(server, page, "size, time_limit_s, pace_ms, flip_timeout_ms") == (
        4,
        120,
        800,
        1000,
    )
    table = page.url
    page.goto("/")
    page.get_by_role("link", name="Back to my table").click()
    expect(page).to_have_url(table)


def test_the_ways_in_show_without_scrolling_and_large_text_breaks_no_word_of_the_header(page):
    page.goto("/")
    for screen in (DESKTOP, {"width": 390, "height": 844}):
        page.set_viewport_size(screen)
        for way in (".start-now", ".start-junior", ".friends"):
            expect(page.locator(way)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 844
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    words = page.locator(".site-header nav a").evaluate_all(
        """(links) => links.map((link) => {
            const range = new Range();
            range.selectNode(link.lastChild);
            return [range.getClientRects().length, range.getBoundingClientRect().right <= 390];
        })"""
    )
    assert words == [[1, True]] * 4


def test_a_slip_in_a_code_can_be_mended(page, server):
    code = Person(server.url, "Ada").open_table()
    page.goto("/")
    box = page.get_by_label("Code or link")
    box.fill(f"{code[:4]} {code[4:7]}".lower())
    box.press("Enter")
    expect(box).to_have_accessible_description(re.compile("8 letters and numbers"))
    box.press("End")
    box.press(code[7])
    box.press("Enter")
    expect(page).to_have_url(f"/m/{code}/")


def test_a_preset_fills_in_its_options_and_each_can_then_be_changed(page, server):
    page.goto("/m/new/")
    page.get_by_role("switch", name="Junior").check()
    page.get_by_text("More options").click()
    expect(page.get_by_label("Ranks in the deck")).to_have_value("6")
    expect(page.get_by_label("Relaxed")).to_be_checked()
    page.get_by_label("Fast", exact=True).check()
    page.get_by_role("group", name="Keep it even").get_by_label("Off").check()
    page.get_by_label("Time limit (seconds)").fill("0")
    page.get_by_role("button", name="Open the table").last.click()

    expect(page.get_by_role("group", name="Comebacks")).to_contain_text("Comebacks need a time limit")
    page.get_by_label("Time limit (seconds)").fill("60")
    page.keyboard.press("Enter")
    assert rules_of_the_opened_table(server, page) == ("slap", 6, True, False, 600, 60)

    page.goto("/m/new/")
    page.get_by_text("More options").click()
    expect(page.get_by_label("Pairs", exact=True)).to_be_hidden()
    page.get_by_label("Ranks in the deck").fill("99")
    page.get_by_role("radio", name="One pile").check()
    expect(page.get_by_label("Ranks in the deck")).to_be_hidden()
    page.get_by_role("radio", name="Pictures", exact=True).check()
    page.get_by_label("Fast", exact=True).check()
    page.get_by_label("Seats", exact=True).fill("1")
    page.get_by_role("switch", name="Short").check()
    page.keyboard.press("Enter")
    assert rules_of_the_opened_table(server, page, "deck_key, pairs, pace_ms, size") == ("pictures", 10, 800, 1)


def test_a_preset_works_without_javascript(new_page, server):
    page = new_page(java_script_enabled=False)
    page.goto("/m/new/")
    page.get_by_role("switch", name="Junior").check()
    page.get_by_role("button", name="Open the table").first.click()
    assert rules_of_the_opened_table(server, page) == ("slap", 6, True, True, 2000, 180)
    page.goto("/m/new/?deck=pictures")
    page.get_by_role("button", name="Open the table").first.click()
    assert rules_of_the_opened_table(server, page, "game, deck_key, even") == ("one_pile", "pictures", False)


def test_the_practice_snap_forgives_an_early_press_and_times_a_right_one(page):
    page.clock.install()
    page.goto("/how-to-play/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    practice = page.locator(".practice")
    button, says = practice.get_by_role("button"), practice.get_by_role("status")

    def ranks():
        return practice.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card[0])")

    button.click()
    page.clock.run_for(1500)
    assert len(set(ranks())) == 2
    button.press("Space")
    expect(says).to_contain_text("Not yet!")
    page.clock.run_for(10_000)
    assert len(set(ranks())) == 1
    button.dblclick()
    expect(says).to_have_text(re.compile(r"You got it, in \d+ ms!"))
    expect(button).to_have_text("Again")


def test_the_list_of_tables_refreshes_itself_keeps_the_focus_and_says_when_it_cannot(page, public_table):
    first = public_table("Ada")
    page.clock.install()
    page.goto("/tables/")
    page.locator(f"a[href='/m/{first}/']").focus()
    public_table("Newcomer")
    page.clock.run_for(3000)
    expect(page.get_by_text("Newcomer")).to_be_visible()
    expect(page.locator(f"a[href='/m/{first}/']")).to_be_focused()
    page.context.set_offline(True)
    page.clock.run_for(3000)
    expect(page.get_by_text("This list may be out of date.")).to_be_visible()
