import pytest

from games.services import limits


@pytest.fixture(autouse=True)
def fresh_counts():
    limits.counters_for.cache_clear()


@pytest.fixture
def limits_on(settings):
    settings.SNAP_RATE_LIMITS = True
