"""The replay viewer, on the kept logs."""

import json
import re
from functools import cache

import pytest
from playwright.sync_api import expect

from games.engine.log import MAX_BYTES
from games.engine.races import story
from tests.support.browsers import DESKTOP, PHONE, axe_violations, overflows_sideways, with_sources
from tests.support.logs import KEPT, frames, kept_bytes, kept_document, kept_log

# Presses a key again and again, and notes what the table and the explanation show after each press.
WALK = """([key, count]) => Array.from({length: count}, () => {
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const shown = [".table-seats", ".table-middle", "#moment"].map((part) => document.querySelector(part).innerHTML);
  // A step onward may set off a passing mood, and names are measured between presses.
  return shown.join("").replace(/ data-mood="[a-z]+"| triumph| style="--room[^"]+"/g, "");
})"""


@pytest.fixture(scope="module")
def imported(server):
    return cache(lambda name: server.run("import_match", KEPT / f"{name}.json").stdout.split()[-1])


@pytest.fixture
def viewer(new_page, imported):
    def open_viewer(at="", viewport=DESKTOP, **options):
        page = new_page(viewport, **options)
        page.goto(f"/m/{imported('all-cards')}/replay/?at={at}")
        return page

    return open_viewer


def open_file(page, data, name="my match (1).json"):
    page.goto("/replays/open/")
    page.get_by_label("Match log").set_input_files({"name": name, "mimeType": "application/json", "buffer": data})
    page.get_by_role("button", name="Check it and watch").click()
    stands_at(page, 1)


def stands_at(page, seq):
    expect(page.locator("#stage")).to_have_attribute("data-seq", str(seq))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page):
    page.locator("#moment summary").click()


def seek(page, seq):
    page.locator("#scrubber").fill(str(seq))


def test_stepping_back_and_then_on_again_gives_the_same_table(viewer):
    page, count = viewer(), len(kept_log("all-cards").events)
    onward = page.evaluate(WALK, ["ArrowRight", count - 1])
    backward = page.evaluate(WALK, ["ArrowLeft", count - 1])
    assert backward[-2::-1] == onward[:-1]
    assert page.evaluate(WALK, ["ArrowRight", count - 1]) == onward
    assert len(set(onward)) > count / 2


def test_the_viewer_has_the_frames_of_live_play(viewer):
    rebuilt = with_sources(viewer()).evaluate("""async () => {
      const { Reel } = await import("/static/js/table/replay/reel.js");
      const { gameOf } = await import("/static/js/variants/index.js");
      const { frames } = new Reel(JSON.parse(document.querySelector("#reel").textContent), gameOf);
      return JSON.stringify(frames, (name, value) => (name === "hidden" ? undefined : value));
    }""")
    assert json.loads(rebuilt) == json.loads(json.dumps(list(frames(kept_log("all-cards")))))


def test_one_pile_from_a_strangers_file_is_told_in_stars_and_its_deck_stays_text(page):
    document, log = kept_document("one-pile"), kept_log("one-pile")
    document["deck"]["title"] = "<img src=x>"
    document["deck"]["cards"]["c20"] |= {"text": "<img src=x>", "draw": "picture:<img>"}
    open_file(page, json.dumps(document).encode())
    expect(page.get_by_label("Picture cards")).to_be_hidden()
    page.get_by_label("Show the face-down cards").check()
    to_come = "cards => cards.filter((card) => card.checkVisibility()).map((card) => card.dataset.card)"
    assert page.locator("#piles .card").evaluate_all(to_come) == list(log.events[0].run)
    press(page, "Next race")
    assert page.locator("#piles .card").evaluate_all(to_come) == list(log.events[0].run[2:])
    expect(page.locator("#table [data-card=c20]")).to_contain_text("<img")
    expect(page.locator("main img")).to_have_count(0)
    unfold(page)
    expect(page.locator(".lane .badge")).to_have_text(["2 stars", "1 star", "Too late"])
    assert axe_violations(page) == []
    assert not overflows_sideways(page)

    press(page, "To the end")
    stars = log.final_state().stars
    expect(page.locator(".chart-labels strong")).to_have_text([str(each) for each in stars])
    expect(page.locator(".chart-lines path")).to_have_count(len(stars))
    expect(page.locator("#marks :is(.mark-race, .mark-tie)")).to_have_count(len(story(log).races))
    expect(page.get_by_role("row", name="Ada").get_by_role("cell").first).to_have_text(str(stars[0]))
    expect(page.get_by_role("columnheader").nth(1)).to_have_text("Stars")


