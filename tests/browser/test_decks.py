from playwright.sync_api import expect

from games.services.decks.built_in import DECKS
from tests.browser.tables import ScriptedPile
from tests.support.browsers import axe_violations, overflows_sideways, with_sources

# Each face's name, and what it draws.
FACES = """async (faces) => {
    const { faceName, faceOf } = await import("/static/js/table/decks/faces.js");
    const deck = { cards: faces };
    return faces.map((_, card) => [faceName(card, deck), faceOf(card, deck).innerHTML]);
}"""


def test_a_file_becomes_a_deck_that_is_practised(page):
    page.goto("/decks/")
    assert (axe_violations(page), overflows_sideways(page)) == ([], False)
    page.get_by_role("link", name="Make a deck").first.click()
    page.wait_for_url("**/decks/new/")
    rows = "hûn;dog\r\nkat;cat\r\n<b>7;0,5\r\nfisk".encode("cp1252")
    page.get_by_label("CSV file").set_input_files({"name": "Bisten.csv", "mimeType": "text/csv", "buffer": rows})
    expect(page.get_by_role("alert")).to_contain_text("Row 4 has only one card")
    box = page.get_by_label("Cards")
    box.fill(box.input_value() + "; fish")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview svg.card")).to_have_text(["hûn", "dog", "kat", "cat", "<b>7", "0,5", "fisk", "fish"])
    assert axe_violations(page) == []
    page.locator("#preview").get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Bisten")).to_be_visible()
    page.get_by_role("button", name="Practise").click()
    expect(page.locator(".seat")).to_have_count(1)


def test_every_drawing_is_its_own_and_is_named_in_the_readers_language(new_page):
    page = new_page(locale="nl")
    ScriptedPile(page, ["fisk", "kat"], deck=DECKS["words_fy"]).deal().flip()
    expect(page.locator("#spoken [lang=fy]")).to_have_text("fisk.")
    cards = [face for key in ("counting", "letters", "clocks", "fractions") for face in DECKS[key].cards.values()]
    drawn = {face.draw: face.text for face in cards if face.draw}
    odd = dict.fromkeys(["dots:99", "letter:<", "clock:13:00", "shape:1/0", 'fraction:1/2"><i>', "decimal:x"], "?")
    faces = drawn | odd | {"six": "6", "eight": "8"}
    found = with_sources(page).evaluate(FACES, [{"draw": draw, "text": text} for draw, text in faces.items()])
    names, drawings = (dict(zip(faces, part, strict=True)) for part in zip(*found, strict=True))
    assert len({names[draw] for draw in drawn}) == len({drawings[draw] for draw in drawn}) == len(drawn)
    assert [draw for draw in drawn if "NaN" in drawings[draw] or "undefined" in drawings[draw]] == []
    assert ({names[draw] for draw in odd}, len({drawings[draw] for draw in odd})) == ({"?"}, 1)
    assert ("<path" in drawings["six"], "<path" in drawings["eight"]) == (True, False)
    assert [names[draw] for draw in ("dots:7", "letter:b", "clock:3:45", "decimal:0.25")] == [
        "Stippen: 5 en 2",
        "Kleine b",
        "Kleine wijzer voorbij 3, grote wijzer op 9",
        "0,25",
    ]
