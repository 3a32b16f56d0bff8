"""Real Redis and PostgreSQL servers, on free loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.support import migrated
from tests.support.waiting import until

# Debian keeps these out of the PATH.
OTHER_FOLDERS = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), "/usr/sbin"]


def program(*names):
    """The path of the first of these programs that is installed. Without any, the test is skipped."""
    for name in names:
        if path := shutil.which(name, path=os.pathsep.join([*OTHER_FOLDERS, os.environ["PATH"]])):
            return path
    pytest.skip(f"{names[0]} is not installed")


_reservations = []


def free_port():
    """Below the range that the system hands to outgoing connections, so it is still free after a restart.

    Holding its UDP twin keeps this process, and any other that runs tests, from giving it out again.
    """
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        reservation = socket.socket(type=socket.SOCK_DGRAM)
        with socket.socket() as probe:
            try:
                reservation.bind(("127.0.0.1", port))
                probe.bind(("127.0.0.1", port))
            except OSError:
                reservation.close()
                continue
        _reservations.append(reservation)
        return port


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    process = None
    stop_signal = signal.SIGTERM

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(self.stop_signal)
            self.process.wait(30)


class Redis(Program):
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [program("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(lambda: accepts(self.port), "Redis")


class Postgres(Program):
    stop_signal = signal.SIGINT

    def __init__(self, durable=False):
        self.port = free_port()
        self._durable = durable
        initdb = program("initdb")
        self._folder = tempfile.mkdtemp(prefix="snap-postgres-")
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody" if os.geteuid() == 0 else None, "cwd": self._folder}
        if self._as["user"]:
            shutil.chown(self._folder, self._as["user"])
        command = [initdb, "-D", self._folder, "-U", "snap", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        command = [program("postgres"), "-D", self._folder, "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        self.process = subprocess.Popen(
            command + ([] if self._durable else ["-F"]), stderr=subprocess.DEVNULL, **self._as
        )
        until(self._answers, "PostgreSQL")

    def new_database(self):
        """The URL of an empty database."""
        name = f"snap_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def migrated_database(self):
        """The URL of one that has its tables."""
        dump, url = migrated.kept("postgresql.sql", self._dump_tables), self.new_database()
        command = [program("psql"), "--no-psqlrc", "--single-transaction", "--set", "ON_ERROR_STOP=1", "-f", dump, url]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return url

    def _dump_tables(self, path):
        migrated.migrate(url := self.new_database())
        subprocess.run([program("pg_dump"), "--file", path, url], check=True)

    def _url(self, name):
        return f"postgres://snap@127.0.0.1:{self.port}/{name}"

    def _answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Program):
    """As it comes, but for the pooling by transaction that hosted databases use."""

    def __init__(self, postgres):
        self.port, self._postgres = free_port(), postgres

    def new_database(self):
        return self._postgres.new_database().replace(f":{self._postgres.port}/", f":{self.port}/")

    def start(self):
        with tempfile.NamedTemporaryFile("w") as ini:
            ini.write(f"[databases]\n* = host=127.0.0.1 port={self._postgres.port} user=snap\n[pgbouncer]\n")
            ini.write(f"listen_addr=127.0.0.1\nlisten_port={self.port}\nunix_socket_dir=\n")
            ini.write("auth_type=any\npool_mode=transaction\n")
            ini.flush()
            user = ["--user", "nobody"] if os.geteuid() == 0 else []
            self.process = subprocess.Popen([program("pgbouncer"), *user, ini.name], stderr=subprocess.DEVNULL)
            until(lambda: accepts(self.port), "PgBouncer")
