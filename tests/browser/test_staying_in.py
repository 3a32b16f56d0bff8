"""Lost connections, restarts, pauses and second tabs."""

import re

from playwright.sync_api import expect

from tests.browser.tables import COUNT_SOUNDS, ScriptedTable, open_table, post
from tests.support.servers import Server
from tests.support.waiting import until

PILES = "7H 2C 4D 6H", "8S 3C 5D 9H"


def test_traffic_dropped_without_a_close_brings_a_warning_within_five_seconds_and_then_the_same_seat(page):
    page.clock.install()
    table = ScriptedTable(page, *PILES, mine=[1], silent=True).flip()
    table.reachable = False
    page.clock.run_for(4900)
    assert page.locator("#banner").inner_text() == "Connection lost. Trying again…"
    expect(page.locator("[data-action=snap]")).to_be_disabled()

    table.reachable = True
    page.clock.run_for(6500)
    expect(page.locator("#banner")).to_be_hidden()
    expect(page.locator(".seat.mine")).to_contain_text("Bo")
    table.flip()
    page.keyboard.press("Space")
    assert [call["seat"] for call in table.heard("call")] == [1]


def test_when_the_socket_cannot_open_the_page_says_so(page):
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    open_table(page)
    expect(page.locator("#banner")).to_contain_text("The live connection cannot open.")
    expect(page.locator("#players")).to_contain_text("Ada")


def test_the_page_says_when_the_server_stalls_or_distance_costs_races(page):
    table = ScriptedTable(page, *PILES).flip()
    expect(page.locator("#meter")).to_be_hidden()
    table.change_room(stalled=True)
    expect(page.locator("#banner")).to_contain_text("The server needs a moment.")
    table.change_room(stalled=False)
    expect(page.locator("#banner")).to_be_hidden()
    table.sync(rtt_ms=700, too_far=True)
    expect(page.locator("#banner")).to_contain_text("It may cost you close races.")
    expect(page.get_by_role("img", name=re.compile(r"Connection: 700\sms"))).to_have_attribute("data-bars", "1")


def test_two_tabs_do_not_double_the_sounds_and_mute_silences_them(page):
    page.context.add_init_script(COUNT_SOUNDS)
    table = ScriptedTable(page, *PILES)

    def flip_sounds():
        before = page.evaluate("sounds")
        table.flip()
        return page.evaluate("sounds") > before

    page.locator("#commentary").click()
    page.wait_for_function("() => audioRuns()")
    assert flip_sounds()
    second = page.context.new_page()
    second.goto(table.path)
    expect(page.locator("#banner")).to_contain_text("also open in another tab")
    assert not flip_sounds()
    second.goto("/")
    expect(page.locator("#banner")).to_be_hidden()
    assert flip_sounds()
    page.get_by_role("button", name="Mute").click()
    assert not flip_sounds()


def test_the_screen_stays_awake_in_play_and_a_hidden_tab_still_answers(page):
    page.add_init_script("navigator.wakeLock.request = async () => (awake = true, {release: () => awake = false})")
    table = ScriptedTable(page, *PILES).flip()
    assert page.evaluate("awake")
    page.evaluate(
        """() => {
            Object.defineProperty(document, "hidden", { value: true });
            window.requestAnimationFrame = () => 0;
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    table.send({"type": "ping", "n": 777, "rtt_ms": 20, "too_far": False})
    until(lambda: not page.evaluate("awake") and {"type": "pong", "n": 777} in table.sent)


def test_a_match_goes_on_by_itself_after_the_server_is_killed(new_page, tmp_path):
    with Server(tmp_path) as server:
        page, other = new_page(base_url=server.url), new_page(base_url=server.url)
        path = open_table(page, seats=2, pace_ms=200, flip_timeout_ms=0)
        post(other, f"{path}join/", name="Bo")
        other.goto(path)
        page.get_by_role("button", name="Start").click()
        expect(other.locator(".pile-up .card")).to_have_count(2)
        other.close()
        server.kill()
        expect(page.locator("#banner")).to_contain_text("Connection lost")

        server.start()
        expect(page.locator("#banner")).to_be_hidden()
        expect(page.locator(".seat.away")).to_contain_text("Bo")
        # Twice, because the first change may be a flip that was stored but never shown.
        for _ in range(2):
            face_up = page.locator(".seat.mine .pile-up .pile-count")
            expect(face_up).not_to_have_text(face_up.text_content())
        expect(page.locator(".seat.mine")).to_contain_text("Ada")


def test_after_a_restore_an_open_page_goes_back_to_the_backups_cards(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(base_url=server.url)
        path = open_table(page, seats=2, bots=1, bot_level="gentle", pace_ms=100, flip_timeout_ms=0)
        server.run("backup", tmp_path / "waiting")
        page.get_by_role("button", name="Start").click()
        expect(page.locator(".pile-up .card")).to_have_count(2)
        shown = page.locator(".pile-count").all_text_contents

        def pause_and_look():
            post(page, f"{path}pause/")
            expect(page.locator("#resume")).to_be_visible()
            return shown()

        def restore(name):
            server.stop()
            for file in tmp_path.glob("snap.sqlite3*"):
                file.unlink()
            (tmp_path / name).rename(tmp_path / "snap.sqlite3")
            server.start()

        backed_up = pause_and_look()
        server.run("backup", tmp_path / "paused")
        page.locator("#resume").click()
        until(lambda: shown() != backed_up)
        assert pause_and_look() != backed_up
        restore("paused")
        expect(page.locator(".pile-count")).to_have_text(backed_up)
        restore("waiting")
        expect(page.get_by_role("button", name="Start")).to_be_visible()
