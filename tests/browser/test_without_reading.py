"""A child who cannot read gets from the home page through two matches, unaided.

The child knows no text, name, id or class of a control. They look at the drawings that are wholly on the screen, never
scroll, and tap with a finger. To save time, the test rewrites the posted form to five pairs at ten times the pace.
"""

import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from tests.browser.tables import TOUCH
from tests.support.browsers import axe_violations

# Gives the child's next tap: on a button that has the pictures they are after, or on the second of two equal cards.
LOOK = """(after) => {
    const inSight = (part) => {
        const { x, y, right, bottom, width } = part.getBoundingClientRect();
        return width > 12 && x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
    };
    const middle = (part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
    };
    const drawings = (within, kind) => [...within.querySelectorAll(kind)].filter(inSight);
    const picture = (name) => ({ animal: "svg.mascot", card: "svg.card" })[name] ?? `svg:has([href="#icon-${name}"])`;
    const buttons = (names) => [...document.querySelectorAll("button, a")].filter((button) => {
        const { x, y } = middle(button);
        const drawn = names.every((name) => drawings(button, picture(name)).length);
        return drawn && inSight(button) && button.contains(document.elementFromPoint(x, y));
    });
    const found = buttons(after);
    if (found.length === 1) return { button: middle(found[0]) };

    const cards = drawings(document, "svg.card").filter((card) => card.getBoundingClientRect().width > 100);
    const pair = cards.length === 2 && cards[0].innerHTML === cards[1].innerHTML && cards[1];
    if (!pair || pair.slapped) return null;
    // Nobody is quicker than this, and the referee knows it.
    pair.seenAt ??= performance.now();
    if (performance.now() - pair.seenAt < 120) return null;
    pair.slapped = true;
    return { card: middle(pair), hand: buttons(["hand"]).map(middle)[0] };
}"""


def play_until(page, pictures, slap="card"):
    """Returns where the button with these pictures is."""
    while "button" not in (seen := page.wait_for_function(LOOK, arg=pictures).json_value()):
        page.touchscreen.tap(**seen[slap] or seen["card"])
    return seen["button"]


def tap_through(page, pictures):
    """A child whose tap misses a button that is still sliding in taps again."""
    here = page.url
    for _ in range(3):
        page.touchscreen.tap(**play_until(page, pictures))
        with suppress(PlaywrightTimeoutError):
            page.wait_for_url(lambda url: url != here, wait_until="commit")
            break
    assert page.url != here
    expect(page).to_have_url(re.compile(r"/m/\w{16}/"))


def test_a_child_who_cannot_read_plays_two_matches_by_the_pictures(new_page):
    page = new_page(**TOUCH)
    page.route("**/m/play/", lambda route: route.continue_(post_data=f"{route.request.post_data}&pairs=5&pace_ms=250"))
    page.goto("/")
    tables = []
    for pictures, slap in ((["animal", "card", "play"], "card"), (["play"], "hand")):
        tap_through(page, pictures)
        # A busy machine may be too slow to catch the countdown, but a waiting room would still be in the page.
        expect(page.locator("#play")).to_be_visible()
        assert page.locator("#room").count() == 0
        tables.append(page.url)
        play_until(page, ["play"], slap)
        assert not re.search(r"\bms\b", page.inner_text("main"))

    assert axe_violations(page) == []
    for screen in ({"width": 640, "height": 320}, {"width": 820, "height": 1180}, {"width": 1280, "height": 600}):
        page.set_viewport_size(screen)
        play_until(page, ["play"])
    assert len(set(tables)) == 2
    for table in tables:
        log = page.request.get(f"{table}log.json").json()
        assert (log["options"]["deck"], log["options"]["even"]) == ("pictures", True)
        assert [player["bot"] for player in log["players"]] == [False, True]
        pairs = {event["flip"] for event in log["events"] if event["type"] == "scored"}
        slaps = {event["flip"] for event in log["events"] if event["type"] == "called" and event["seat"] == 0}
        assert len(pairs) == 5
        assert slaps & pairs
