"""What old, zoomed, sleepy or strict browsers do to the table. Chromium imitates each."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import ScriptedTable, open_table

PILES = "7H 2C 4D 6H", "7S 2D 5D 8H"
SIDEWAYS = {"width": 640, "height": 320}
LIKE_SAFARI_15 = """
    for (const name of ["findLast", "findLastIndex", "at"]) delete Array.prototype[name];
    for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
    delete AbortSignal.timeout; delete Object.hasOwn; delete window.BroadcastChannel;
    delete Navigator.prototype.wakeLock;
"""
ORDER_OF = """(parts) => {
    const line = document.querySelector("#commentary strong"), range = document.createRange();
    const texts = [...line.childNodes].map((node) => node.firstChild ?? node);
    return parts.map((part) => {
        const text = texts.find(({ data }) => data.includes(part));
        range.setStart(text, text.data.indexOf(part));
        range.setEnd(text, text.data.indexOf(part) + part.length);
        const { top, left } = range.getBoundingClientRect();
        return [Math.round(top / 10), left];
    });
}"""


def within_sight(locator):
    box, screen = locator.bounding_box(), locator.page.viewport_size
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    return min(box["x"], box["y"]) >= 0 and right <= screen["width"] + 0.5 and bottom <= screen["height"] + 0.5


def race(page, **how):
    table = ScriptedTable(page, *PILES, **how).flip(2)
    table.call(0, 395)
    table.call(1, 425)
    table.advance()
    return table


def test_an_old_safari_can_call_and_use_the_menu_and_an_older_one_is_told(page):
    page.add_init_script(LIKE_SAFARI_15)
    table = ScriptedTable(page, *PILES).flip(2)
    page.keyboard.press("Space")
    assert len(table.heard("call")) == 1
    for close in (lambda: page.keyboard.press("Escape"), page.get_by_role("button", name="Back to the table").click):
        page.get_by_role("button", name="Menu").click()
        assert within_sight(page.locator("#menu-heading"))
        close()
        expect(page.locator("#menu")).to_be_hidden()

    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    unknown = "(no-such-property:"
    page.route(
        "**/every-page*.css",
        lambda route: route.fulfill(
            content_type="text/css", body=route.fetch().text().replace("(aspect-ratio:", unknown)
        ),
    )
    page.goto("/")
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_a_socket_that_throws_is_reported(page):
    page.add_init_script("WebSocket = class { constructor() { throw new DOMException('no', 'SecurityError') } }")
    open_table(page)
    expect(page.locator("#banner")).to_contain_text("The live connection cannot open.")


def test_a_wake_lock_that_needs_a_tap_is_asked_for_again_in_the_waiting_room(page):
    page.add_init_script("""addEventListener("pointerdown", () => { window.tapped = true; });
        navigator.wakeLock.request = async () => (window.tapped ? (window.lock = {}) : Promise.reject())""")
    open_table(page)
    page.get_by_role("heading", name="Players").click()
    page.wait_for_function("() => window.lock")


def test_no_press_vanishes_when_events_are_stamped_by_a_clock_that_is_off(page):
    table = ScriptedTable(page, *PILES)
    for skew_ms in (-3_600_000, 3_600_000, -400):
        table.flip()
        page.wait_for_function("(since) => performance.now() - since > 800", arg=page.evaluate("performance.now()"))
        stamp = f"{{ configurable: true, get: () => performance.now() + {skew_ms} }}"
        page.evaluate(f"void Object.defineProperty(Event.prototype, 'timeStamp', {stamp})")
        page.keyboard.press("Space")
        call = table.heard("call")[-1]
        assert (call["flip"], 0 < call["reaction_ms"] < 60_000) == (table.state.flip, True)


@pytest.mark.parametrize("mine", [[0], [0, 1]])
def test_with_large_text_or_zoom_every_control_of_the_table_stays_on_the_screen(page, mine):
    # With a pot and somebody to send emoji to, so that every control is drawn.
    table = ScriptedTable(page, *PILES, "9C TC", mine=mine).flip(2)
    table.call(0, 400)
    table.call(1, 405)
    table.advance()
    for width, height, text in [(360, 640, 150), (360, 640, 200), (640, 320, 200), (320, 200, 100)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
        controls = page.locator(".play-bar button:visible, .pad button:visible").all()
        assert len(controls) == 4 + 3 * len(mine)
        assert [each.get_attribute("id") for each in controls if not within_sight(each)] == []


def test_on_its_side_a_phone_shows_start_clear_of_the_players_under_a_low_header(new_page):
    page = new_page(SIDEWAYS)
    open_table(page, bots=2)
    start, players = page.get_by_role("button", name="Start"), page.locator("#players")
    assert within_sight(start)
    assert start.bounding_box()["y"] + start.bounding_box()["height"] <= players.bounding_box()["y"]
    page.goto("/")
    assert page.locator(".site-header").bounding_box()["height"] <= 320 / 6


def test_right_to_left_names_leave_their_times_in_order(page):
    race(page, mine=[], names=["محمد", "فاطمة"])
    places = page.evaluate(ORDER_OF, ["محمد", "395", "فاطمة", "425"])
    assert places == sorted(places)


def test_a_caption_that_does_not_fit_still_says_who_won(new_page):
    page = new_page(SIDEWAYS, locale="fy")
    names = ["W" * 24, "M" * 24]
    race(page, mine=[1], names=names, handicaps=[100, 200])
    text, line = page.locator("#commentary p"), page.locator("#commentary")
    assert text.evaluate("(text) => text.scrollHeight") <= line.bounding_box()["height"] + 1
    expect(text).to_contain_text(names[0])


def test_with_cookies_blocked_join_says_so(new_page):
    path, page = open_table(new_page()), new_page()
    page.goto(path)
    page.context.clear_cookies()
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.locator("#join-errors")).to_contain_text("Allow cookies")
