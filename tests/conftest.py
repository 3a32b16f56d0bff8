import gc
import math
import os

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from games.models import SiteSettings
from games.services.common import limits, site
from tests.support.programs import Postgres, Redis
from tests.support.servers import Server, started_together

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """A file stays with one worker, and so do all that use the same shared servers: each worker would start its own.

    Files that wait for real servers go first, so that the others fill their waits and none is left to run alone.
    """
    shared = {item.path: name for name in ("server", "two_servers") for item in items if name in item.fixturenames}
    for item in items:
        file, is_system = item.nodeid.partition("::")[0], item.path.parent.name == "system"
        item.add_marker(pytest.mark.xdist_group(file if is_system else shared.get(item.path, file)))
    yield
    items.sort(key=lambda item: (item.path not in shared, item.path.parent.name != "system"))


def pytest_collection_finish():
    """Or every collection of garbage would walk all that has been imported."""
    gc.freeze()


@pytest.fixture(autouse=True)
def fresh_counts():
    limits.counters_for.cache_clear()


@pytest.fixture(autouse=True)
def usual_site(monkeypatch):
    """Known for good, until `site.change`: no count of queries depends on the time, and forms need no database."""
    monkeypatch.setattr(site, "FRESH_FOR_S", math.inf)
    monkeypatch.setattr(site, "_known", (math.inf, SiteSettings(pk=site.ROW)))


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active."""
    translation.deactivate()


@pytest.fixture
def limits_on(settings):
    settings.SNAP_RATE_LIMITS = True


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One process on SQLite, shared by the tests that do it no harm."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def two_servers(tmp_path_factory, postgres, redis):
    """Two processes on PostgreSQL and Redis, started at the same moment on an empty database. Shared too."""
    variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with started_together(tmp_path_factory.mktemp("servers"), **variables) as servers:
        yield servers
    for each in servers:
        assert "Traceback" not in each.log, each.log
