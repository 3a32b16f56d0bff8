"""Fingers, keys and the stopwatch."""

from playwright.sync_api import expect

from tests.browser.tables import TABLET, TOUCH, ScriptedTable, centre, painted, touch_together
from tests.support.browsers import DESKTOP

PILES = "7H 2C 4D 6H", "7S 3C 5D 8H"

# Presses the space bar at these times after now, as far as the events' own clocks are concerned.
PRESS_AT = """(offsets) => {
    const now = performance.now();
    for (const offset of offsets) {
        const press = new KeyboardEvent("keydown", { code: "Space", bubbles: true });
        Object.defineProperty(press, "timeStamp", { value: now + offset });
        document.body.dispatchEvent(press);
    }
}"""


def key(page, code, character, **more):
    session = page.context.new_cdp_session(page)
    for kind in "keyDown", "keyUp":
        session.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": character, **more})


def test_a_button_answers_when_it_goes_down_and_before_the_server_does(page):
    table = ScriptedTable(page, *PILES).flip(2)
    snap = page.locator("[data-action=snap]")
    page.mouse.move(**centre(snap))
    page.mouse.down()
    (call,) = table.heard("call")
    assert (call["word"], call["flip"], call["seat"]) == ("snap", 3, 0)
    expect(snap).not_to_have_css("transform", "none")
    page.mouse.up()
    assert len(table.heard("call")) == 1


def test_a_press_within_300_ms_of_the_last_is_ignored(page):
    table = ScriptedTable(page, *PILES).flip(2)
    page.evaluate(PRESS_AT, [0, 120, 299, 301])
    first, second = table.heard("call")
    assert 300 <= second["reaction_ms"] - first["reaction_ms"] <= 302


def test_a_double_click_flips_one_card_and_only_in_my_turn(page):
    table = ScriptedTable(page, *PILES)
    expect(page.locator("#commentary")).to_contain_text("Your turn. Press Flip!")
    page.locator(".mine .pile-down").dblclick()
    assert {flip["after"] for flip in table.heard("flip")} == {0}
    table.flip().sent.clear()
    page.keyboard.press("f")
    page.locator("[data-action=flip]").click(force=True)
    assert table.heard("flip") == []


def test_a_press_names_the_card_that_was_on_screen_when_it_happened(page):
    table = ScriptedTable(page, *PILES).flip(2)
    page.evaluate("window.early = new KeyboardEvent('keydown', {code: 'Space', bubbles: true})")
    table.flip()
    page.evaluate("document.body.dispatchEvent(early)")
    assert [call["flip"] for call in table.heard("call")] == [3]


def test_the_stopwatch_starts_with_the_paint_and_not_with_the_message(page):
    table = ScriptedTable(page, *PILES).flip()
    page.evaluate("window.frameClock = requestAnimationFrame; requestAnimationFrame = (f) => (window.paint = f, 0); 0")
    table.show(table.referee.advance(table.referee.deadline), wait=False)
    expect(page.locator("[data-card='7S']")).to_be_visible()
    since_paint_ms = page.evaluate(
        f"""() => {{
            window.requestAnimationFrame = frameClock;
            const paintedAt = performance.now();
            paint();
            ({PRESS_AT})([400]);
            return performance.now() - paintedAt;
        }}"""
    )
    (call,) = table.heard("call")
    assert call["flip"] == 3
    assert 400 <= call["reaction_ms"] <= 401 + since_paint_ms


