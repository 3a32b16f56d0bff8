"""A page that lists somebody's decks reads their covers, and none of their cards."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services.decks import home_made
from tests.support.matches import waiting_match
from tests.support.people import account

pytestmark = pytest.mark.django_db


@pytest.fixture
def maker(client):
    client.force_login(maker := account("Ada"))
    for week in range(20):
        home_made.make(maker, f"Week {week}.", [[f"{word}{week}", f"<{word}>"] for word in "abcde"])
    return maker


def test_no_list_of_decks_reads_their_cards(client, maker):
    for path in ("/decks/", "/m/new/", "/c/new/", waiting_match(maker, size=2).get_absolute_url()):
        with CaptureQueriesContext(connection) as asked:
            assert "Week 19." in client.get(path).text
        assert [each["sql"] for each in asked if '"games_homemadedeck"."groups"' in each["sql"]] == []


def test_the_gallery_has_them_in_pages_and_ours_on_the_first(client, maker):
    first, second = (client.get(f"/decks/?page={page}").text for page in (1, 2))
    assert [(f"Week {week}." in first) + (f"Week {week}." in second) for week in range(20)] == [1] * 20
    assert ("Times tables" in first, "Times tables" in second, "10 cards" in second) == (True, False, True)


def test_a_form_offers_them_all_and_shows_cards_of_the_newest(client, maker):
    for path in ("/m/new/", "/c/new/"):
        page = client.get(path).text
        assert all(f"Week {week}." in page for week in range(20))
        assert [week for week in range(20) if f'data-text="a{week}"' in page] == list(range(8, 20))


def test_the_cover_follows_an_edit(client, maker):
    made = maker.decks.latest("pk")
    home_made.change(made, "Long", [[word * 20, word, word.upper()] for word in "wxyz"])
    assert all(words in client.get("/decks/").text for words in ("w" * 20, "12 cards"))
    assert f'value="{made.key}" data-pace="4000"' in client.get("/m/new/").text
