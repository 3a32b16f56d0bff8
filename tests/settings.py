"""The real settings, on a data folder of their own and whatever the shell's variables say."""

import atexit
import os
import shutil
import tempfile

for name in [
    name for name in os.environ if name.startswith("SNAP_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
]:
    del os.environ[name]
os.environ["SNAP_DATA_DIR"] = tempfile.mkdtemp(prefix="snap-tests-")
atexit.register(shutil.rmtree, os.environ["SNAP_DATA_DIR"], ignore_errors=True)

from snapsite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A file, so that a test's threads meet the same locking as a server's.
DATABASES["default"]["TEST"] = {"NAME": SNAP_DATA_DIR / "test.sqlite3"}  # noqa: F405
# Tests of the limits turn them on again.
SNAP_RATE_LIMITS = False
