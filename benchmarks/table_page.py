"""The table page in Chromium: how soon a frame is painted, how truly a press is timed, and what the page weighs.

Run as `python -m benchmarks.table_page`. Exits 1 if a figure misses its target.
"""

import random
import sys
import tempfile
import time
from itertools import product
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Request
from tqdm import tqdm

from tests.browser.tables import crowded_table, open_table, post
from tests.support.browsers import PHONE, chromium
from tests.support.servers import Server

FRAMES = 200
PRESSES = 100
TARGET_MS = 20
TARGET_KB = 120
LANGUAGES = ("en", "fy", "nl")
GAMES: dict[str, dict[str, Any]] = {
    "piles": {"flip_timeout_ms": 0, "time_limit_s": 600, "comeback": "on"},
    "One pile": {"game": "one_pile", "pairs": 60},
}

# A task queued from an animation frame runs once that frame's style, layout and paint are done.
TIME_PAINTS = """{
    window.paints = [];
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data, timeStamp }) => {
                const { type, seq } = JSON.parse(data);
                if (type !== "frame") return;
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => paints.push({ seq, arrived: timeStamp, painted: performance.now() });
                requestAnimationFrame(() => port2.postMessage(0));
            });
        }
    };
}"""

# The same moment for each new face, on the clock that this process shares with the browser.
TIME_FACES = """() => new MutationObserver((changes) => {
    if (!changes.some(({ target }) => target.matches(".pile-up .pile-top"))) return;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => { window.facePaintedAt = performance.timeOrigin + performance.now(); };
    requestAnimationFrame(() => port2.postMessage(0));
}).observe(document.querySelector("#table"), { childList: true, subtree: true })"""


def paint_delays_ms(browser: Browser, url: str, game: str) -> list[float]:
    """Every frame of a brisk real match of twelve, from the socket's message event to the end of its paint."""
    with browser.new_context(base_url=url, viewport=PHONE) as context:
        page = context.new_page()
        page.add_init_script(TIME_PAINTS)
        open_table(page, seats=12, bots=11, pace_ms=500, **GAMES[game])
        page.get_by_role("button", name="Start").click()
        with tqdm(total=FRAMES, desc="frames", leave=False) as progress:
            while progress.n < FRAMES and not page.locator("#result-heading").count():
                page.wait_for_timeout(2000)
                progress.update(page.evaluate("paints.length") - progress.n)
        return [paint["painted"] - paint["arrived"] for paint in page.evaluate("paints")]


def press_errors_ms(browser: Browser, url: str) -> list[float]:
    """The page's `reaction_ms` against the time from the end of the paint to the press, on this process's clock.

    The input carries the moment of the press, as the operating system stamps a real one, so Playwright's own delay in
    delivering it is not counted.
    """
    errors, chance = [], random.Random(1)
    with browser.new_context(base_url=url, viewport=PHONE, has_touch=True) as context:
        page = context.new_page()
        table = crowded_table(page)
        page.evaluate(TIME_FACES)
        session = context.new_cdp_session(page)
        box = page.locator("[data-action=snap]").bounding_box()
        assert box
        finger = {"x": box["x"] + 20, "y": box["y"] + 20}
        space = {"code": "Space", "key": " "}
        inputs: list[tuple[str, dict[str, Any], dict[str, Any]]] = [
            ("Input.dispatchKeyEvent", {"type": "keyDown", **space}, {"type": "keyUp", **space}),
            (
                "Input.dispatchTouchEvent",
                {"type": "touchStart", "touchPoints": [finger]},
                {"type": "touchEnd", "touchPoints": []},
            ),
        ]
        for press in tqdm(range(PRESSES), desc="presses", leave=False):
            page.evaluate("window.facePaintedAt = null")
            # A shuffled pile can turn up the card that was already showing, and then no new face is painted.
            while not (painted_at := table.flip().page.evaluate("facePaintedAt")):
                continue
            page.wait_for_timeout(chance.uniform(300, 600))
            method, down, up = inputs[press % 2]
            pressed_at = time.time() * 1000
            session.send(method, down | {"timestamp": pressed_at / 1000})
            session.send(method, up)
            call = table.heard("call")[press]
            errors.append(abs(call["reaction_ms"] - (pressed_at - painted_at)))
    return errors


def weigh(browser: Browser, url: str, game: str, language: str) -> tuple[float, int, list[str]]:
    """A first visit, from the waiting room to the first flip: kB of compressed bodies, requests, and foreign ones."""
    with browser.new_context(base_url=url, viewport=PHONE, locale=language) as context:
        page = context.new_page()
        requests: list[Request] = []
        page.on("request", lambda request: requests.append(request))
        path = open_table(page, seats=12, bots=11, **GAMES[game])
        post(page, f"{path}start/")
        page.locator(".pile-up .card").first.wait_for()
        size = sum(request.sizes()["responseBodySize"] for request in requests)
        return size / 1000, len(requests), [request.url for request in requests if not request.url.startswith(url)]


def report(name: str, times_ms: list[float]) -> bool:
    p95 = quantiles(times_ms, n=20)[-1]
    print(f"{name}: median {median(times_ms):.1f} ms, p95 {p95:.1f} ms over {len(times_ms)} (target {TARGET_MS} ms)")
    return p95 <= TARGET_MS


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        met = [
            *(report(f"Arrival to paint, {game}", paint_delays_ms(browser, server.url, game)) for game in GAMES),
            report("Error in timing a press", press_errors_ms(browser, server.url)),
        ]
        for game, language in product(GAMES, LANGUAGES):
            kilobytes, requests, foreign = weigh(browser, server.url, game, language)
            print(f"{game} in {language}: {kilobytes:.1f} kB in {requests} requests (target {TARGET_KB} kB)", end="; ")
            print(f"of other sites: {foreign or 'none'}")
            met.append(kilobytes < TARGET_KB and not foreign)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
