"""Other languages on a small phone: no English is unmarked, every word fits, and what must not turn round does not.

German has the longest words, and Arabic runs from the right. With TOUR_LANGUAGES="fr es", the tour is of
those languages instead, and runs axe at every stop.
"""

import os

import pytest
from playwright.sync_api import expect

from games.services.decks.built_in import DECKS
from tests.browser.tables import NAMES, TOUCH, ScriptedPile, ScriptedTable, centre, open_table, painted, post
from tests.support.browsers import axe_violations, with_sources
from tests.support.languages import DOMAINS, READ_ALOUD, foreign_words, forms, messages, po_path
from tests.support.servers import Server

NAMED = os.environ.get("TOUR_LANGUAGES", "").split()
# axe takes longer than all the rest, and other tests run it on these pages in English.
ASK_AXE = ("waiting room", "tie")

# A sample card of a deck of words is in that deck's language.
ALL_TEXT = """(attributes) => {
    const written = ":not(script, noscript, [data-draw] *, .picture, .picture *)";
    const texts = [...document.querySelectorAll(written)].flatMap((each) => [
        ...attributes.map((name) => each.getAttribute(name)),
        ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ]);
    return texts.join(" ");
}"""

# A word fits if it is in one piece, and inside the screen, its button, and anything that would cut it off.
MISFITS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range(), misfits = [];
    const clips = (each) => getComputedStyle(each).overflowX !== "visible";
    const exempt = (each) => each.matches("svg, select, .scroll") || getComputedStyle(each).clipPath !== "none";
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement, around = [];
        for (let each = parent; each; each = each.parentElement) around.push(each);
        if (!parent.checkVisibility({ visibilityProperty: true }) || around.some(exempt)) continue;
        if (parent.matches("bdi")) {
            // A name may be cut short, but not squeezed out by the words beside it.
            if (parent.clientWidth < Math.min(parent.scrollWidth, 24)) misfits.push(node.data);
            continue;
        }
        const frames = around
            .filter((each) => clips(each) || each.matches("html, button, .button, .badge, .chips span, dt"))
            .map((each) => each.getBoundingClientRect());
        for (const word of node.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const [box, ...rest] = range.getClientRects();
            const outside = ({ left, right }) => box.left < left - 1 || box.right > right + 1;
            if (box && (rest.length || frames.some(outside))) misfits.push(word[0]);
        }
    }
    return misfits;
}"""

# The calls, sums, scores, times, signed numbers and codes whose last character is to the left of their first.
BACKWARDS = r"""() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    let text = "", block;
    const places = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement;
        if (!parent.checkVisibility() || parent.closest(".turned, .visually-hidden, select")) continue;
        if (block !== (block = parent.closest("h1, h2, p, li, td, th, dd, div, button, text"))) text += "|";
        for (let at = 0; at < node.length; at++) places[text.length + at] = [node, at];
        text += node.data;
    }
    const box = (index) => {
        const [node, at] = places[index], range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect();
    };
    const fixed = /Snap( Pot)?!|\d+(\s*[+−×=/–:]\s*\d+)+|(?<!\d\s*)[+−-]\d+|\d+\sms\b|\b[A-Z\d]{8}\b/g;
    return [...text.matchAll(fixed)].filter(({ 0: found, index }) => {
        const [first, last] = [box(index), box(index + found.length - 1)];
        return last.top < first.bottom - first.height / 2 && last.left < first.left;
    }).map(([found]) => `backwards: ${found}`);
}"""


def untranslated(language):
    """These show in English. Whether that is a fault is for tests/system/test_catalogs.py to say."""
    entries = [each for domain in DOMAINS for each in messages(po_path(language, domain)).values()]
    return [form for each in entries if each.fuzzy or not all(forms(each.string)) for form in forms(each.id)]


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")


def tour_of_the_site(page, ended, *, whole):
    """Stops wherever there is something new to read, and says where that is."""
    open_table(page, preset="junior", bots=2, visibility="public")
    expect(page.locator("#players bdi")).to_have_count(3)
    unfold(page)
    yield "waiting room"
    paths = ["/", post(page, "/c/new/"), "/how-to-play/"]
    if whole:
        paths += ["/m/new/", "/c/new/", "/decks/", "/tables/", "/replays/", "/me/", "/accounts/", "/accounts/signup/"]
    for path in [*paths, ended, f"{ended}replay/"]:
        page.goto(path)
        unfold(page)
        yield path
    for step in range(3 if whole else 1):
        page.keyboard.press("Shift+ArrowRight")
        yield f"race {step}"
    page.locator("[name=pane][value=events]").check(force=True)
    yield "events"


def tour_of_the_table(page):
    table = ScriptedTable(page, "7H 2C 4C 9C", "7S 3C 4D 9D", "KH 7D 5C", handicaps=(0, 0, 1500)).flip(2)
    yield "pair"
    table.call(0, 412)
    table.call(1, 421)
    table.advance()
    yield "tie"
    table.flip().call(0, 500)
    yield "mistake"
    table.flip(3).call(1, 380, "pot")
    table.call(0, 1234, "pot")
    table.advance()
    yield "won"
    table.show(table.referee.pause(table.state.at_ms))
    table.change_room(status="paused", pause={"by": "Bo", "resume_in_ms": 9000})
    expect(page.locator("#resume")).to_be_visible()
    yield "paused"
    page.locator("#menu-opener").click()
    unfold(page)
    yield "menu"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the shared one: these tests read the public lists, and add to them."""
    with Server(tmp_path_factory.mktemp("languages")) as running:
        yield running


