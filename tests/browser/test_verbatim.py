"""A browser that translates a page must leave names, codes and the faces of cards as they are."""

from playwright.sync_api import expect

from games.engine.deck import make_deck
from tests.browser.tables import ScriptedPile, ScriptedTable, join, open_table, post

# The texts and labels with any of these words that a translator may change, or that still hold a name's marks.
EXPOSED = r"""(words) => {
    const holds = (text) => new RegExp(`[\\u2068\\u2069]|\\b(${words.join("|")})\\b`).test(text ?? "");
    const open = (part) => part.closest("[translate]")?.getAttribute("translate") !== "no";
    return [...document.querySelectorAll("title, body :not(script)")].filter(open).flatMap((part) => [
        ...[...part.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["title", "aria-label", "aria-valuetext"].map((name) => part.getAttribute(name)),
    ].filter(holds));
}"""


def exposed(page, *words):
    return page.evaluate(EXPOSED, words)


def test_the_waiting_room_and_the_lists(page, new_page):
    path = open_table(page, "Rose", visibility="public", size=3)
    join(other := new_page(), path, "Hunter")
    expect(page.locator(".room-player", has_text="Hunter")).to_be_visible()
    words = "Rose", "Hunter", path.split("/")[2]
    assert exposed(page, *words) == exposed(other, *words) == []
    assert exposed(other, "will start the match") == [" will start the match."]
    for address in "/tables/", "/me/":
        assert other.goto(address).ok
        assert exposed(other, *words) == []


def test_the_table_and_what_is_said_at_it(page):
    table = ScriptedTable(page, "2C 3C 4C", "2D 5D 6D", "9H 8H 7H", names=["Rose", "Hunter", "Sky"], mine=[0, 2]).flip(
        2
    )
    table.call(1, 400)
    table.advance()
    expect(page.locator("#commentary")).to_contain_text("Hunter wins 2 cards")
    page.locator("#menu-opener").click()
    assert exposed(page, "Rose", "Hunter", "Sky") == []
    assert exposed(page, "wins 2 cards")


def test_the_faces_of_a_deck_but_not_the_names_of_our_own_decks(page):
    deck = make_deck("words", "Words", [["hond", "dog"], ["kat", "cat"], ["vis", "fish"], ["uil", "owl"]])
    table = ScriptedPile(page, ["hond", "dog"], deck=deck).deal().flip(2)
    assert exposed(page, "hond", "dog") == []
    table.advance()
    expect(page.locator("#truth")).to_contain_text("hond")
    assert exposed(page, "hond", "dog") == []
    page.goto("/decks/")
    assert exposed(page, "Make 10")
    page.goto("/decks/new/")
    page.get_by_role("button", name="Paste a list").click()
    page.locator("[name=rows]").fill("hond dog\nkat dog")
    page.get_by_role("button", name="Add these rows").click()
    expect(page.get_by_role("button", name="At spaces")).to_be_visible()
    assert exposed(page, "dog") == []


def test_a_result_that_is_fetched_and_its_replay(page):
    path = open_table(page, "Rose", size=2, preset="one_pile")
    post(page, f"{path}bots/")
    post(page, f"{path}start/")
    expect(page.locator(".pile-up .card").first).to_be_visible()
    post(page, f"{path}end/")
    expect(page.locator(".standings")).to_be_visible()
    words = "Rose", path.split("/")[2]
    assert exposed(page, *words) == []
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator("#figures")).to_contain_text("Rose")
    assert exposed(page, *words) == []
