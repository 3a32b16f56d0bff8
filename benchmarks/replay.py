"""How long a replay takes to open and to seek in, how that grows with its length, and how quick the list is.

A real server and Chromium. Exits 1 on a miss.
"""

import argparse
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from random import Random
from statistics import median
from typing import Any, NamedTuple

import httpx

from games.engine.bots import LEVELS
from games.engine.log import Log, dump
from games.engine.reel import reel
from games.engine.simulation import bot_entrants, simulate
from games.variants.piles.options import PilesOptions
from tests.support.browsers import DESKTOP, chromium
from tests.support.programs import Postgres
from tests.support.servers import Server

USUAL_EVENTS = 600
OPEN_MS, SEEK_MS, LIST_MS = 300, 50, 200
# Ten times as long may cost about ten times as much.
GROWTH = 12
SEEKS = 100
SEARCHES = ["Name+77777", "Otter", "nobody", "émile", "zoe"]
LISTS = ["", "page=5000", "mode=slap&size=12", *(f"player={text}" for text in SEARCHES)]

# From the start of the navigation until the first table has been painted.
TIME_THE_OPENING = """window.opened = new Promise((resolve) => {
  const painted = () => setTimeout(() => resolve(performance.now()));
  const look = () => requestAnimationFrame(document.querySelector("#stage[data-seq]") ? painted : look);
  look();
});"""
# Each seek starts with a picture of the screen, and is timed until that picture has been painted.
TIME_THE_SEEKS = """async (places) => {
  const scrubber = document.querySelector("#scrubber");
  const times = [];
  for (const place of places) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    scrubber.value = place;
    scrubber.dispatchEvent(new Event("input"));
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times;
}"""
# As little as those two can time.
EMPTY_PAGE = """<p id="stage" data-seq="1"></p>
<input id="scrubber" type="range" max="1000" oninput="stage.textContent = value">"""
FILL_THE_LIST = """
from datetime import timedelta
from django.db import connection
from django.utils import timezone
for start in range(0, {matches}, 5000):
    matches = Match.objects.bulk_create(
        Match(code=f"X{{n:07}}", status="ended", visibility="public", ended_at=timezone.now() - timedelta(minutes=n))
        for n in range(start, start + 5000)
    )
    Seat.objects.bulk_create(
        Seat(match=match, number=number, name=name, place=number + 1)
        for match in matches
        for number, name in enumerate([f"Name {{int(match.code[1:])}}", "Zoë", "Otter", "Heron"])
    )
if connection.vendor == "postgresql":
    connection.cursor().execute("ANALYZE")
"""


class Cost(NamedTuple):
    first_open_ms: float
    open_ms: float
    seek_ms: float
    slowest_seek_ms: float
    # Of the page's own thread, which says more than the clock does on a busy machine.
    open_cpu_ms: float
    seek_cpu_ms: float
    server_cpu_ms: float
    server_mb: float
    browser_mb: float


def match_of(events: int) -> Log:
    """The first simulated classic match of four that has this many events, give or take a twentieth."""
    options, players = PilesOptions(), bot_entrants(4)
    # Equal players who often overlook a pair make for long matches.
    level = LEVELS["steady"]._replace(miss=0.06 if events <= USUAL_EVENTS else 0.9)
    played = (simulate(options, players, [level], Random(seed)) for seed in count())
    return Log(options, players, next(each for each in played if abs(len(each) - events) <= events / 20))


