"""A teacher, her projector and two children. benchmarks/lesson.py has a whole class, and kills the server."""

import re

from playwright.sync_api import expect

from tests.browser.tables import post
from tests.browser.test_languages import ALL_TEXT, MISFITS
from tests.support.browsers import DESKTOP, axe_violations, fill_connection_pool, overflows_sideways
from tests.support.clients import Person
from tests.support.languages import READ_ALOUD, foreign_words
from tests.support.waiting import until
from tests.support.wires import Wire

TABLET = {"width": 1024, "height": 768}
TABLE = re.compile(r"/m/\w{16}/$")


def check(*pages):
    for page in pages:
        assert axe_violations(page) == [], page.url
        assert not overflows_sideways(page), page.url


def test_two_children_are_carried_through_two_rounds(new_page):
    teacher, wall = new_page(DESKTOP, reduced_motion="reduce"), new_page(DESKTOP, reduced_motion="reduce")
    ada, bo = new_page(reduced_motion="reduce"), new_page(locale="fy", reduced_motion="reduce")
    teacher.goto("/")
    teacher.get_by_role("link", name="For a class").click()
    teacher.get_by_label("Make 10").check()
    teacher.get_by_text("More options").click()
    for label, value in [("Rounds", "1"), ("Pairs", "5"), ("Time between cards (ms)", "100")]:
        teacher.get_by_label(label, exact=True).fill(value)
    teacher.get_by_role("button", name="Open the class").click()
    expect(teacher.get_by_text("Nobody has joined yet")).to_be_visible()
    home = teacher.url
    wall.goto(f"{home}screen/")
    for child in (ada, bo):
        child.goto(home)
        child.locator("#join").click()
        expect(child.locator("#rounds i")).to_have_count(1)
    name = bo.locator("[data-name]").inner_text()
    assert [*bo.evaluate(MISFITS), *foreign_words(bo.evaluate(ALL_TEXT, list(READ_ALOUD)), "fy")] == []

    teacher.get_by_role("button", name="Start").dblclick()
    for child in (ada, bo):
        child.wait_for_url(TABLE)
    first = ada.url
    expect(wall.get_by_role("progressbar")).to_be_visible()
    teacher.locator("#members").get_by_role("button", name=name).click()
    check(teacher, wall)
    teacher.get_by_label("New name").fill("<b>Bo")
    teacher.get_by_role("button", name="Rename").click()
    expect(ada.locator("#to-class")).to_be_visible()
    bo.locator("#to-class").click()
    expect(bo.locator("[data-name]")).to_have_text("<b>Bo")

    # One is still at her result and the other is back at the class, which has ended.
    teacher.get_by_role("link", name="Report").click()
    expect(teacher.get_by_role("rowheader", name="<b>Bo")).to_be_visible()
    teacher.get_by_role("button", name="Play a round on these").click()
    for child in (ada, bo):
        child.wait_for_url(lambda url: TABLE.search(url) and url != first)
    ada.locator("#table .card[data-card]").first.wait_for()
    teacher.locator("summary", has_text="End the round").click()
    teacher.get_by_role("button", name="Yes, end it").click()
    expect(wall.get_by_text("Well played!")).to_be_visible()
    expect(wall.locator("#members")).to_contain_text("<b>Bo")
    teacher.locator("#members").get_by_role("button", name="<b>Bo").click()
    teacher.get_by_role("button", name="Remove").click()
    expect(bo.get_by_text("Do kinst net meidwaan")).to_be_visible()
    teacher.goto(f"{home}report/")
    check(teacher)
    ada.wait_for_url(home)
    expect(ada.get_by_text("Well played!")).to_be_visible()
    check(ada)

    teacher.goto(home)
    teacher.get_by_role("link", name="Delete the class").click()
    expect(teacher.get_by_role("row", name="Guests with nothing else 2")).to_be_visible()
    check(teacher)
    teacher.get_by_role("button", name="Yes, delete it").click()
    for page in (ada, wall):
        expect(page.get_by_text("There is no class with that code.")).to_be_visible()


def test_two_on_a_tablet_keep_their_place_through_a_reload_back_a_lost_network_and_sleep(new_page, server):
    teacher = Person(server.url)
    home = teacher.post("/c/new/", deck="bonds10").headers["location"]

    def state():
        return teacher.get(home, headers={"Accept": "application/json"}).json()

    def start():
        teacher.post(f"{home}start/")
        return re.compile(f"/m/{state()['tables'][0]['code']}/$")

    def is_playing(table):
        expect(tablet).to_have_url(table)
        expect(tablet.locator("[data-action=snap]:enabled")).to_have_count(2)
        expect(tablet.get_by_text("Connection lost")).to_be_hidden()

    with Wire(server.port) as network:
        tablet = new_page(TABLET, base_url=network.url_for(server.url), reduced_motion="reduce", has_touch=True)
        tablet.goto("/")
        tablet.goto(home)
        tablet.locator("#join").tap()
        tablet.get_by_text("Two on this device").tap()
        tablet.get_by_role("button", name="Add a second player").tap()
        expect(tablet.locator("[data-name]")).to_have_count(2)
        is_playing(table := start())
        tablet.reload()
        is_playing(table)

        tablet.go_back()
        tablet.get_by_role("link", name="Back to my class").tap()
        is_playing(table)

        # Asleep, its scripts stand still through the end of one round and the start of the next.
        tools = tablet.context.new_cdp_session(tablet)
        tools.send("Debugger.enable")
        tools.send("Debugger.pause")
        teacher.post(f"{home}end-round/")
        until(lambda: state()["status"] == "between")
        table = start()
        tools.send("Debugger.disable")
        is_playing(table)

        fill_connection_pool(tablet)
        with tablet.expect_websocket() as reconnected:
            network.cut()
        reconnected.value.wait_for_event("framereceived", lambda text: '"flipped"' in text)
        is_playing(table)
        # It would wait for ever on one of the connections that were cut.
        tablet.reload()
        is_playing(table)
        tablet.goto("about:blank")
    teacher.post(f"{home}delete/")


def test_the_next_child_on_a_removed_childs_tablet_is_taken_in_when_the_teacher_says_so(new_page):
    teacher, tablet = new_page(DESKTOP), new_page()
    teacher.goto(home := post(teacher, "/c/new/", names="typed"))
    tablet.goto(home)
    tablet.get_by_label("Your name").fill("Rowdy")
    tablet.locator("#join").click()
    teacher.locator("#members").get_by_role("button", name="Rowdy").click()
    teacher.get_by_role("button", name="Remove").click()
    expect(tablet.get_by_text("You cannot join this class.")).to_be_visible()
    tablet.get_by_role("main").get_by_role("link", name="Next player").click()
    tablet.get_by_role("button", name="Yes, next player").click()
    tablet.get_by_label("Your name").fill("Sam")
    tablet.locator("#join").click()
    expect(tablet.get_by_role("main")).to_contain_text("Please ask your teacher to let Sam in.")
    teacher.locator("#members").get_by_role("button", name="Sam Asks to join").click()
    check(teacher, tablet)
    teacher.get_by_role("button", name="Let in").click()
    expect(tablet.get_by_text("You are in!")).to_be_visible()
