"""Makes docs/pictures/ from the real pages and referee. Run as `python -m scripts.screenshot`."""

import base64
import tempfile
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize

from games.services.decks.built_in import DECKS
from tests.browser.tables import TOUCH, ScriptedPile, ScriptedTable, painted, post
from tests.support.browsers import PHONE, chromium
from tests.support.servers import ROOT, Server

PICTURES = ROOT / "docs/pictures"
HOLD_STILL = """{
    for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer);
    for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 300;
    }
}"""
SHEET = '<body style="margin: 0; display: flex; align-items: center; gap: 20px; width: max-content">'
FRAME = '<img src="data:image/png;base64,{}" style="border: 10px solid #22203a; border-radius: 30px">'
LAPTOP: ViewportSize = {"width": 1080, "height": 680}
PASSWORD = "only for these pictures"
A_SCHOOL = ["name=Oak Tree School", "contact=The office", "strangers=off", "typed_names=leaders", "keep_days=30"]
A_CLASS = """
from games.services.classes import roll
from tests.support import classes
for _ in range(23):
    roll.join(Classroom.objects.get(), classes.guest(""), is_new=True)
"""
A_LESSON = """
from random import Random
from django.db import transaction
from games.variants import PRESETS
from games.services.matches import archive
from tests.support import classes
classroom, random = Classroom.objects.get(), Random(1)
def press(name, texts):
    chance = (0.6 if {"3", "4"} & set(texts) else 0.95) if classes.makes_ten(texts) else 0.01
    return random.random() < chance and random.randrange(500, 1500)
# In one transaction, or the server would start hosting the tables.
transaction.atomic(classes.play_round)(classroom, press)
print(archive.add_simulated(PRESETS["quick"], 3, Random(3)).code)
"""


def still(page: Page) -> str:
    page.evaluate(HOLD_STILL)
    painted(page)
    return FRAME.format(base64.b64encode(page.screenshot()).decode())


def save(browser: Browser, name: str, *frames: str) -> None:
    """Side by side, as WebP, which Playwright's own screenshot cannot write."""
    sheet = browser.new_page()
    sheet.set_content(SHEET + "".join(frames))
    sheet.set_viewport_size(sheet.evaluate("({width: document.body.offsetWidth, height: document.body.offsetHeight})"))
    devtools = sheet.context.new_cdp_session(sheet)
    devtools.send("Emulation.setDefaultBackgroundColorOverride", {"color": {"r": 0, "g": 0, "b": 0, "a": 0}})
    picture = devtools.send("Page.captureScreenshot", {"format": "webp", "quality": 80})
    (PICTURES / f"{name}.webp").write_bytes(base64.b64decode(picture["data"]))
    sheet.close()


def race(table: Any, *times_ms: int) -> None:
    for seat, ms in enumerate(times_ms):
        table.call(seat, ms)
    table.advance()


def at_the_table(browser: Browser, url: str) -> None:
    laptop = browser.new_page(base_url=url, viewport={"width": 900, "height": 640})
    race(ScriptedTable(laptop, "7H 2C 3C", "KS 4D 5D", "3H 6S 8S", "7S 9C 9D").flip(4), 380, 414)
    frames = [still(laptop)]

    junior, sums = (browser.new_page(base_url=url, viewport=PHONE, **TOUCH) for _ in range(2))
    race(ScriptedPile(junior, ["Car", "Fish", "Fish"], seats=2, preset="junior_pile").deal().flip(3), 900, 1100)
    frames.append(still(junior))
    table = ScriptedPile(sums, ["3", "7", "6", "4"], seats=4, deck=DECKS["bonds10"]).deal().flip(2)
    race(table, 700, 640, 900)
    table.flip(2)
    sums.wait_for_function("() => !document.querySelector('.seat-note:not(:empty)')")
    save(browser, "tables", *frames, still(sums))


def visitor(browser: Browser, url: str, viewport: Any = LAPTOP) -> Page:
    return browser.new_page(base_url=url, viewport=viewport, reduced_motion="reduce")


def waiting_room(browser: Browser, url: str) -> None:
    owner, friend = visitor(browser, url), visitor(browser, url, PHONE)
    table = post(owner, "/m/new/", preset="quick", bots="1")
    owner.goto(table)
    friend.goto(table)
    save(browser, "waiting-room", still(owner), still(friend))


def lesson(browser: Browser, server: Any) -> None:
    page, child = visitor(browser, server.url), visitor(browser, server.url, PHONE)
    home = post(page, "/c/new/", deck="bonds10")
    post(child, f"{home}join/")
    server.shell(A_CLASS)
    page.goto(f"{home}screen/")
    child.goto(home)
    child.locator("#rounds i").first.wait_for()
    save(browser, "projector", still(page), still(child))

    code = server.shell(A_LESSON)
    page.goto(f"{home}report/")
    save(browser, "report", still(page))
    page.goto(f"/m/{code}/replay/")
    page.locator("#moment button").first.click()
    page.locator(".finish-photo:not(.running)").wait_for()
    page.evaluate("document.activeElement.blur()")
    save(browser, "photo-finish", still(page))


def admin(browser: Browser, server: Any) -> None:
    """As the school guide leaves it."""
    server.run("site", "--yes", *(f"--set={setting}" for setting in A_SCHOOL))
    server.run("backup")
    server.shell(f"Player.objects.create_superuser('admin', password={PASSWORD!r})")
    page = visitor(browser, server.url)
    page.goto("/admin/")
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("#login-form [type=submit]").click()
    page.wait_for_url(f"{server.url}/admin/")
    save(browser, "admin", still(page))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, PYTHONPATH=str(ROOT), SNAP_RATE_LIMITS="on") as server,
        chromium() as browser,
    ):
        at_the_table(browser, server.url)
        waiting_room(browser, server.url)
        lesson(browser, server)
        admin(browser, server)
    print(PICTURES)
