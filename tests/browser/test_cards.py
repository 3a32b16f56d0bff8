from itertools import combinations

import pytest

from games.engine.cards import RANKS, SUITS
from tests.support.browsers import with_sources

# Which pixels of a card 40 px wide are part of its drawing, with its colours and its background taken away.
OUTLINES = """async ([ranks, deck]) => {
    const { cardFace } = await import("/static/js/lib/cards.js");
    return Promise.all([...ranks].map(async (rank) => {
        const card = cardFace(`${rank}S`, deck);
        for (const background of card.querySelectorAll("rect, .card-wash")) background.remove();
        const image = new Image();
        image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(card))}`;
        await image.decode();
        const canvas = new OffscreenCanvas(40, 56).getContext("2d");
        canvas.drawImage(image, 0, 0, 40, 56);
        const { data } = canvas.getImageData(0, 0, 40, 56);
        return [...Array(40 * 56).keys()].filter((pixel) => data[pixel * 4 + 3] > 127);
    }));
}"""


@pytest.fixture
def page(page):
    page.goto("/how-to-play/")
    return with_sources(page)


def test_every_card_is_drawn_and_named_with_the_network_gone(page):
    page.evaluate("import('/static/js/lib/cards.js').then(() => null)")
    page.context.set_offline(True)
    cards = [rank + suit for rank in RANKS for suit in SUITS]
    drawn = page.evaluate(
        """async (cards) => {
            const { cardFace, cardName } = await import("/static/js/lib/cards.js");
            const draw = (deck) => cards.map((card) => [cardFace(card, deck).innerHTML, cardName(card, deck)]);
            return { classic: draw("classic"), pictures: draw("pictures") };
        }""",
        cards,
    )
    for deck, different_faces in (("classic", 52), ("pictures", 13)):
        faces, names = zip(*drawn[deck], strict=True)
        assert (len(set(faces)), len(set(names))) == (different_faces, 13)
        assert "undefined" not in "".join(faces)
    assert drawn["pictures"] == [face for face in drawn["pictures"][::4] for _ in SUITS]


def test_no_two_pictures_share_an_outline_at_the_smallest_size(page):
    outlines = dict(zip(RANKS, map(set, page.evaluate(OUTLINES, ["".join(RANKS), "pictures"])), strict=True))
    for (one, pixels), (other, others) in combinations(outlines.items(), 2):
        assert len(pixels & others) / len(pixels | others) < 0.7, (one, other)


def test_the_chosen_deck_is_remembered(page):
    page.get_by_label("Pictures").check()
    page.reload()
    assert page.evaluate("import('/static/js/lib/cards.js').then(cards => cards.chosenDeck('classic'))") == "pictures"


def test_a_choice_lasts_for_the_page_where_storage_is_refused(page):
    chosen = page.evaluate("""async () => {
        const { chooseDeck, chosenDeck } = await import("/static/js/lib/cards.js");
        Object.defineProperty(window, "localStorage", { get() { throw new DOMException("Refused"); } });
        const before = chosenDeck("pictures");
        chooseDeck("classic");
        return [before, chosenDeck("pictures")];
    }""")
    assert chosen == ["pictures", "classic"]
