"""One pile's table, and the voice."""

import re

from playwright.sync_api import expect

from games.engine.deck import make_deck
from games.services.decks.built_in import DECKS
from tests.browser.tables import COUNT_SOUNDS, TABLET, TOUCH, ScriptedPile
from tests.browser.test_table_layout import assert_all_fit, boxes, resize
from tests.support.browsers import DESKTOP, PHONE, axe_violations

# `said` gets each utterance as "voice: words", and "|" when one is cut short. The voices come late, as Chrome's do.
STUB_VOICES = """{
    window.said = [];
    let voices = [];
    const speech = Object.assign(new EventTarget(), {
        getVoices: () => voices,
        speak({ voice, text }) {
            if (text) speech.speaking = said.push(`${voice.name}: ${text}`) > 0;
        },
        cancel: () => (speech.speaking = said.push("|") < 0),
    });
    Object.defineProperty(window, "speechSynthesis", { value: speech });
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    window.offerVoices = (...offered) => {
        voices = offered.map((name) => ({ name, lang: name.split(" ")[1], localService: name.startsWith("local") }));
        speech.dispatchEvent(new Event("voiceschanged"));
    };
}"""
EVERYTHING = "[sounds, said.length, document.querySelector('#play').outerHTML, document.getAnimations().length]"
TEXT_BOXES = """(lines) => lines.map((line) => line.getBBox()).map((b) => [b.x, b.y, b.x + b.width, b.y + b.height])"""


def hold_motion(page):
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})


def said(page):
    return page.evaluate("said.splice(0)")


def test_a_pair_is_slapped_scored_and_missed_and_a_mistake_costs_a_star(page):
    table = ScriptedPile(page, ["7", "7", "King", "3", "3"]).deal().flip(2)
    cards, stars = page.locator(".pile-up .card"), page.locator(".seat-count")
    expect(cards).to_have_count(2)
    page.locator(".newest").click()
    assert [call["flip"] for call in table.heard("call")] == [3]
    table.call(0, 500)
    expect(page.locator(".pad-heard")).to_be_visible()
    table.call(1, 400)
    hold_motion(page)
    table.advance()
    expect(stars).to_have_text(["1", "2", "0"])
    expect(page.locator("#commentary")).to_have_text("A star for you! Bo 400 ms, you 500 ms")
    expect(page.locator(".paired .card")).to_have_count(2)
    expect(page.locator(".flying-star")).to_have_count(3)
    expect(page.locator(".seat.crowned .triumph")).to_have_count(1)
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuetext", "Pairs: 1 of 20")

    table.flip()
    expect(page.locator(".table-air > *")).to_have_count(0)
    table.call(0, 600)
    expect(stars).to_have_text(["0", "2", "0"])
    expect(page.locator(".mine .mascot")).to_have_attribute("data-mood", "wince")
    table.flip(2).advance()
    expect(page.locator(".missed .card")).to_have_count(2)
    page.keyboard.press("r")
    expect(page.locator("#spoken p").last).to_have_text(
        "The pile is empty. Ada: 0 stars. Bo: 2 stars. Grandma: 0 stars."
    )
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("radio", name="Numbers")).to_be_hidden()


def test_on_a_shared_device_no_right_slap_shows_until_it_is_scored_and_twelve_seats_fit(new_page):
    page = new_page(reduced_motion="reduce", **TOUCH)
    page.add_init_script(COUNT_SOUNDS + STUB_VOICES)
    table = ScriptedPile(page, ["Fish", "Fish"], seats=12, mine=[0, 1], preset="junior_pile").deal()
    page.evaluate("offerVoices('local en-GB')")
    page.locator("#commentary").click()
    page.wait_for_function("() => audioRuns()")
    table.flip(2)
    before = page.evaluate(EVERYTHING)
    assert before[0] > 0
    page.locator(".newest").tap()
    page.locator("[data-action=snap]").first.tap()
    assert [call["seat"] for call in table.heard("call")] == [0]
    expect(page.locator(".pressed")).to_have_count(0)
    for seat in 0, 5:
        table.call(seat, 400)
    assert page.evaluate(EVERYTHING) == before

    assert axe_violations(page) == []
    for viewport in {"width": 640, "height": 320}, TABLET, DESKTOP, PHONE:
        resize(page, viewport)
        parts = boxes(page, ".pile-up, .seat-perch, [data-action], .play-bar button, #progress, #commentary")
        assert len(parts) == 2 + 12 + 2 + 4 + 2
        assert_all_fit(parts, **viewport)


