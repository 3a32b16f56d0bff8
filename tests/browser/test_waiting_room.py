"""From the invitation to the deal."""

import re

from playwright.sync_api import expect

from tests.browser.tables import centre, join, open_table
from tests.support.browsers import DESKTOP, axe_violations, overflows_sideways


def test_the_creator_arranges_the_table_and_a_removed_guest_cannot_walk_back_in(new_page):
    ada, guest = new_page(), new_page(color_scheme="dark")
    path = open_table(ada, seats=5)
    expect(ada.get_by_label("The link to this table")).to_have_value(re.compile(f"^http://.*{path}$"))
    typed = ada.locator(".room-code").inner_text()
    guest.goto("/")
    guest.locator(".code-box input").fill(" ".join(typed.split()))
    guest.keyboard.press("Enter")
    guest.wait_for_url(f"**{path}")
    assert ada.get_by_role("img", name="QR code").evaluate("(qr) => qr.decode().then(() => true)")

    ada.get_by_label("The bot’s level").select_option("Steady")
    ada.get_by_role("button", name="Add a bot").click()
    guest.goto(path)
    expect(guest.get_by_role("heading", level=1)).to_have_text("Ada invites you to play Snap!")
    expect(guest.locator("#players bdi")).to_have_text(["Ada", "Otter"])
    assert axe_violations(guest) == []
    ada.get_by_label("Lock the table").check()
    expect(guest.get_by_text("This table is locked.")).to_be_visible()
    ada.get_by_label("Lock the table").uncheck()
    join(guest, path, "<b>WWWWWWWWWWWWWWWWW</b>")
    expect(ada.locator("#players bdi")).to_have_text(["Ada", "<b>WWWWWWWWWWWWWWWWW</b>", "Otter"])

    ada.get_by_text("Give a head start").click()
    ada.get_by_label("The head start that Ada gives").select_option("600")
    expect(guest.locator("#players li").first).to_contain_text("Gives a head start of 0.6 s")
    for page in ada, guest:
        assert axe_violations(page) == []
        assert not overflows_sideways(page)

    ada.get_by_role("button", name="Remove Otter").click()
    ada.get_by_role("button", name="Remove <b>").click()
    expect(ada.locator("#players bdi")).to_have_text(["Ada"])
    expect(guest.locator("#room")).to_have_count(0)
    expect(guest.get_by_text("This table is not open to you.")).to_be_visible()
    assert guest.goto(path).status == 403


def test_the_link_comes_first_and_open_pages_follow_a_change_of_game(new_page):
    ada, guest = new_page(), new_page()
    path = open_table(ada, bots=1)
    expect(ada.get_by_role("button", name="Copy")).to_be_in_viewport(ratio=1)
    guest.goto(path)
    guest.get_by_label("Your name").fill("Bo")
    ada.get_by_role("button", name="Change the game").click()
    ada.get_by_role("radio", name="One pile").check()
    ada.get_by_role("switch", name="Short").check()
    assert axe_violations(ada) == []
    ada.get_by_role("button", name="Play this").click()
    for page in guest, ada:
        expect(page.locator(".room-rules")).to_contain_text("10 pairs")
    ada.get_by_role("button", name="Change the game").click()
    expect(ada.get_by_role("switch", name="Short")).to_be_checked()
    ada.get_by_role("combobox", name="Deck").select_option("Letters")
    ada.get_by_role("button", name="Play this").click()
    expect(guest.locator(".room-rules")).to_contain_text(re.compile(r"10 pairs.*Letters", re.DOTALL))
    expect(guest.get_by_label("Your name")).to_have_value("Bo")
    ada.get_by_role("button", name="Start").click()
    expect(guest.locator(".table.one-pile .seat")).to_have_count(2)


def test_one_tap_takes_a_seat_and_a_refusal_says_why(new_page):
    ada, guest = new_page(), new_page()
    path = open_table(ada)
    ada.get_by_role("button", name="Start").click(force=True)
    expect(ada.locator("#banner")).to_contain_text("Snap needs two players.")
    guest.goto(path)
    guest.get_by_role("button", name="Join", exact=True).click()
    expect(guest.get_by_text("You’re in! Ada will start the match.")).to_be_visible()
    ada.get_by_role("button", name="Leave", exact=True).click()
    expect(guest.get_by_role("button", name="Start")).to_be_visible()
    expect(ada.get_by_role("button", name="Play now")).to_be_visible()


