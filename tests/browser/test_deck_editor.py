import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.browsers import axe_violations, overflows_sideways
from tests.support.lists import xlsx


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def cell(page, row, column):
    return page.locator(f"textarea[aria-label^='Row {row}, column {column}']")


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


def saved(page):
    page.locator("#save").click()
    page.wait_for_url(lambda url: not url.endswith(("/new/", "/edit/")))
    return page.request.get(f"{page.url}deck.json").json()["groups"]


def test_a_file_is_mended_in_the_grid_kept_through_back_and_practised(page):
    page.goto("/decks/")
    assert (axe_violations(page), overflows_sideways(page)) == ([], False)
    page.get_by_role("link", name="Make a deck").first.click()
    page.wait_for_url("**/decks/new/")
    rows = f"Week 3\n;English;Polish\n1;butter;masło\n2;<b>dog;pies\n3;hound;pies\n4;fish\n5;{'milk ' * 9};mleko"
    choose(page, "Open a file", {"Food.csv": rows.encode("cp1250")})
    press(page, "masło")
    expect(page.locator("td > p:visible")).to_have_text(
        [
            "A title?",
            "A heading?",
            "Also in row 4.",
            "Add a partner, or untick this row.",
            "Too long: 44 characters. A card holds 40.",
        ]
    )
    assert (axe_violations(page), overflows_sideways(page)) == ([], False)
    page.locator("#save").click()
    expect(cell(page, 5, 3)).to_be_focused()
    expect(cell(page, 5, 3)).to_have_accessible_description("Also in row 4.")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("ryba\n")
    page.keyboard.press("Control+a")
    page.keyboard.type("milk")
    page.go_back()
    page.go_forward()
    press(page, "Merge them")
    press(page, "Cards and options of row 3")
    press(page, "Delete this row")
    press(page, "Undo")
    groups = [["butter", "masło"], ["<b>dog", "pies", "hound"], ["fish", "ryba"], ["milk", "mleko"]]
    assert saved(page) == groups
    expect(page.get_by_role("heading", name="Food")).to_be_visible()
    page.get_by_role("link", name="Edit").click()
    expect(page.locator("thead option:checked")).to_have_text(["English", "Polish", "English"])
    assert saved(page) == groups
    press(page, "Practise")
    expect(page.locator(".seat")).to_have_count(1)


def test_a_long_list_makes_one_deck_after_another(page):
    page.goto("/decks/new/")
    choose(page, "Open a file", {"All.xlsx": xlsx([[f"a{number}", f"b{number}"] for number in range(1, 251)])})
    expect(page.locator("#count")).to_have_text("100 rows")
    assert saved(page)[-1] == ["a100", "b100"]
    page.go_back()
    page.locator("#part-from").fill("201")
    page.keyboard.press("Enter")
    assert [group[0] for group in saved(page)] == [f"a{number}" for number in range(201, 251)]
    page.goto("/decks/new/")
    expect(page.locator("#count")).to_have_text("0 rows")


def test_a_paste_an_emoji_and_pictures_add_rows(page):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill("gridmaker")
    for box in page.locator("[type=password]").all():
        box.fill("seven snails in a row")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/decks/new/")
    cell(page, 1, 1).evaluate(
        """(box) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "rex, regis - king\\nlex, legis - law");
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    expect(cell(page, 1, 1)).to_have_value("rex, regis")
    press(page, "Split it another way")
    press(page, "At commas")
    expect(cell(page, 1, 1)).to_have_value("rex")
    assert [url for url in asked if "emoji" in url] == []
    press(page, "Emoji")
    page.keyboard.type("cow")
    expect(page.locator(".editor-emoji button").first).to_have_text("🐄")
    assert re.findall(r"/emoji/(\w+)", " ".join(asked)) == ["en"]
    assert axe_violations(page) == []
    page.keyboard.press("Enter")
    press(page, "Close")
    Image.new("RGB", (40, 30), "teal").save(photo := io.BytesIO(), "PNG")
    choose(page, "Pictures", {"our_pond.png": photo.getvalue(), "notes.png": b"no"})
    expect(page.locator("#notice")).to_contain_text("notes.png: This is not a picture")
    assert saved(page) == [["rex", "regis - king"], ["lex", "legis - law"], ["🐄", "cow"], ["our pond", "our pond"]]
    page.get_by_role("link", name="Edit").click()
    expect(page.locator(".editor-cell img:visible")).to_have_js_property("naturalWidth", 40)
