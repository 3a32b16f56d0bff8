import pytest

from tests.support.programs import Postgres, Redis
from tests.support.servers import Server, started_together

# Dear to set up, so the tests that use one stay with one worker.
SHARED = {"two_servers", "old_site", "marked"}
# These files wait longest for real time to pass.
SLOW = ("faults", "lock_order", "nginx")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for name in SHARED.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(name))
    # Slow tests go first, so that none is left to run alone. A shared server starts late, because it runs to the end.
    items.sort(
        key=lambda item: (
            not item.path.stem.endswith(SLOW),
            "two_servers" not in item.fixturenames,
            "server" in item.fixturenames,
        )
    )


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


@pytest.fixture
def own_servers(tmp_path, postgres, redis):
    """Two processes that a test may harm."""
    with started_together(tmp_path, DATABASE_URL=postgres.migrated_database(), REDIS_URL=redis.url) as servers:
        yield servers
