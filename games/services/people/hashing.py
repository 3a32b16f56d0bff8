"""A password takes a third of a second of a core to hash, and a class signs up all at once."""

import os
import threading

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_turns = threading.BoundedSemaphore(max(1, _cores - 1))


class QueueingHasher(PBKDF2PasswordHasher):
    """Django's own hashes, made in turn so that the tables keep a core. Checking a password comes through here too."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        give_back_connection()
        with _turns:
            return super().encode(password, salt, iterations)


def give_back_connection() -> None:
    """Call before a long wait: PostgreSQL's pool is small. The next query takes a connection again."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
