"""The real server, as a process of its own: pytest-django's `live_server` has no sockets."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from tests.support import migrated
from tests.support.clients import TLS
from tests.support.programs import Program, free_port
from tests.support.waiting import until

ROOT = Path(__file__).resolve().parents[2]
SNAPSITE = [sys.executable, str(ROOT / "manage.py")]
# Collecting them takes a second, so servers share one copy unless a test is about that.
STATIC_FILES = ROOT / ".pytest_cache" / "static"


class Server(Program):
    """`snapsite serve` on a data folder. Servers that share the folder share their secret key.

    One that is launched with no database gets a migrated SQLite file, unless it `migrates` for itself.
    """

    def __init__(
        self, folder, *, snapsite=SNAPSITE, arguments=(), collects=False, migrates=False, metered=False, **variables
    ):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        if not collects and not (self.folder / "static").exists():
            STATIC_FILES.mkdir(parents=True, exist_ok=True)
            (self.folder / "static").symlink_to(STATIC_FILES)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "snapsite.settings",
            "SNAP_DATA_DIR": str(folder),
            "SNAP_RATE_LIMITS": "off",
            **variables,
        }
        self.snapsite, self._migrates = snapsite, migrates
        self.command = [*snapsite, "serve", "--port", str(self.port), *arguments]
        if metered:
            self.metrics_port = free_port()
            self.command += ["--metrics-port", str(self.metrics_port)]
        self._log = self.folder / f"server-{self.port}.log"

    def launch(self):
        database = self.folder / "snap.sqlite3"
        if not (self._migrates or self.environment.get("DATABASE_URL") or database.exists()):
            shutil.copy(migrated.sqlite_file(), database)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)

    def start(self):
        self.launch()
        self.wait_until_healthy()

    def wait_until_healthy(self):
        until(lambda: self.process.poll() is not None or self.health() == 200, "the server", timeout=120)
        assert self.process.poll() is None, self.log

    def health(self):
        try:
            return httpx.get(f"{self.url}/healthz", timeout=15, verify=TLS).status_code
        except httpx.TransportError:
            return None

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def run(self, *arguments, check=True):
        """Another `snapsite` command, on this server's data."""
        command = [*self.snapsite, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def shell(self, code):
        """Run Python on this server's data, with the models imported. Returns what it prints."""
        return self.run("shell", "-v", "0", "-c", code).stdout.strip()


@contextmanager
def started_together(folder, count=2, **variables):
    """Several servers, launched at the same moment."""
    servers = [Server(folder, **variables) for _ in range(count)]
    with ExitStack() as running:
        for server in servers:
            server.launch()
            running.callback(server.stop)
        for server in servers:
            server.wait_until_healthy()
        yield servers
