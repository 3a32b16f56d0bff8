"""A match's address, the short code that is read aloud, and what wrong ones cost."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from games.services.matches import rematches
from tests.support.classes import class_of
from tests.support.matches import ended_match, guest, waiting_match
from tests.support.people import browser

pytestmark = pytest.mark.django_db


def typing(code, client=None):
    answer = (client or browser()).get("/go/", {"code": code})
    return answer.url if answer.status_code == 302 else answer.status_code


def age(match, **time):
    then = timezone.now() - timedelta(**time)
    Match.objects.filter(pk=match.pk).update(seen_at=then, ended_at=match.ended_at and then)


def test_the_room_shows_a_short_code_that_leads_to_a_long_address():
    match = waiting_match(owner := guest(), size=2)
    address, short = match.get_absolute_url(), match.code[:8]
    assert len(match.code) >= 14
    assert f"<span>{short[:4]}</span><span>{short[4:]}</span>" in browser(owner).get(address).text
    for typed in (short, f"{short[:4]} {short[4:]}".lower(), match.code, f"Join me: {match.code}!", address):
        assert typing(typed) == address
    assert browser().get(f"/m/{short}/screen/").url == f"{address}screen/"
    assert browser().post(f"/m/{short}/join/").url == address


def test_a_short_code_leads_to_its_match_only_while_that_or_a_rematch_is_in_use():
    match = ended_match(ada := guest(), bo := guest())
    address, short = match.get_absolute_url(), match.code[:8]
    assert typing(short) == address
    age(match, hours=2)
    for page in ("", "replay/", "log.json", "screen/", "race/"):
        assert browser().get(f"/m/{short}/{page}").status_code == 404
    assert (typing(short), typing(match.code), typing(short, browser(bo))) == (404, address, address)
    rematch = rematches.next_match(match, ada)
    assert typing(short) == address
    age(rematch, days=2)
    assert (typing(short), typing(rematch.code[:8])) == (404, 404)


def test_the_address_of_an_older_match_works_for_good():
    age(match := ended_match(guest(), bots=1), days=400)
    Match.objects.filter(pk=match.pk).update(code="K7M2R9T5")
    assert typing("k7m2 r9t5") == "/m/K7M2R9T5/"
    assert browser().get("/m/K7M2R9T5/").status_code == 200


@pytest.mark.parametrize("wrong", ["/go/?code=B2B2B2B2", "/c/b2b2b2b2/", "/decks/B2B2B2B2B2B2B2B2/"])
def test_a_class_that_copies_one_wrong_code_is_not_shut_out(limits_on, wrong):
    classroom, client = class_of(0), browser()
    assert {client.get(wrong, headers={"Accept": "application/json"}).status_code for _ in range(150)} == {404}
    assert typing(classroom.code) == classroom.get_absolute_url()


def test_a_guesser_learns_nothing_from_trying_a_code_twice(limits_on):
    match, client = waiting_match(guest(), size=2), browser()
    for number in range(120):
        assert client.get(f"/m/{number}/", headers={"Accept": "application/json"}).status_code == 404
    assert [client.get(f"/m/{code}/").status_code for code in (0, "B2B2", "B2B2", match.code)] == [429] * 4
