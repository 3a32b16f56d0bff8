"""Makes docs/table.png: one race of a real match, on a laptop and on a phone. Run as `python -m scripts.screenshot`."""

import base64
import tempfile

from playwright.sync_api import Browser, Page

from tests.browser.tables import PAIR_SHOWS, TOUCH, join, open_table, painted
from tests.support.browsers import chromium
from tests.support.servers import ROOT, Server

SEATS = 5
PICTURE = ROOT / "docs/table.png"

# Once asked to, the page holds still at the next race: no more messages, timers or motion.
HOLD_STILL = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", (message) => {
            if (window.held) return message.stopImmediatePropagation();
            if (!window.holdAtRace || !JSON.parse(message.data).race) return;
            window.held = true;
            setTimeout(() => {
                for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer);
                for (const animation of document.getAnimations()) {
                    animation.pause();
                    animation.currentTime = 400;
                }
            });
        });
    }
};"""

FRAMES = """<body style="margin: 0; display: flex; align-items: center; gap: 24px; width: max-content; height: 720px">
<img src="data:image/png;base64,{}" style="height: 700px; border: 10px solid #22203a; border-radius: 26px">
<img src="data:image/png;base64,{}" style="height: 640px; border: 10px solid #22203a; border-radius: 34px">"""


def play_until_a_race(laptop: Page, phone: Page) -> None:
    laptop.get_by_role("button", name="Start").click()
    full = f"document.querySelectorAll('.seat .pile-up .card').length === {SEATS}"
    laptop.wait_for_function(f"() => {full} && ({PAIR_SHOWS})()", timeout=170_000)
    for page in laptop, phone:
        page.evaluate("window.holdAtRace = true")
    laptop.wait_for_timeout(330)
    laptop.keyboard.press("Space")
    laptop.wait_for_timeout(25)
    phone.keyboard.press("Space")
    for page in laptop, phone:
        page.wait_for_function("() => window.held")
        page.wait_for_function("() => document.getAnimations().every((each) => each.playState === 'paused')")
        page.evaluate("document.querySelector('.pressed')?.classList.remove('pressed')")
        painted(page)
    phone.evaluate("document.querySelector('#play').classList.remove('has-keyboard')")


def photograph(browser: Browser, url: str) -> None:
    laptop = browser.new_page(base_url=url, viewport={"width": 1080, "height": 700})
    phone = browser.new_page(base_url=url, viewport={"width": 360, "height": 640}, **TOUCH)
    for page in laptop, phone:
        page.add_init_script(HOLD_STILL)
    path = open_table(laptop, preset="quick", seats=SEATS, bots=SEATS - 2, bot_level="gentle", flip_timeout_ms=300)
    join(phone, path, "Grandma")
    phone.get_by_role("radio", name="Pictures").check()
    play_until_a_race(laptop, phone)

    both = browser.new_page(viewport={"width": 1600, "height": 800})
    both.set_content(FRAMES.format(*(base64.b64encode(page.screenshot()).decode() for page in (laptop, phone))))
    both.locator("body").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        photograph(browser, server.url)
    print(PICTURE)
