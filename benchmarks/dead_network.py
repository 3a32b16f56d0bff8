"""How long a waiting child takes to reach their table when the network dies without a word as the round starts.

python -m benchmarks.dead_network
Every connection that Chromium has open drops its packets from then on, and new ones work. Exits 1 at 10 s.
"""

import sys
import tempfile
import time

from playwright.sync_api import Browser

from tests.support.browsers import PHONE, chromium, fill_connection_pool
from tests.support.clients import Person
from tests.support.servers import Server
from tests.support.wires import Wire

TARGET_S, TRIES = 10, 3


def move_s(browser: Browser, server: Server) -> float:
    teacher = Person(server.url)
    home = teacher.post("/c/new/", deck="bonds10").headers["location"]
    Person(server.url).post(f"{home}join/")
    with Wire(server.port) as network, browser.new_context(base_url=network.url_for(server.url), viewport=PHONE) as tab:
        page = tab.new_page()
        page.goto(home)
        with page.expect_websocket() as opened:
            page.locator("#join").click()
        fill_connection_pool(page)
        # Just after a ping, the page takes longest to miss the next.
        opened.value.wait_for_event("framereceived", lambda text: '"ping"' in text)
        network.cut()
        began_s = time.monotonic()
        assert teacher.post(f"{home}start/").status_code == 302
        page.locator("[data-action=snap]").wait_for(timeout=60_000)
        return time.monotonic() - began_s


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        times_s = [move_s(browser, server) for _ in range(TRIES)]
    print("At the table after", ", ".join(f"{each:.1f} s" for each in times_s))
    return int(max(times_s) >= TARGET_S)


if __name__ == "__main__":
    sys.exit(main())
