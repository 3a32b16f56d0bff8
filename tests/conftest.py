import gc
import math
import os
import shutil

import pytest
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from games.models import SiteSettings
from games.services.common import limits, site
from tests.support import migrated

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


def pytest_terminal_summary(terminalreporter):
    reports = terminalreporter.getreports("passed") + terminalreporter.getreports("failed")
    if shares := sorted(value for each in reports for name, value in each.user_properties if name == "translated"):
        terminalreporter.write_line(f"Translated: {', '.join(shares)}")


def pytest_collection_finish():
    """Or every collection of garbage would walk all that has been imported."""
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    """With `--reuse-db`, Django takes this copy for the last run's database, and finds nothing to migrate."""
    shutil.copy(migrated.sqlite_file(), connection.settings_dict["TEST"]["NAME"])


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
