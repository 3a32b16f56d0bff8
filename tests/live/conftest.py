import pytest

from tests.support.virtual import World


@pytest.fixture
def world(transactional_db, monkeypatch):
    world = World(monkeypatch)
    yield world
    world.close()


@pytest.fixture
def here(world):
    return world.process()


@pytest.fixture
def there(world, here):
    return world.process()
