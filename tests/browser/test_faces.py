"""Cards that read well: on the table, in the voice and on paper."""

import re

from PIL import Image
from playwright.sync_api import expect

from games.engine.deck import make_deck
from tests.browser.tables import ScriptedPile
from tests.support.browsers import axe_violations, overflows_sideways, with_sources
from tests.support.people import PASSWORD
from tests.support.pictures import COLOURS, saved

# Each face's lines, their direction, and whether they stay clear of the card's edges.
SET = """async (faces) => {
    const { faceOf } = await import("/static/js/table/decks/faces.js");
    return faces.map((_, card) => {
        const face = document.body.appendChild(faceOf(card, { cards: faces }));
        const lines = [...face.querySelectorAll("text")];
        const inside = lines.every((line) => line.getBBox().x > 4 && line.getBBox().x + line.getBBox().width < 96);
        return [lines.map((line) => line.textContent), getComputedStyle(lines.at(-1)).direction, inside];
    });
}"""
CHOOSE = """async ([voices, wishes]) => {
    const { ordinaryVoice } = await import("/static/js/pages/matches/ordinary-voice.js");
    const listed = voices.map(([name, lang]) => ({ name, lang, voiceURI: name, default: true }));
    return wishes.map((wanted) => ordinaryVoice(listed, wanted, ["nl", "en-GB"])?.name ?? null);
}"""
LONG = "Rindfleischetikettierungsüberwachung"


def test_a_word_is_made_smaller_or_hyphenated_and_never_cut(page):
    page.goto("/decks/")
    texts = ["photosynthesis", "7 × 8", "mother-in-law of my neighbour", LONG, "我喜欢在图书馆里看书。", "DVD של אבא"]
    faces = [
        {"text": text, "lang": lang} for text, lang in zip(texts, ["", "ar", "", "de", "zh-hans", "he"], strict=True)
    ]
    lines, directions, inside = zip(*with_sources(page).evaluate(SET, faces), strict=True)
    assert lines[:2] == (["photosynthesis"], ["7 × 8"])
    assert " ".join(lines[2]).replace("- ", "-") == texts[2]
    assert (len(lines[3]) > 1, "\n".join(lines[3]).replace("-\n", "")) == (True, LONG)
    assert (len(lines[4]) > 1, "".join(lines[4]), "。" in lines[4]) == (True, texts[4], False)
    assert (directions, set(inside)) == ((*["ltr"] * 5, "rtl"), {True})

    voices = [["Albert", "en-US"], ["Samantha", "en-US"], ["Daniel", "en_GB"], ["Eddy (German (Germany))", "de-DE"]]
    voices += [["Anna", "de-DE"], ["Sinji", "zh-HK"], ["Meijia", "zh-TW"], ["Tingting", "zh-CN"], ["Nora", "nb-NO"]]
    chosen = page.evaluate(CHOOSE, [voices, ["en", "de", "zh-hans", "zh-hant", "no", "fy"]])
    assert chosen == ["Daniel", "Anna", "Tingting", "Meijia", "Nora", None]


def test_a_missed_pair_of_long_faces_can_be_read_whole(page):
    phrase = "the law on the labelling of beef, 1999 A"
    deck = make_deck("long", "", [[{"text": LONG, "lang": "de"}, phrase], *([str(each)] * 2 for each in range(3))])
    table = ScriptedPile(page, [LONG, phrase, "1", "1"], deck=deck).deal().flip(2)
    expect(page.locator(".one-pile .visually-hidden [lang=de]")).to_have_text(LONG)
    table.advance()
    found = page.evaluate("""() => {
        for (const animation of document.getAnimations()) animation.currentTime = 0;
        const sign = document.querySelector(".pile-equals").getBoundingClientRect();
        const letters = [...document.querySelectorAll(".missed text")].map((line) => line.getBoundingClientRect());
        const fact = document.querySelector("#truth .fact");
        const fits = [fact.scrollHeight - fact.clientHeight <= 2, fact.scrollWidth - fact.clientWidth <= 1];
        const clear = (box) => box.bottom <= sign.top || box.right <= sign.left || box.left >= sign.right;
        return [letters.length > 2 && letters.every(clear), ...fits];
    }""")
    assert found == [True] * 3


def test_uploaded_pictures_are_played_without_a_request_and_printed(page, server):
    page.goto("/accounts/signup/")
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    fields = {"username": "beppe", "password1": PASSWORD, "password2": PASSWORD, "csrfmiddlewaretoken": token}
    page.request.post("/accounts/signup/", form=fields)
    page.goto("/decks/")
    files = [[f"{colour}.png", list(saved(Image.new("RGB", (40, 30), colour)))] for colour in COLOURS]
    uploaded = with_sources(page).evaluate(
        """async (files) => {
            const { upload } = await import("/static/js/pages/decks/uploads.js");
            return upload(files.map(([name, bytes]) => new File([new Uint8Array(bytes)], name)));
        }""",
        files,
    )
    groups = [[{"text": each["text"], "picture": each["key"]}] * 2 for each in uploaded["pictures"]]
    key = server.shell(
        "from games.services.decks import pictures\n"
        f"made = Player.objects.get(username='beppe').decks.create(title='Colours', groups={groups})\n"
        "pictures.note_deck_saved(made); print(made.key)"
    ).split()[-1]

    page.goto(f"/decks/{key}/print/")
    expect(page.locator(".sheet-cards image")).to_have_count(32)
    assert (axe_violations(page), overflows_sideways(page)) == ([], False)
    for paper, sides in [("A4", 5), ("Letter", 9)]:
        page.get_by_label("With backs").set_checked(paper == "Letter")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sides

    page.goto(f"/decks/{key}/")
    page.get_by_role("button", name="Practise").click()
    page.wait_for_url("**/m/**")
    fetched = []
    page.on("request", lambda request: request.resource_type == "image" and fetched.append(request.url))
    expect(page.locator(".newest image")).to_be_visible()
    assert [url for url in fetched if "/static/" not in url and not url.startswith("data:")] == []