def test_junior_speaks_with_the_devices_own_voices_and_shows_no_figures(new_page):
    page = new_page(locale="nl")
    page.add_init_script(STUB_VOICES)
    run = ["Fish", "Fish", "Cat", "Cat", "Star", "Car", "Moon"]
    table = ScriptedPile(page, run, seats=2, preset="junior_pile")
    expect(page.locator("#veil .lesson .card")).to_have_count(2)
    page.evaluate("offerVoices('remote nl-NL', 'local de-DE', 'local en-US')")
    table.deal().flip(2).call(0, 700)
    table.call(1, 1500)
    table.advance()
    assert said(page) == ["local en-US: Snap!"]
    assert any(table.frame["state"]["handicaps"])
    assert not re.search(r"\d\s(ms|s)\b|\d:\d", page.locator("#play").inner_text())
    expect(page.locator("#meter")).to_be_hidden()

    page.evaluate("offerVoices('remote nl-NL', 'local en-US', 'local nl_BE')")
    table.flip(2)
    assert said(page) == ["|", "local nl_BE: Kat"] * 2
    expect(page.locator("#commentary .lesson")).to_be_visible()
    page.locator("#mute").click()
    table.advance()
    table.flip()
    assert said(page) == ["|"]
    page.locator("#mute").click()
    page.keyboard.press("r")  # Only somebody with a screen reader asks for this.
    table.flip()
    assert said(page) == []
    page.locator("#menu-opener").click()
    page.locator("#voice").check()
    table.flip()
    assert said(page) == ["local nl_BE: Maan"]


def test_a_card_without_a_known_drawing_shows_its_text_whole_and_as_text(page):
    texts = ["<b>hûn</b>", "W" * 24, "مرحبا بالعالم", "7 × 8"]
    drawings = ["card:<img src=x>", "picture:constructor", "hologram:7H", ""]
    deck = make_deck("", "Odd", ([face] * 2 for face in zip(texts, drawings, strict=True)))
    table = ScriptedPile(page, texts, seats=1, deck=deck).deal()
    for text in texts:
        table.flip()
        lines = page.locator(".newest text")
        assert "".join(lines.all_text_contents()).replace(" ", "") == text.replace(" ", "")
        found = lines.evaluate_all(TEXT_BOXES)
        assert [box for box in found if min(box) < 0 or box[2] > 100 or box[3] > 140] == []
        assert max(right - left for left, _, right, _ in found) > 70
    expect(lines).to_have_count(1)


def test_a_miss_or_a_wrong_slap_shows_me_the_truth_beside_the_cards(page):
    table = ScriptedPile(page, ["3", "7", "2", "6", "4", "1", "9"], seats=2, deck=DECKS["bonds10"]).deal().flip(2)
    truth = page.locator("#truth")
    table.call(1, 400)
    table.advance()
    expect(truth).to_have_text("3 + 7 = 10")
    table.flip(2)
    shown, cards, button = (
        each.bounding_box() for each in map(page.locator, ("#truth", "#table", "[data-action=snap]"))
    )
    assert cards["y"] + cards["height"] <= shown["y"] + 1 < shown["y"] + shown["height"] <= button["y"] + 1
    table.call(0, 1100)
    expect(truth).to_have_text("2 + 6 = 8")
    assert "=" not in page.locator("#spoken").text_content()

    expect(truth).to_be_hidden()
    table.flip()
    table.call(0, 400)
    table.advance()
    table.flip().call(1, 1100)
    expect(truth).to_be_hidden()
