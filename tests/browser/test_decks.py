from playwright.sync_api import expect

from games.services.decks.built_in import DECKS
from tests.browser.tables import ScriptedPile
from tests.support.browsers import with_sources

# Each face's name, and what it draws.
FACES = """async (faces) => {
    const { faceName, faceOf } = await import("/static/js/table/decks/faces.js");
    const deck = { cards: faces };
    return faces.map((_, card) => [faceName(card, deck), faceOf(card, deck).innerHTML]);
}"""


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
