"""Every race explains itself, and nothing gives one away."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import COUNT_SOUNDS, ScriptedTable, painted

PILES = "7H 2C 4D 6H", "7S 3C 5D 8H", "9S TC 6D 8C"

# Keeps what is true of the newest face in the very frame that first paints it.
WATCH_FACES = """() => new MutationObserver(() => requestAnimationFrame(() => {
    const face = document.querySelector("[data-seat='0'] .pile-up .card");
    const box = face.getBoundingClientRect();
    window.firstPaint ??= {
        whole: box.width >= face.closest(".pile").offsetWidth && face.checkVisibility({ opacityProperty: true }),
        uppermost: face.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)),
        flying: document.querySelector(".table-air").children.length,
    };
})).observe(document.querySelector("[data-seat='0'] .pile-up .pile-top"), { childList: true })"""


def race(page, *calls, **options):
    table = ScriptedTable(page, *PILES, **options).flip(2)
    for seat, ms in calls:
        table.call(seat, ms)
    # Flying cards stay where they are, for the test to look at.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.advance()
    return table


def test_a_tie_shows_both_times_and_marks_the_pair(page):
    race(page, (1, 412), (0, 431))
    expect(page.locator("#commentary strong")).to_have_text("Bo 412 ms, you 431 ms: a tie! The cards go to the pot.")
    marked = page.locator(".paired [data-card]").evaluate_all("(all) => all.map((card) => card.dataset.card)")
    assert marked == ["7H", "7S"]
    expect(page.locator(".table-middle")).to_contain_text("Pot: 7. 2 cards.")


def test_a_late_call_is_told_kindly_beside_the_race_that_it_lost(page):
    table = race(page, (1, 412))
    table.call(0, 900)
    expect(page.locator("#commentary strong")).to_have_text("Bo 412 ms: Bo wins 2 cards.")
    expect(page.locator("#commentary span")).to_have_text("Just too late. That costs nothing.")


def test_a_mistake_says_what_was_wrong_and_who_got_the_card(page):
    table = ScriptedTable(page, *PILES).flip()
    table.call(2, 500)
    expect(page.locator("#commentary")).to_have_text("There was no pair. Grandma gives you a card.")
    table.flip().call(0, 500, "pot")
    expect(page.locator("#commentary")).to_have_text("That pair needed the other word. You give a card to Bo.")
    table.call(1, 50)
    expect(page.locator("#commentary")).to_have_text("Too soon: that came before the card. Bo gives you a card.")


def test_while_a_race_waits_the_caller_is_heard_and_nobody_else_learns_anything(new_page):
    quick, slow = new_page(), new_page(reduced_motion="reduce")
    slow.add_init_script(COUNT_SOUNDS)
    tables = [
        ScriptedTable(page, *PILES, mine=[seat], handicaps=[900, 0, 0]) for seat, page in enumerate([quick, slow])
    ]
    slow.locator("#commentary").click()
    slow.wait_for_function("() => audioRuns()")
    for table in tables:
        table.flip(2)
    everything = "[sounds, ...[...document.querySelectorAll('#play > :not(.play-bar)')].map((part) => part.outerHTML)]"
    before = slow.evaluate(everything)
    assert before[0] > 0
    for table in tables:
        table.call(0, 400)
        table.call(2, 450, "pot")
    expect(quick.locator("#commentary")).to_have_text("Heard you! The others get their head start…")
    expect(quick.locator(".pad-heard")).to_be_visible()
    assert slow.evaluate(everything) == before

    for table in tables:
        table.call(1, 1100)
        table.advance()
    expect(slow.locator("#commentary")).to_contain_text("You 1100 ms, Ada 400 ms + 900 ms wait: you win 2 cards!")
    expect(quick.locator(".pad-heard")).to_be_hidden()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_face_is_whole_in_its_first_paint_and_a_flip_fetches_nothing(new_page, motion):
    page = new_page(reduced_motion=motion)
    table = race(page, (1, 412)).flip()
    table.call(2, 5000)
    painted(page)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.evaluate(WATCH_FACES)
    table.flip()
    assert page.evaluate("firstPaint") == {"whole": True, "uppermost": True, "flying": 0}
    assert requests == []
    moves = page.evaluate("document.getAnimations().some(({ effect }) => effect.getKeyframes().length)")
    assert moves == (motion != "reduce")


def test_a_screen_reader_hears_each_flip_even_a_repeat_and_the_table_on_demand(page):
    table = ScriptedTable(page, "7H 7C 7D", "8S 8C 8D")
    page.evaluate(
        """() => {
            window.said = [];
            const hear = (changes) => said.push(...changes.flatMap((c) => [...c.addedNodes].map((n) => n.textContent)));
            new MutationObserver(hear).observe(document.querySelector("#spoken[aria-live]"), { childList: true });
        }"""
    )
    table.flip(3)
    page.keyboard.press("r")
    page.keyboard.press("r")
    whole = "Ada: 7. 1 face down, 2 face up. Bo: 8. 2 face down, 1 face up. Flips next. Dealer."
    assert [text.strip() for text in page.evaluate("said")] == ["Ada: 7.", "Bo: 8. Your turn.", "Ada: 7.", whole, whole]


def test_an_emoji_covers_no_card_and_can_be_hidden(page):
    table = ScriptedTable(page, *PILES).flip(3)
    page.get_by_role("button", name="Send an emoji").click()
    assert page.locator("#emoji-tray").bounding_box()["y"] >= sum(
        page.locator("#table").bounding_box()[side] for side in ("y", "height")
    )
    page.get_by_role("button", name="Well done").click()
    assert table.heard("emoji") == [{"type": "emoji", "emoji": "clap"}]

    page.evaluate("window.setTimeout = () => 0; 0")  # The emoji stays.
    table.send({"type": "emoji", "seat": 1, "emoji": "clap"})
    seat = page.locator(".seat").nth(1)
    card = seat.locator(".pile-up").bounding_box()
    emoji = seat.locator(".seat-note", has_text="👏").bounding_box()
    assert emoji["y"] + emoji["height"] <= card["y"] or emoji["y"] >= card["y"] + card["height"]

    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Show emoji").uncheck()
    table.send({"type": "emoji", "seat": 2, "emoji": "wow"})
    table.sync()
    assert page.locator(".seat-note", has_text="😮").count() == 0