def test_nothing_is_sent_in_a_countdown_or_a_pause_and_the_stopwatch_stands_still(page):
    def press_everything():
        for each in "f", "j":
            page.keyboard.press(each)
        page.locator("[data-action=snap]").click(force=True)
        page.keyboard.down("Space")

    table = ScriptedTable(page, *PILES, deal=False)
    table.change_room(countdown_ms=3000)
    press_everything()
    table.deal()
    table.flip(2)
    page.keyboard.down("Space")  # Still held, so this is a repeat.
    page.keyboard.up("Space")

    paused_at_ms = table.state.at_ms + 60_000
    table.show(table.referee.pause(paused_at_ms))
    table.change_room(status="paused", countdown_ms=None, pause={"by": "Bo", "resume_in_ms": 8000})
    expect(page.locator("[data-card='7S']")).to_be_hidden()
    expect(page.get_by_role("button", name="Carry on")).to_be_disabled()
    press_everything()
    table.change_room(status="playing", countdown_ms=3000, pause=None)
    press_everything()
    resuming_at = page.evaluate("performance.now()")
    table.show(table.referee.start(paused_at_ms))
    page.keyboard.down("Space")
    assert table.heard("call") == table.heard("flip") == []

    page.keyboard.up("Space")
    page.keyboard.press("Space")
    (call,) = table.heard("call")
    assert 60_000 <= call["reaction_ms"] <= 60_000 + page.evaluate("performance.now()") - resuming_at


def test_keys_go_by_position_and_can_be_changed(new_page):
    page = new_page(DESKTOP)
    table = ScriptedTable(page, *PILES).flip(2)
    key(page, "KeyF", "А")  # Russian, with Caps Lock on.
    assert len(table.heard("flip")) == 1

    page.get_by_role("button", name="Menu").click()
    page.get_by_text("Keys", exact=True).click()
    page.locator("#keys").get_by_role("button", name="Snap!").click()
    page.keyboard.press("j")
    page.reload()
    expect(page.locator(".pad kbd")).to_have_text(["F", "J", "Space"])
    table.sync()
    key(page, "KeyJ", "о")
    assert [call["word"] for call in table.heard("call")] == ["snap"]


def test_the_space_bar_still_calls_after_a_click_on_another_button_but_not_after_tabbing_to_one(page):
    table = ScriptedTable(page, *PILES).flip(2)
    mute = page.get_by_role("button", name="Mute")
    mute.click()
    page.keyboard.press("Space")
    expect(mute).to_have_attribute("aria-pressed", "true")
    for each in "Tab", "Shift+Tab", "Space":
        page.keyboard.press(each)
    expect(mute).to_have_attribute("aria-pressed", "false")
    assert len(table.heard("call")) == 1


def test_fingers_that_land_together_all_count_each_with_its_own_time(new_page):
    page = new_page(TABLET, **TOUCH)
    table = ScriptedTable(page, *PILES, "9C", "TC", mine=range(4), mode="slap").flip(2)
    hands = page.locator("[data-action=snap]").all()
    touch_together(page, *hands[:3])
    painted(page)
    hands[3].tap()
    times = {call["seat"]: call["reaction_ms"] for call in table.heard("call")}
    assert times[0] == times[1] == times[2] < times[3]


def test_a_slap_on_the_cards_calls_unless_a_pot_makes_two_words_possible(page):
    table = ScriptedTable(page, *PILES, "2D TC", flip_timeout_ms=1000)
    expect(page.locator("#commentary")).to_have_text("Two the same? Snap!")  # And no nagging to flip.
    table.flip(2)
    card = page.locator(".seat .pile-up").first
    card.click()
    assert [(call["word"], call["flip"]) for call in table.heard("call")] == [("snap", 3)]
    table.call(0, 400)
    table.call(1, 405)
    table.advance()
    table.flip(2)
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() + 400 }); 0")
    card.click()
    assert len(table.heard("call")) == 1


def test_fast_taps_and_pinches_neither_zoom_scroll_nor_select(new_page):
    page = new_page(**TOUCH)
    ScriptedTable(page, *PILES).flip(2)
    session = page.context.new_cdp_session(page)
    for target in "[data-action=snap]", "#commentary strong", ".seat-name":
        session.send("Input.synthesizeTapGesture", {**centre(page.locator(target).first), "tapCount": 2, "duration": 5})
    page.locator("#commentary strong").dblclick()
    for gap in 20, 60, 120:
        fingers = [{"id": 0, "x": 180, "y": 280 - gap}, {"id": 1, "x": 180, "y": 280 + gap}]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if gap > 20 else "touchStart", "touchPoints": fingers}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    painted(page)
    assert page.evaluate("[visualViewport.scale, scrollY, String(getSelection())]") == [1, 0, ""]