def test_buttons_keys_the_list_and_the_chart_all_seek_and_the_address_follows(viewer):
    page = viewer(at="nonsense")
    stands_at(page, 1)
    for name, seq in [("Next race", 6), ("Next race", 19), ("One step on", 20), ("Previous race", 19)]:
        press(page, name)
        stands_at(page, seq)
    expect(page.locator(".pile.paired")).to_have_count(2)
    for key, seq in [("End", 168), ("ArrowRight", 168), ("Home", 1), ("Shift+ArrowRight", 6), ("ArrowLeft", 5)]:
        page.keyboard.press(key)
        stands_at(page, seq)
    page.locator("#events").get_by_role("button", name="wins 2 cards").first.click()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#events [aria-current]:focus")).to_contain_text("Noor was just too late")
    expect(page).to_have_url(re.compile(r"\?at=8$"))

    plot = page.locator(".chart-plot")
    plot.click(position={"x": plot.bounding_box()["width"] - 6, "y": 40})
    stands_at(page, 168)
    expect(page.locator(".chart-labels strong")).to_have_text(["0", "32", "0", "0", "0"])
    page.get_by_role("button", name="The closest race 3 ms apart").click()
    stands_at(page, 47)
    expect(page.locator("#events [aria-current]")).to_be_in_viewport()


def test_play_follows_the_matchs_clock_at_the_chosen_speed_and_stops_at_the_end(new_page, imported):
    page, events = new_page(DESKTOP), kept_log("all-cards").events
    page.clock.install(time=0)
    page.goto(f"/m/{imported('all-cards')}/replay/")
    page.clock.pause_at(3600)
    for speed, run_ms, reached_ms in [("1", 2000, 2000), ("0.25", 2800, 2700), ("8", 1000, 10_700)]:
        page.get_by_label("Speed").focus()
        page.get_by_label("Speed").select_option(speed)
        page.keyboard.press("Space")
        page.clock.run_for(run_ms)
        press(page, "Pause")
        stands_at(page, max(event.seq for event in events if event.at_ms <= reached_ms))
    seek(page, 165)
    press(page, "Play")
    page.clock.run_for(1000)
    stands_at(page, 168)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_photo_finish_explains_arrival_order_raised_claims_ties_and_mistakes(viewer):
    page = viewer(at=20)
    moment = page.locator("#moment")
    unfold(page)
    expect(moment.locator(".moment-verdict p")).to_have_text(
        [
            "Beppe Sjoukje wins, 39 ms ahead of Ada.",
            "Ada's call reached the server first, but it is the reaction time that counts.",
            "Noor claimed 101 ms. It was raised to 703 ms, because the call took so long to arrive.",
        ]
    )
    expect(moment.locator(".lane-time")).to_have_text(["377 ms", "416 ms", "703 ms", "721 ms"])
    winner, second = (lane.locator(".lane-arrival").bounding_box()["x"] for lane in moment.locator(".lane").all()[:2])
    assert second < winner
    seek(page, 48)
    expect(moment).to_contain_text("Beppe Sjoukje and Ada tie: they were within 3 ms, and up to 20 ms is a tie.")
    seek(page, 44)
    expect(moment).to_contain_text("What Noor saw")
    seen = moment.locator("[data-card]").evaluate_all("cards => cards.map((card) => card.dataset.card)")
    assert seen == ["4H", "8C", "AD"]


def test_the_start_offers_the_closest_races_and_to_a_player_those_that_they_lost(viewer):
    page = viewer()
    offered_to_seat_1 = with_sources(page).evaluate("""async () => {
      const { Reel } = await import("/static/js/table/replay/reel.js");
      const { gameOf } = await import("/static/js/variants/index.js");
      const { invitation } = await import("/static/js/pages/replays/moment.js");
      const reel = new Reel(JSON.parse(document.querySelector("#reel").textContent), gameOf);
      return invitation(reel, [1]).at(-1).firstChild.textContent;
    }""")
    assert offered_to_seat_1.startswith("0:03小明 beat Beppe Sjoukje by")
    page.locator("#moment").get_by_role("button").first.click()
    stands_at(page, 47)


def test_a_player_steps_through_the_races_that_they_lost(new_page, imported):
    def as_seat_1(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace('"mine": []', '"mine": [1]'))

    page, races = new_page(PHONE), story(kept_log("all-cards")).races
    called = [race for race in races if any(lane.seat == 1 and lane.verdict != "wrong" for lane in race.lanes)]
    lost = [race.last_call for race in called if 1 not in race.winners]
    page.route("**/replay/", as_seat_1)
    page.goto(f"/m/{imported('all-cards')}/replay/")
    for seq in lost:
        press(page, "Next lost race")
        stands_at(page, seq)
    expect(page.get_by_role("button", name="Next lost race")).to_be_disabled()
    press(page, "Previous lost race")
    stands_at(page, lost[-2])
    expect(page.locator("#loss-count")).to_have_text(f"{len(lost) - 1} of {len(lost)}")


def switch_to(page, language):
    page.locator(".languages summary").click()
    press(page, language)


