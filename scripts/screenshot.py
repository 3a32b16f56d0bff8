"""Makes docs/table.png: the real pages and referee, on six screens. Run as `python -m scripts.screenshot`."""

import base64
import tempfile
from typing import Any

from playwright.sync_api import Browser, Page

from games.services.decks.built_in import DECKS
from tests.browser.tables import TOUCH, ScriptedPile, ScriptedTable, painted, post
from tests.support.browsers import PHONE, chromium
from tests.support.servers import ROOT, Server

PICTURE = ROOT / "docs/table.png"
HOLD_STILL = """{
    for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer);
    for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 300;
    }
}"""
SHEET = '<body style="margin: 0; display: flex; flex-wrap: wrap; align-items: center; gap: 20px; width: 1720px">'
FRAME = '<img src="data:image/png;base64,{}" width="{}" style="border: 10px solid #22203a; border-radius: 30px">'
SMALL_WIDTH = 540
A_LESSON = """
from random import Random
from django.db import transaction
from games.variants import PRESETS
from games.services.classes import roll
from games.services.matches import archive
from tests.support import classes
classroom, random = Classroom.objects.get(), Random(1)
for _ in range(24):
    roll.join(classroom, classes.guest(""), is_new=True)
def press(name, texts):
    chance = (0.6 if {"3", "4"} & set(texts) else 0.95) if classes.makes_ten(texts) else 0.01
    return random.random() < chance and random.randrange(500, 1500)
# In one transaction, or the server would start hosting the tables.
transaction.atomic(classes.play_round)(classroom, press)
print(archive.add_simulated(PRESETS["quick"], 3, Random(3)).code)
"""


def still(page: Page, width: int = 0) -> str:
    page.evaluate(HOLD_STILL)
    painted(page)
    return FRAME.format(base64.b64encode(page.screenshot()).decode(), width or page.evaluate("innerWidth"))


def race(table: Any, *times_ms: int) -> None:
    for seat, ms in enumerate(times_ms):
        table.call(seat, ms)
    table.advance()


def at_the_table(browser: Browser, url: str) -> list[str]:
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
    return [*frames, still(sums)]


def afterwards(browser: Browser, server: Any) -> list[str]:
    page = browser.new_page(base_url=server.url, viewport={"width": 1080, "height": 680}, reduced_motion="reduce")
    home = post(page, "/c/new/", deck="bonds10")
    code = server.shell(A_LESSON)
    frames = []
    for path in (f"{home}screen/", f"{home}report/"):
        page.goto(path)
        frames.append(still(page, SMALL_WIDTH))
    page.goto(f"/m/{code}/replay/")
    page.locator("#moment button").first.click()
    page.evaluate("document.activeElement.blur()")
    return [*frames, still(page, SMALL_WIDTH)]


def photograph(browser: Browser, server: Any) -> None:
    frames = at_the_table(browser, server.url) + afterwards(browser, server)
    page = browser.new_page(viewport={"width": 1800, "height": 900})
    page.set_content(SHEET + "".join(frames))
    page.locator("body").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder, PYTHONPATH=str(ROOT)) as server, chromium() as browser:
        photograph(browser, server)
    print(PICTURE)
