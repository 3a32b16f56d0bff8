"""A lesson of three rounds for 28: one comes late, one drops out, and the server is killed in a round and between two.

    python -m benchmarks.lesson [--processes 2] [--browsers 3 [--pictures FOLDER]]

With two processes, they run on PostgreSQL and Redis, and half of the scripted players use each. With browsers, so many
of the players are real pages, the late one among them, and so are the console and the projector.
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Error, Page, async_playwright

from benchmarks.pupils import Pupil, Teacher
from tests.support.clients import is_pair
from tests.support.programs import Postgres, Redis, program
from tests.support.servers import Server, started_together

SIZE, ROUNDS = 28, 3
PHONE, LAPTOP, WALL = (360, 640), (1280, 800), (1280, 720)


class Lesson:
    def __init__(self, servers: Sequence[Server], browser: Browser | None, pictures: Path | None) -> None:
        self.servers, self.browser, self.pictures = servers, browser, pictures
        self.teacher = Teacher.open_class(servers[0].url, deck="bonds10", pairs=6, pace_ms=1500, rounds=ROUNDS)
        self.pages: dict[str, Page] = {}
        self.attending: list[asyncio.Task[None]] = []
        self.script_errors: list[str] = []
        self._began_s, self._stages = time.monotonic(), 0

    async def open_page(self, name: str, path: str, size: tuple[int, int], *, as_teacher: bool = False) -> Page:
        assert self.browser
        url = self.servers[0].url
        context = await self.browser.new_context(base_url=url, viewport={"width": size[0], "height": size[1]})
        context.on("weberror", lambda failure: self.script_errors.append(str(failure.error)))
        if as_teacher:
            cookies = self.teacher.person.http.cookies.items()
            await context.add_cookies([{"name": key, "value": value, "url": url} for key, value in cookies])
        self.pages[name] = page = await context.new_page()
        await page.goto(path)
        return page

    async def add_child(self, name: str, *, real: bool) -> None:
        if real:
            page = await self.open_page(name, self.teacher.path, PHONE)
            page.on("websocket", lambda socket: _slap_pairs(page, socket))
            await page.locator("#join").click()
            await page.locator("#rounds i").first.wait_for()
        else:
            number = len(self.attending)
            pupil = Pupil(self.servers[number % len(self.servers)].url, self.teacher.code, number)
            await pupil.join()
            self.attending.append(asyncio.create_task(pupil.attend()))

    async def stage(self, name: str, after_s: float = 3) -> None:
        """The screens ask every two seconds."""
        await asyncio.sleep(after_s)
        state, self._stages = await self.teacher.state(), self._stages + 1
        away = sum(member["away"] for member in state["members"] if state["status"] != "ended")
        print(
            f"{time.monotonic() - self._began_s:4.0f} s  {name:24} {state['players']} players, {away} away", flush=True
        )
        for screen, page in self.pages.items() if self.pictures else ():
            with suppress(Error):
                await page.screenshot(path=f"{self.pictures}/{self._stages:02}-{name.replace(' ', '-')}-{screen}.png")

    async def kill(self) -> None:
        await asyncio.to_thread(self.servers[0].kill)
        await asyncio.to_thread(self.servers[0].start)

    async def start(self, number: int) -> None:
        await asyncio.gather(self.teacher.do("start", round=number), self.teacher.do("start", round=number))

    async def play(self, browsers: int) -> None:
        if browsers:
            await self.open_page("console", self.teacher.path, LAPTOP, as_teacher=True)
            await self.open_page("projector", f"{self.teacher.path}screen/", WALL)
        for number in range(1, SIZE):
            await self.add_child(f"child{number}", real=number < browsers)
        await self.stage("waiting")
        await self.start(1)
        await self.add_child("late", real=browsers > 0)
        await self.stage("late")
        if browsers:
            await self.pages["late"].get_by_role("button", name="Practise").click()
        self.attending[0].cancel()
        await self.stage("round 1", after_s=16)
        await self.teacher.until("between")
        await self.stage("after round 1")

        await self.start(2)
        await asyncio.sleep(12)
        await self.kill()
        await self.stage("killed in round 2", after_s=5)
        await self.teacher.until("between")
        await self.kill()
        await self.stage("killed after round 2", after_s=12)

        await self.start(3)
        await asyncio.sleep(12)
        await self.teacher.do("pause")
        await self.stage("paused")
        await self.teacher.do("resume")
        await self.teacher.until("ended")
        await self.stage("ended", after_s=15)

    def check(self) -> None:
        """The report against the logs, and everybody back where they began."""
        path, (rows, logs) = self.teacher.path, self.teacher.audit(self.servers[0])
        assert {log["events"][-1]["reason"] for log in logs} == {"last_pair"}
        assert Counter(row["rounds"] for row in rows) == {str(ROUNDS): SIZE - 1, str(ROUNDS - 1): 1}
        print(
            "Players by the pairs that they saw:", dict(sorted(Counter(int(row["pairs_seen"]) for row in rows).items()))
        )
        assert {page.url.partition(path)[1] for page in self.pages.values()} <= {path}
        assert not self.script_errors, self.script_errors
        assert not any(task.done() for task in self.attending[1:])
        assert not any("Traceback" in server.log for server in self.servers), [server.log for server in self.servers]
        print(f"All {len(logs)} tables played to their last pair, and the report equals their logs.")


def _slap_pairs(page: Page, socket: Any) -> None:
    """The deck comes with the page, and not over its socket."""

    async def hear(text: str) -> None:
        message = json.loads(text)
        if message.get("event", {}).get("type") != "flipped":
            return
        room = json.loads(await page.locator("#page-data").text_content() or "")["room"]
        if is_pair(room["deck"], message["table"]["pile"]):
            await asyncio.sleep(0.5)
            with suppress(Error):
                await page.locator("[data-action=snap]").click(timeout=800, force=True)

    socket.on("framereceived", hear)


async def teach(servers: Sequence[Server], browsers: int, pictures: Path | None) -> None:
    async with AsyncExitStack() as stack:
        browser = None
        if browsers:
            playwright = await stack.enter_async_context(async_playwright())
            path = program("chromium", "chromium-browser", "google-chrome")
            browser = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        lesson = Lesson(servers, browser, pictures)
        await lesson.play(browsers)
        lesson.check()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--browsers", type=int, default=0)
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of each page at each stage")
    given = parser.parse_args()
    with ExitStack() as stack:
        variables = {"SNAP_RATE_LIMITS": "on"}
        if given.processes > 1:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        servers = stack.enter_context(started_together(folder, given.processes, **variables))
        asyncio.run(teach(servers, given.browsers, given.pictures))


if __name__ == "__main__":
    main()
