"""The table page in Chromium: how soon a frame is painted, how truly a press is timed, and what the page weighs.

Run as `python -m benchmarks.table_page`. An empty page, timed in the same way, shows how much of a figure is the
machine's. Exits 1 if a figure misses its target.
"""

import random
import sys
import tempfile
import time
from itertools import product
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Page, Request
from tqdm import tqdm

from tests.browser.tables import crowded_table, open_table, post
from tests.support.browsers import PHONE, chromium
from tests.support.servers import Server

FRAMES = 150
PRESSES = 60
PAINT_MS, PRESS_MS = 20, 10
TARGET_KB = 120
LANGUAGES = ("en", "nl", "de", "ar")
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

# It keeps a seat, and shows each frame's number.
FOLLOW_THE_MATCH = """(path) => {
    const socket = new WebSocket(`ws://${location.host}/ws${path}`);
    socket.onmessage = ({ data }) => {
        const { type, n, seq, outcome } = JSON.parse(data);
        if (type === "ping") socket.send(JSON.stringify({ type: "pong", n }));
        if (type === "frame") document.body.textContent = seq;
        if (outcome) document.body.id = "result-heading";
    };
}"""
# It starts its stopwatch as the table does.
SHOW_A_NUMBER = """() => new Promise((resolve) => {
    document.body.textContent = Math.random();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.timeOrigin + performance.now());
    requestAnimationFrame(() => {
        const began = performance.now();
        onkeydown = ontouchstart = ({ timeStamp }) => { window.reactionMs = Math.round(timeStamp - began); };
        port2.postMessage(0);
    });
})"""


def open_empty_page(page: Page) -> None:
    """One of the site's own, since only that may open its socket."""
    page.goto("/robots.txt")
    page.evaluate("document.body.replaceChildren()")


def paint_delays_ms(browser: Browser, url: str, game: str, *, is_empty: bool = False) -> list[float]:
    """Every frame of a brisk real match of twelve, from the socket's message event to the end of its paint."""
    with browser.new_context(base_url=url, viewport=PHONE) as context:
        page = context.new_page()
        page.add_init_script(TIME_PAINTS)
        path = open_table(page, seats=12, bots=11, pace_ms=500, **GAMES[game])
        if is_empty:
            open_empty_page(page)
            page.evaluate(FOLLOW_THE_MATCH, path)
        post(page, f"{path}start/")
        page.wait_for_function("() => paints.length", timeout=20_000)
        while page.evaluate("paints.length") < FRAMES and not page.locator("#result-heading").count():
            page.wait_for_timeout(2000)
        return [paint["painted"] - paint["arrived"] for paint in page.evaluate("paints")]


def press_errors_ms(browser: Browser, url: str) -> tuple[list[float], list[float]]:
    """The page's `reaction_ms` against the time from the end of the paint to the press, on this process's clock.

    The input carries the moment of the press, as the operating system stamps a real one, so Playwright's own delay in
    delivering it is not counted. The table and the empty page take turns.
    """
    errors, empty_errors, chance = [], [], random.Random(1)
    with browser.new_context(base_url=url, viewport=PHONE, has_touch=True) as context:
        page, empty = context.new_page(), context.new_page()
        table = crowded_table(page)
        page.evaluate(TIME_FACES)
        open_empty_page(empty)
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
        sessions = {each: context.new_cdp_session(each) for each in (page, empty)}

        def press_on(pressed: Page, number: int) -> float:
            pressed.wait_for_timeout(chance.uniform(300, 600))
            method, down, up = inputs[number % 2]
            pressed_at = time.time() * 1000
            sessions[pressed].send(method, down | {"timestamp": pressed_at / 1000})
            sessions[pressed].send(method, up)
            return pressed_at

        for number in tqdm(range(PRESSES), desc="presses", leave=False):
            page.evaluate("window.facePaintedAt = null")
            # A shuffled pile can turn up the card that was already showing, and then no new face is painted.
            while not (painted_at := table.flip().page.evaluate("facePaintedAt")):
                continue
            true_ms = press_on(page, number) - painted_at
            errors.append(abs(table.heard("call")[number]["reaction_ms"] - true_ms))
            painted_at = empty.evaluate(SHOW_A_NUMBER)
            true_ms = press_on(empty, number) - painted_at
            empty_errors.append(abs(empty.evaluate("reactionMs") - true_ms))
    return errors, empty_errors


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


def p95(name: str, times_ms: list[float]) -> float:
    found = quantiles(times_ms, n=20)[-1]
    print(f"{name}: median {median(times_ms):.1f} ms, p95 {found:.1f} ms over {len(times_ms)}", flush=True)
    return found


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        met = []
        for game in GAMES:
            met.append(p95(f"Arrival to paint, {game}", paint_delays_ms(browser, server.url, game)) <= PAINT_MS)
            p95("The same on an empty page", paint_delays_ms(browser, server.url, game, is_empty=True))
        errors, empty_errors = press_errors_ms(browser, server.url)
        met.append(p95("Error in timing a press", errors) <= PRESS_MS)
        p95("The same on an empty page", empty_errors)
        for game, language in product(GAMES, LANGUAGES):
            kilobytes, requests, foreign = weigh(browser, server.url, game, language)
            print(f"{game} in {language}: {kilobytes:.1f} kB in {requests} requests (target {TARGET_KB} kB)", end="; ")
            print(f"of other sites: {foreign or 'none'}")
            met.append(kilobytes < TARGET_KB and not foreign)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
