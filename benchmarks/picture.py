"""What a photo finish's picture costs, and how long it keeps the server's other threads waiting."""

import os
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from tempfile import TemporaryDirectory

import django

PICTURES = 12


def measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from games.engine.races import story
    from games.services.matches import archive
    from tests.support.logs import kept_log

    call_command("migrate", verbosity=0)
    log, client = kept_log("all-cards"), Client(SERVER_NAME="localhost")
    path = f"/m/{archive.add_imported(log).code}/finish.png"
    first, *others = (f"{path}?at={race.last_call}" for race in story(log).races[: PICTURES + 1])

    def fetch(path: str) -> tuple[float, float, int]:
        began, cpu = time.perf_counter(), time.thread_time()
        response = client.get(path)
        assert response.status_code == 200
        return (time.perf_counter() - began) * 1000, (time.thread_time() - cpu) * 1000, len(response.content)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(fetch, first).result()
        for label in ("New", "Kept"):
            fetches, waits_ms = [thread.submit(fetch, each) for each in others], []
            while not fetches[-1].done():
                began = time.perf_counter()
                time.sleep(0.001)
                waits_ms.append((time.perf_counter() - began) * 1000)
            took_ms, cpu_ms, size = map(median, zip(*(each.result() for each in fetches), strict=True))
            print(
                f"{label}: {took_ms:.0f} ms, of which the server's CPU {cpu_ms:.0f} ms; {size / 1000:.0f} kB;", end=" "
            )
            print(f"another thread waited {max(waits_ms):.0f} ms at most")
    painters = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"The painter's CPU: {(painters.ru_utime + painters.ru_stime) * 1000 / (PICTURES + 1):.0f} ms a picture")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(SNAP_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="snapsite.settings")
        django.setup()
        measure()