def times_ms(action: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> list[float]:
    times = []
    for _ in range(5):
        started = clock()
        action()
        times.append((clock() - started) * 1000)
    return times


def page_cpu_ms(tools: Any) -> float:
    metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    return float(metrics["TaskDuration"] * 1000)


def page_with_empty_cache(server: Any, browser: Any) -> Any:
    """Its process has started, as that of a browser which somebody is using has."""
    page = browser.new_context(viewport=DESKTOP).new_page()
    page.add_init_script(TIME_THE_OPENING)
    page.goto(f"{server.url}/healthz", wait_until="networkidle")
    return page


def cost_of(log: Log, server: Any, browser: Any) -> Cost:
    file = server.folder / "match.json"
    file.write_bytes(dump(log))
    url = f"{server.url}/m/{server.run('import_match', file).stdout.split()[-1]}/replay/"
    httpx.get(url, timeout=60).raise_for_status()

    def open_ms(page: Any) -> float:
        page.goto(url)
        return float(page.evaluate("opened"))

    first_opens = []
    for _ in range(5):
        page = page_with_empty_cache(server, browser)
        first_opens.append(open_ms(page))
        page.context.close()
    page = page_with_empty_cache(server, browser)
    opens = [open_ms(page) for _ in range(6)]
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.goto(url)
    page.evaluate("opened")
    open_cpu_ms = page_cpu_ms(tools)
    seeks = page.evaluate(TIME_THE_SEEKS, Random(1).choices(range(1, len(log.events) + 1), k=SEEKS))
    seek_cpu_ms = (page_cpu_ms(tools) - open_cpu_ms) / SEEKS
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"]
    page.context.close()

    # The same amount of work for either length, so that a short run cannot slip between a busy machine's other jobs.
    repeats = round(10 * USUAL_EVENTS / len(log.events))
    cpu_ms = median(times_ms(lambda: [reel(log) for _ in range(repeats)], time.process_time)) / repeats
    tracemalloc.start()
    reel(log)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    waits = median(first_opens), median(opens[1:]), median(seeks), max(seeks)
    return Cost(*waits, open_cpu_ms, seek_cpu_ms, cpu_ms, peak / 1e6, heap / 1e6)


def empty_page_ms(server: Any, browser: Any) -> tuple[float, float, float]:
    """To open, and its median and slowest seek: the machine's share of the viewer's figures."""
    page = page_with_empty_cache(server, browser)
    page.route("**/empty", lambda route: route.fulfill(body=EMPTY_PAGE, content_type="text/html"))
    page.goto(f"{server.url}/empty")
    open_ms, seeks = page.evaluate("opened"), page.evaluate(TIME_THE_SEEKS, Random(1).choices(range(1000), k=SEEKS))
    page.context.close()
    return open_ms, median(seeks), max(seeks)


def viewer_misses(server: Any) -> bool:
    logs = [match_of(USUAL_EVENTS), match_of(10 * USUAL_EVENTS)]
    with chromium() as browser:
        usual, long = (cost_of(log, server, browser) for log in logs)
        empty = map(median, zip(*(empty_page_ms(server, browser) for _ in range(5)), strict=True))
    print("An empty page opens in {:.0f} ms, and seeks in {:.0f} ms, or {:.0f} at worst".format(*empty))
    print(f"{'events':16}{len(logs[0].events):9}{len(logs[1].events):9}")
    for name, one, other in zip(Cost._fields, usual, long, strict=True):
        print(f"{name:16}{one:9.1f}{other:9.1f}{other / one:7.1f}x")
    grows = any(other > GROWTH * one for one, other in zip(usual, long, strict=True))
    return grows or usual.first_open_ms > OPEN_MS or max(usual.slowest_seek_ms, long.slowest_seek_ms) > SEEK_MS


def list_misses(server: Any, matches: int) -> bool:
    server.shell(FILL_THE_LIST.format(matches=matches))
    print(f"The list, with {matches:,} public matches (ms)")
    with httpx.Client(base_url=server.url, timeout=60) as client:

        def fetch_ms(path: str) -> float:
            return median(times_ms(lambda: client.get(path).raise_for_status()))

        times = {path: fetch_ms(path) for path in ["/", *(f"/replays/?{query}" for query in LISTS)]}
    for path, time_ms in times.items():
        print(f"{path:32}{time_ms:7.0f}")
    return max(times.values()) > LIST_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000, help="in the list; 0 skips it (default: %(default)s)")
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    parser.add_argument("--no-viewer", action="store_true")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        variables = {"DATABASE_URL": stack.enter_context(Postgres()).new_database()} if arguments.postgres else {}
        server = stack.enter_context(Server(stack.enter_context(tempfile.TemporaryDirectory()), **variables))
        missed = not arguments.no_viewer and viewer_misses(server)
        missed |= bool(arguments.matches) and list_misses(server, arguments.matches)
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
