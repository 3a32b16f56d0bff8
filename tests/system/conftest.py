import pytest

from tests.support.servers import started_together


@pytest.fixture
def own_servers(tmp_path, postgres, redis):
    """Two processes that a test may harm."""
    with started_together(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as servers:
        yield servers