def test_a_place_and_an_opened_file_outlast_a_new_language_signing_in_and_a_reload(viewer):
    page = viewer(at=6)
    expect(page.locator("#losses")).to_be_hidden()
    press(page, "Next race")
    switch_to(page, "Nederlands")
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    stands_at(page, 19)
    switch_to(page, "English")
    expect(page.locator("html")).to_have_attribute("lang", "en")

    open_file(page, kept_bytes("twelve-comeback").decode().encode("utf-16"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    switch_to(page, "Frysk")
    expect(page.locator("html")).to_have_attribute("lang", "fy")
    stands_at(page, 3)
    expect(page.locator("#figures")).to_contain_text("<b>Jo</b>")
    page.keyboard.press("ArrowRight")
    page.locator("#sign-in").click()
    page.goto(page.locator("main [name=next]").input_value())
    stands_at(page, 4)
    page.go_back()
    expect(page).to_have_url(re.compile("/login/"))
    page.go_forward()
    stands_at(page, 4)
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.locator("#again")).to_be_visible()


def test_a_date_is_in_the_readers_zone_and_the_pages_language(new_page):
    page = new_page(locale="fy", timezone_id="Europe/Amsterdam")
    page.goto("/replays/open/")
    shown = with_sources(page).evaluate("""async () => {
      const times = ["date", "datetime"].map((local) => {
        const time = Object.assign(document.createElement("time"), { dateTime: "2026-04-30T22:05:00.123456+00:00" });
        time.dataset.local = local;
        return document.body.appendChild(time);
      });
      await import("/static/js/pages/common/dates.js");
      return times.map((time) => time.textContent);
    }""")
    assert shown == ["1 Mai 2026", "1 Mai 2026 om 00:05"]


def test_the_face_down_cards_show_only_when_asked_for(viewer):
    page, piles = viewer(), kept_document("all-cards")["events"][0]["piles"]
    hidden = page.locator(".pile-down [data-card]")
    page.get_by_role("switch", name="face-down").check()
    shown = page.locator("#piles [data-card]").evaluate_all("cards => cards.map((card) => card.dataset.card)")
    assert shown == [card for pile in piles for card in pile]
    expect(hidden).to_have_count(4)
    page.get_by_role("switch", name="face-down").uncheck()
    expect(hidden).to_have_count(0)


def test_a_link_to_this_moment_is_copied_and_the_log_downloaded(viewer, server, imported):
    page = viewer(at=19, permissions=["clipboard-read", "clipboard-write"])
    press(page, "One step on")
    press(page, "Copy link to this moment")
    expect(page.locator("#copied")).to_have_text("Copied!")
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}/m/{imported('all-cards')}/replay/?at=20"
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the log").click()
    assert json.loads(download.value.path().read_bytes()) == kept_document("all-cards")


def test_a_file_opens_on_a_phone_with_its_head_starts_and_no_axe_violation(new_page):
    page = new_page(PHONE, has_touch=True, color_scheme="dark")
    open_file(page, kept_bytes("junior-time").decode().encode("utf-16"))
    page.get_by_role("button", name="Next race").tap()
    assert not re.search(r"\d\sms", page.locator("main").inner_text())
    unfold(page)
    expect(page.locator("#moment")).to_contain_text("Pake was quicker, but gave a head start of 400 ms.")
    expect(page.locator(".lane-time").nth(1)).to_have_text("470 + 400 = 870 ms")
    assert (axe_violations(page), overflows_sideways(page)) == ([], False)
    page.get_by_role("radio", name="What happened").tap()
    expect(page.locator("#events [aria-current]")).to_contain_text("Otter calls.")


def test_twelve_names_stay_text_and_an_empty_list_can_simulate_a_match(new_page):
    page = new_page(DESKTOP)
    open_file(page, kept_bytes("twelve-comeback"))
    press(page, "Next race")
    expect(page.locator("#moment")).to_contain_text("<b>Jo</b> ")
    assert page.locator("main b").count() == 0
    page.goto("/replays/?size=11")
    press(page, "Simulate a match")
    stands_at(page, 1)
    page.goto("/replays/?size=11")
    assert axe_violations(page) == []


def test_the_longest_and_the_shortest_match_both_open(page):
    open_file(page, kept_bytes("flip-limit"))
    press(page, "To the end")
    expect(page.locator("#caption")).to_contain_text("That was the last flip.")
    assert page.locator("#events button").count() < 200
    open_file(page, kept_bytes("stopped"))
    expect(page.locator("#moment")).to_contain_text("This match had no races.")


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(page, tmp_path):
    with (tmp_path / "film.json").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    page.goto("/replays/open/")
    page.get_by_label("Match log").set_input_files(tmp_path / "film.json")
    assert "20 MB" in page.get_by_label("Match log").evaluate("field => field.validationMessage")
