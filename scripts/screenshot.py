"""Makes docs/table.png: the real page and referee, on three screens. Run as `python -m scripts.screenshot`."""

import base64
import tempfile
from typing import Any

from playwright.sync_api import Browser, Page

from games.services.decks.built_in import DECKS
from tests.browser.tables import TOUCH, ScriptedPile, ScriptedTable, painted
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
ROW = '<body style="margin: 0; display: flex; align-items: center; gap: 20px; width: max-content">'
FRAME = '<img src="data:image/png;base64,{}" style="border: 10px solid #22203a; border-radius: 30px">'


def still(page: Page) -> str:
    page.evaluate(HOLD_STILL)
    painted(page)
    return FRAME.format(base64.b64encode(page.screenshot()).decode())


def race(table: Any, *times_ms: int) -> None:
    for seat, ms in enumerate(times_ms):
        table.call(seat, ms)
    table.advance()


def photograph(browser: Browser, url: str) -> None:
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
    frames.append(still(sums))

    page = browser.new_page(viewport={"width": 1800, "height": 700})
    page.set_content(ROW + "".join(frames))
    page.locator("body").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        photograph(browser, server.url)
    print(PICTURE)
