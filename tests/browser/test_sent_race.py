"""What somebody sees who is sent a race, and how they send it on."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.races import story
from games.engine.reel import reel
from tests.browser.test_photo_finish import unruly_pile_log
from tests.browser.test_replay_viewer import press, seek, stands_at
from tests.support.browsers import PHONE, overflows_sideways, with_sources
from tests.support.logs import kept_log

LOSSES = """async (sent) => {
  const { Reel } = await import("/static/js/table/replay/reel.js");
  const { gameOf } = await import("/static/js/variants/index.js");
  const { flattened } = await import("/static/js/lib/i18n.js");
  const { headline } = await import("/static/js/pages/replays/finish.js");
  const reel = new Reel(JSON.parse(sent), gameOf);
  return reel.losses([1]).map(({ race }) => [race.last_call, flattened(headline(race, reel, [1]))]);
}"""
CUT_NAMES = """() => [...document.querySelectorAll(".seat-name, .replay-who bdi")]
  .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""


@pytest.fixture(scope="module")
def replays(server):
    codes = server.shell("""
from games.services.matches import archive
from tests.support.logs import kept_log
print(*(archive.add_imported(kept_log(name)).code for name in ("all-cards", "one-pile", "junior-time")))""")
    return [f"/m/{code}/replay/" for code in codes.split()[-3:]]


def held_still(page):
    page.clock.install(time=0)
    page.clock.pause_at(1)
    return page


def test_a_link_plays_its_race_slowly_and_leads_to_the_picture_and_a_game(new_page, server, replays):
    page = held_still(new_page(PHONE, permissions=["clipboard-read", "clipboard-write"]))
    page.goto(f"{replays[0]}?at=19")
    expect(page.locator(".moment-headline")).to_have_text("Beppe Sjoukje beat Ada by 39 ms.")
    expect(page.locator(".finish-photo")).to_be_in_viewport(ratio=1)
    assert "claimed" not in page.locator("#moment").text_content()
    # The race took 377 ms.
    page.clock.run_for(1600)
    expect(page.locator(".running")).to_be_visible()
    assert int(page.locator("#stage").get_attribute("data-seq")) < 19
    assert page.url.endswith("?at=19")
    page.clock.run_for(1200)
    stands_at(page, 19)
    expect(page.locator(".running")).to_have_count(0)

    press(page, "Next race")
    press(page, "Share")
    expect(page.locator(".finish-sending label")).to_have_text("Copied!")
    seq = story(kept_log("all-cards")).races[2].last_call
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}{replays[0]}?at={seq}"
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    assert download.value.suggested_filename == f"snap-photo-finish-{seq}.png"

    # Where its link is closed to others, a match shares the picture itself.
    page.evaluate("""() => {
      document.querySelector("[data-share]").dataset.closed = "";
      window.shared = new Promise((resolve) => { navigator.share = async (data) => resolve(data); });
    }""")
    press(page, "Share")
    shared = page.evaluate("shared.then(({ url, files }) => [url, files[0].size])")
    assert shared == [None, download.value.path().stat().st_size]
    press(page, "Play now")
    expect(page).to_have_url(re.compile(r"/m/\w+/$"))


def test_highlights_take_about_twenty_seconds_and_hold_the_best_races(new_page, replays):
    page, told = held_still(new_page(PHONE)), story(kept_log("all-cards"))
    page.goto(replays[0])
    press(page, "Highlights")
    shown = []
    while page.get_by_role("button", name="Pause").count():
        shown.append(page.locator("#moment h2").text_content())
        page.clock.fast_forward(500)
    numbers = [int(title.split()[1]) for title in shown]
    assert 17 <= len(shown) / 2 <= 22
    assert numbers == sorted(numbers)
    best = {told.closest.seq, told.quickest.seq, told.biggest.seq}
    assert best < {told.races[number - 1].last_call for number in numbers}


def test_a_lost_race_is_told_with_the_readers_own_margin_even_if_they_were_too_late(page):
    with_sources(page).goto("/replays/open/")
    seen = set()
    for log in map(unruly_pile_log, range(12)):
        races = [race for race in story(log).races if race.winners and 1 not in race.winners]
        lost = [(race, lane) for race in races for lane in race.lanes if lane.seat == 1 and lane.verdict != "wrong"]
        told = dict(page.evaluate(LOSSES, reel(log).decode()))
        for race, lane in lost:
            if any(event.type == "left" and event.seat == 1 for event in log.events[: lane.seq]):
                continue
            gap_ms, sentence = lane.moment_ms - race.lanes[0].moment_ms, told[race.last_call]
            if "ms" in sentence:
                assert sentence.endswith(f"P{race.lanes[0].seat} beat P1 by {gap_ms}\u00a0ms.")
                seen.add("late" if lane.verdict == "late" else "second" if lane is race.lanes[1] else "further back")
    assert seen == {"late", "second", "further back"}


def test_the_viewer_fits_small_screens_and_a_pile_is_as_deep_by_link_as_by_steps(new_page, replays):
    page = new_page({"width": 640, "height": 320}, locale="fy")
    page.goto(replays[0])
    for part in ("#table", "#play", "[data-go=end]", "#best-races"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    for width, height in [(1280, 800), (600, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"() => !({CUT_NAMES})().length")
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(replays[2])
    assert not overflows_sideways(page)

    runs = [[]]
    for event in kept_log("one-pile").events:
        if event.type == "scored":
            runs.append([])
        elif event.type == "flipped":
            runs[-1].append(event.seq)
    deepest = max(runs, key=len)
    page.goto(f"{replays[1]}?at={deepest[-1]}")
    expect(page.locator(".pile-heap i")).to_have_count(len(deepest) - 2)
    assert not overflows_sideways(page)
    seek(page, deepest[2])
    expect(page.locator(".pile-heap i")).to_have_count(1)
