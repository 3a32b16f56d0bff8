"""What the table shows, and that all of it fits."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.tables import SIDEWAYS, TABLET, TOUCH, ScriptedTable, crowded_table, painted
from tests.support.browsers import DESKTOP, PHONE, with_sources

BOXES = "(all) => all.map((each) => each.getBoundingClientRect()).map((b) => [b.left, b.top, b.right, b.bottom])"


def boxes(page, selector):
    return page.locator(selector).filter(visible=True).evaluate_all(BOXES)


def overlap(one, other):
    return min(one[2], other[2]) - max(one[0], other[0]) > 0.5 and min(one[3], other[3]) - max(one[1], other[1]) > 0.5


def assert_all_fit(found, width, height):
    assert [box for box in found if min(box) < 0 or box[2] > width or box[3] > height] == []
    assert [pair for pair in combinations(found, 2) if overlap(*pair)] == []


def resize(page, viewport):
    page.set_viewport_size(viewport)
    painted(page)


def test_twelve_seats_a_pot_and_the_buttons_show_on_every_screen(new_page):
    page = new_page(reduced_motion="reduce", **TOUCH)
    crowded_table(page)
    for viewport in PHONE, SIDEWAYS, TABLET, DESKTOP:
        resize(page, viewport)
        cards, buttons = boxes(page, ".pile-up .card"), boxes(page, "[data-action], .play-bar button")
        assert (len(cards), len(buttons)) == (13, 7)
        assert_all_fit(cards + buttons + boxes(page, ".seat-plate, #commentary"), **viewport)
        assert min(right - left for left, _, right, _ in cards) >= 50
        assert min(min(right - left, bottom - top) for left, top, right, bottom in buttons) >= 44
        assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(viewport.values())


def test_no_seats_overlap_whatever_the_game_their_number_and_the_size_of_the_table(page):
    page.goto("/")
    sizes = [[290, 250], [354, 440], [440, 350], [800, 930], [1260, 580], [1900, 500], [3400, 1900]]
    found = with_sources(page).evaluate(
        """async (sizes) => {
            const piles = await import("/static/js/variants/piles/layout.js");
            const { ring } = await import("/static/js/table/ring.js");
            const counts = Array.from({ length: 12 }, (_, index) => index + 1);
            return sizes.flatMap((size) => counts.flatMap((count) => {
                const { seats, middle } = ring(...size, count, [2.08, 1.48]);
                const { taken, pot } = piles.layout(...size, Math.max(2, count));
                return [
                    [size, count + 1, [...seats, middle]],
                    [size, 2 * Math.max(2, count) + 1, [...taken, pot]],
                ];
            }));
        }""",
        sizes,
    )
    assert len(found) == len(sizes) * 12 * 2
    for size, count, placed in found:
        assert len(placed) == count
        assert_all_fit([(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in placed], *size)


def test_the_first_minute_on_a_phone_teaches_the_rule_and_then_the_pot_while_no_card_moves(new_page):
    page = new_page({"width": 390, "height": 844}, reduced_motion="reduce")
    table = ScriptedTable(page, "7H 2C 3C", "7S 3D 4D", "8S 4C", "9S 5D", deal=False, time_limit_s=120)
    table.change_room(countdown_ms=3000)
    expect(page.locator("#lesson .card")).to_have_count(2)
    expect(page.locator("#who")).to_have_text("This is you")
    faces = [page.locator(f"{part} .mascot").get_attribute("data-face") for part in ("#who", ".seat.mine")]
    assert faces[0] == faces[1]

    table.deal().flip(2)
    places = boxes(page, ".seat .pile-up")
    assert max(box[2] for box in places) - min(box[0] for box in places) > 0.75 * 390
    expect(page.locator("[data-action=pot]")).to_be_hidden()
    page.keyboard.press("j")
    assert table.heard("call") == []
    table.call(0, 400)
    table.call(1, 405)
    table.advance()
    table.flip()
    expect(page.locator("#commentary")).to_have_text("A card like the pot’s? Snap Pot!")
    expect(page.locator("[data-action=pot]")).to_be_visible()
    assert boxes(page, ".seat .pile-up") == places
    table.send({"type": "clock", "at_ms": 60_000})
    expect(page.locator("#clock")).to_have_text(re.compile("1:00|0:5"))


def test_two_seats_line_up_their_cards_across_a_phone_with_mine_first(page):
    ScriptedTable(page, "7H 2C", "8S 3C", mine=[1]).flip(2)
    theirs, mine = boxes(page, ".seat .pile-up")
    assert (mine[1], mine[3]) == (theirs[1], theirs[3])
    assert 0 < theirs[0] - mine[2] < 20
    assert theirs[2] - mine[0] > 0.85 * PHONE["width"]


@pytest.mark.parametrize("players", [2, 4])
def test_players_who_share_a_device_each_have_a_corner_that_faces_them(new_page, players):
    page = new_page(reduced_motion="reduce", **TOUCH)
    ScriptedTable(page, "7H 2C", "8S 3C", "9S 4C", "TS 5C", mine=range(players)).flip(4)
    for viewport in PHONE, SIDEWAYS, TABLET, DESKTOP:
        resize(page, viewport)
        assert_all_fit(boxes(page, ".pile-up .card, [data-action], .pad-name"), **viewport)
        far = [bottom < viewport["height"] / 2 for *_, bottom in boxes(page, ".pad")]
        turned = page.locator(".pad").evaluate_all(
            "(all) => all.map((pad) => getComputedStyle(pad).transform != 'none')"
        )
        assert far == turned
        assert sum(far) == players / 2
    expect(page.locator(".pad-words").filter(has_text="flip")).to_have_text("Ada, flip!")
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("We sit side by side").check()
    expect(page.locator(".pad.turned")).to_have_count(0)


def test_a_frame_looks_the_same_however_it_was_reached(page):
    table = ScriptedTable(page, "7H 2C 4D", "7S 3C 5D", "9S 4C 2D", mine=[])
    frames = [table.frame]
    for step in table.flip, table.flip, lambda: table.call(0, 400), lambda: table.call(1, 410), table.advance:
        step()
        frames.append(table.frame)
    assert frames[-1]["table"]["pot"]["size"] == 2
    forwards, backwards = with_sources(page).evaluate(
        """async (frames) => {
            const { Table } = (await import("/static/js/variants/index.js")).gameOf({});
            const players = ["Ada", "Bo", "Mei"].map((name) => ({ name, bot: false }));
            const table = new Table(document.querySelector("#table"), { players, mine: [0], deck: "classic" });
            const look = (frame) => (table.draw(frame), table.element.outerHTML);
            return [frames.map(look), frames.toReversed().map(look).toReversed()];
        }""",
        frames,
    )
    for one, other in zip(forwards, backwards, strict=True):
        assert one.split("<") == other.split("<")
    assert len(set(forwards)) == 4


def test_the_state_of_a_seat_is_never_told_by_colour_alone(page):
    table = ScriptedTable(page, "7H 2C", "7S", "9S 2D", "TS 5C", handicaps=[0, 0, 600, 0]).flip(2)
    table.call(0, 400)
    table.advance()
    table.room["seats"][2]["connected"] = False
    table.room["seats"][3] |= {"bot": "steady", "name": "Otter"}
    table.change_room()
    _, out, away, dealer = page.locator(".seat").all()
    expect(out.locator(".seat-status")).to_have_text("Out")
    expect(away.locator(".seat-plate use")).to_have_attribute("href", "#icon-away")
    for dozing in out, away:
        expect(dozing.locator(".mascot")).to_have_attribute("data-mood", "doze")
    expect(page.locator(".crowned")).to_have_attribute("data-seat", "0")
    expect(away.locator(".handicap")).to_have_text("0.6 s")
    expect(away.locator(".pile-down")).to_have_css("outline-style", "solid")
    expect(away).to_contain_text("Flips next. Away. Gives a head start of 0.6 s.")
    expect(dealer.locator(".dealer")).to_be_visible()
    expect(dealer).to_contain_text("Dealer. Bot.")


def test_junior_has_pictures_and_no_figures_and_anyone_can_choose_the_other_deck(page):
    table = ScriptedTable(page, "2H 2C 3C", "2S 3D 4D", mode="slap", ranks=6, even=True, comeback=True, time_limit_s=60)
    table.flip(2).call(0, 400)
    table.call(1, 900)
    table.advance()
    assert any(table.frame["state"]["handicaps"])
    expect(page.locator("#commentary")).to_have_text("You take the cards!")
    assert not re.search(r"\d\s(ms|s)\b|\d:\d|Dealer", page.locator("#play").inner_text())
    expect(page.locator(".seat-badge")).to_have_count(0)
    table.flip()
    expect(page.locator(".seat").first).to_contain_text("Ada: Fish.")
    pictured = page.locator(".pile-up .card").inner_html()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("radio", name="Numbers").check()
    assert page.locator(".pile-up .card").inner_html() != pictured
    page.reload()
    expect(page.locator(".seat").first).to_contain_text("Ada: 2.")