@pytest.fixture(scope="module")
def ended(server):
    code = server.shell(
        "from tests.support.matches import ended_match, guest;"
        "print(ended_match(guest(), guest('Bo'), bots=2, visibility='public').code)"
    )
    return f"/m/{code.strip()}/"


@pytest.mark.parametrize("language", NAMED or ["ar", "de"])
def test_every_word_is_translated_and_fits_a_small_phone(new_page, ended, language):
    site, table = (new_page(locale=language, reduced_motion="reduce", **TOUCH) for _ in range(2))
    faults, allowed = {}, [*NAMES, "Snap Pot!", "ms", *untranslated(language)]
    # Arabic has short words, so its time goes to axe and to the pages that have numbers and codes.
    brief = language == "ar" and not NAMED
    for page, tour in (site, tour_of_the_site(site, ended, whole=not brief)), (table, tour_of_the_table(table)):
        for stop in tour:
            painted(page)
            text = page.evaluate(ALL_TEXT, list(READ_ALOUD))
            faults[stop] = [*page.evaluate(MISFITS), *page.evaluate(BACKWARDS), *foreign_words(text, language, allowed)]
            if NAMED or (brief and stop in ASK_AXE):
                faults[stop] += axe_violations(page)
    assert {stop: words for stop, words in faults.items() if words} == {}


def test_arabic_runs_from_the_right_but_the_seats_the_corners_and_a_sum_do_not(new_page):
    page = new_page(locale="ar", reduced_motion="reduce")
    table = ScriptedPile(page, ["3", "7", "2"], seats=4, mine=[0, 1, 2], deck=DECKS["bonds10"]).deal().flip(2)
    table.call(3, 400)
    table.advance()
    expect(page.locator("#truth")).to_have_text("3 + 7 = 10")
    assert page.evaluate(BACKWARDS) == []

    def places(selector):
        return [round(centre(each)["x"]) for each in page.locator(selector).all()]

    fixed, mirrored = ".seat, .pile-up, .pad, .pad .button:visible", "#menu-opener"
    from_the_right = places(fixed), places(mirrored)
    page.evaluate("document.dir = 'ltr'")
    assert places(fixed) == from_the_right[0]
    assert places(mirrored) < [180] < from_the_right[1]


def test_the_searches_find_english_a_word_that_does_not_fit_and_a_sum_that_runs_backwards(page):
    page.goto("/how-to-play/")
    assert {"flip", "language"} <= foreign_words(page.evaluate(ALL_TEXT, list(READ_ALOUD)), "fy")
    page.locator("h1").evaluate("(heading) => { heading.textContent = 'Wer'.repeat(20); }")
    assert page.evaluate(MISFITS) == ["Wer" * 20]
    page.locator("h1").evaluate("(heading) => Object.assign(heading, { dir: 'rtl', textContent: '7 − 2 ب Snap!' })")
    assert page.evaluate(BACKWARDS) == ["backwards: 7 − 2", "backwards: Snap!"]


def test_the_menu_switches_the_language_in_the_middle_of_a_match(new_page):
    page = new_page(locale="nl")
    path = open_table(page, seats=3, bots=2, flip_timeout_ms=60_000)
    post(page, f"{path}start/")
    expect(page.locator(".seat-name", has_text="Reiger")).to_be_visible()
    page.locator("#menu-opener").click()
    page.locator("#menu .languages summary").click()
    page.get_by_role("dialog").get_by_role("button", name="Frysk").click()
    expect(page.locator(".seat-name", has_text="Reager")).to_be_visible()
    expect(page.locator("[data-action=snap]")).to_be_visible()
    sentences = """async () => {
        const { seconds, whoWon } = await import("/static/js/table/sentences.js");
        return [seconds(1500), whoWon([0, 1, 2], { players: ["Ada", "Bo", "Mei"].map((name) => ({ name })) })];
    }"""
    assert with_sources(page).evaluate(sentences) == ["1,5\u00a0s", "Ada, Bo en Mei winne mei-inoar!"]
