import pytest

from games.services.matches import lobby
from games.variants.one_pile.options import OnePileOptions
from tests.support.matches import guest, waiting_match
from tests.support.people import account
from tests.support.pictures import picture_deck
from tests.support.virtual import Device


@pytest.fixture
def table(here):
    """Ada's page has the pictures, and Bo's is still on its way."""
    ada, bo = account(), guest("Bo")
    match = waiting_match(ada, bo, options=OnePileOptions(deck=picture_deck(ada).deck))
    lobby.start(match, ada)
    return match, Device(here, match, ada), bo


def test_the_deal_waits_for_a_page_that_is_slow_to_get_its_pictures(world, there, table):
    match, ada, bo = table
    world.run(15_000)
    assert ada.events() == []
    Device(there, match, bo)
    world.run(2000)
    assert (ada.events(), ada.room["countdown_ms"] > 2000) == ([], True)
    ada.wait_for("dealt", within_ms=1000)


def test_it_does_not_wait_for_ever(table):
    assert table[1].wait_for("dealt", within_ms=34_000)