def double_tap(page, button):
    """The second tap comes when the first has been answered, and lands on whatever is there by then."""
    button.scroll_into_view_if_needed()
    button.click(trial=True)
    where = centre(button)
    rows = page.locator("#players li").count()
    page.mouse.click(**where)
    page.wait_for_function(
        """([{x, y}, rows]) => document.querySelectorAll("#players li").length !== rows
            && (document.elementFromPoint(x, y).click(), true)""",
        arg=[where, rows],
    )


def test_a_double_tap_removes_one_player_who_can_be_let_back_in_and_gives_up(new_page):
    ada, bo = new_page(), new_page()
    path = open_table(ada, flip_timeout_ms=60_000)
    join(bo, path, "Bo")
    ada.get_by_label("Seats").select_option("3")
    double_tap(ada, ada.get_by_role("button", name="Add a bot"))
    double_tap(ada, ada.get_by_role("button", name="Remove Bo"))
    expect(bo.get_by_text("This table is not open to you.")).to_be_visible()
    assert axe_violations(ada) == []
    ada.get_by_role("button", name="Let back in").click()
    expect(ada.locator("#players bdi")).to_have_text(["Ada", "Bo", "Otter"])
    bo.reload()
    ada.get_by_role("button", name="Remove Otter").click()
    ada.get_by_role("button", name="Start").click()

    bo.get_by_role("button", name="Menu").click()
    bo.get_by_text("Leave the match").click()
    expect(bo.get_by_text("You give up, and the match ends now.")).to_be_visible()
    bo.get_by_role("button", name="Yes, leave").click()
    expect(ada.locator("#commentary")).to_contain_text("A player gave up. You win!")
    expect(bo.get_by_role("heading", name="Ada wins!")).to_be_visible()
    bo.get_by_role("button", name="Play again").click()
    expect(bo.locator("#seat-count")).to_have_text("2 of 3 seats")
    ada.goto(f"{path}screen/")
    expect(ada).to_have_url(f"{bo.url}screen/")


def test_finders_play_without_another_tap_and_bots_are_one_tap_away(new_page):
    first, second, third = pages = new_page(), new_page(), new_page()
    for page in pages:
        page.goto("/tables/")
    for page in first, second:
        page.get_by_role("button", name="Find players").click()
    for page in first, second:
        expect(page.locator(".seat")).to_have_count(2)
    third.get_by_role("button", name="Find players").click()
    third.get_by_role("button", name="Play against bots").dblclick()
    expect(third.locator(".seat")).to_have_count(3)


def test_a_teacher_runs_the_table_from_the_big_screen_and_a_pupil_leaves(new_page):
    teacher, pupil = new_page(DESKTOP), new_page()
    path = open_table(teacher, bots=2, flip_timeout_ms=0, bot_level="gentle")
    teacher.get_by_role("button", name="Run the table without playing").click()
    expect(teacher).to_have_url(f"{path}screen/")
    expect(teacher.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    join(pupil, path, "Bo")
    expect(teacher.locator("#players bdi")).to_have_text(["Bo", "Otter", "Heron"])
    assert axe_violations(teacher) == []

    teacher.get_by_role("button", name="Start").click()
    expect(teacher.locator(".pile-down .card")).to_have_count(3)
    expect(teacher.locator(".pad")).to_have_count(0)
    teacher.keyboard.press("p")
    expect(pupil.get_by_text("Ada paused the match.")).to_be_visible()
    assert axe_violations(teacher) == []
    pupil.get_by_role("button", name="Menu").click()
    pupil.get_by_text("Leave the match").click()
    pupil.get_by_role("button", name="Yes, leave").click()
    expect(pupil).to_have_url("/")
    expect(teacher.locator(".seat").first).to_contain_text("Bot.")
