"""Who gets a deck's pictures, and for how long."""

import json
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from games.models import Match, Picture, Report
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.decks import pictures
from games.services.matches import alone
from games.services.moderation import sanctions
from games.services.people import personal_data, players
from games.variants.one_pile.options import OnePileOptions
from tests.support.matches import ended_match, guest
from tests.support.people import account, browser
from tests.support.pictures import picture_deck

pytestmark = pytest.mark.django_db


@pytest.fixture
def made():
    return picture_deck(account())


def played(made, player=None, **fields):
    return ended_match(player or guest("Bo"), bots=1, options=OnePileOptions(deck=made.deck, pairs=5), **fields)


def held_by(response):
    found = re.findall("<script[^>]* data-pictures>(.*?)</script>", response.text)
    assert not found or "no-store" in response["Cache-Control"]
    return {key for script in found for key in json.loads(script)}


def delete(made):
    made.delete()
    pictures.note_deck_saved(made)


def test_the_pages_of_a_deck_and_of_its_matches_hold_them(made):
    match, stranger = played(made), browser()
    race = alone.race(match, guest("Cas"))
    for path in ("/decks/{key}/", "/decks/{key}/print/", "/m/{code}/", "/m/{code}/replay/", "/m/{race}/screen/"):
        response = stranger.get(path.format(key=made.key, code=match.code, race=race.code))
        assert held_by(response) == made.deck.pictures, path
    for path in (f"/m/new/?deck={made.key}", f"/c/new/?deck={made.key}"):
        assert len(held_by(stranger.get(path))) == 1, path
    assert held_by(stranger.get("/decks/")) == set()


def test_a_private_match_keeps_them_to_its_players(made):
    match = played(made, bo := guest("Bo"), visibility="private")
    assert [len(held_by(browser(who).get(f"/m/{match.code}/replay/"))) for who in (bo, None)] == [4, 0]


def test_an_edit_drops_those_that_nothing_else_shows(made):
    made.groups[0][0] = "rood"
    made.save()
    pictures.note_deck_saved(made)
    assert set(Picture.objects.values_list("key", flat=True)) == made.deck.pictures
    delete(made)
    assert not Picture.objects.exists()


def test_a_match_keeps_them_until_keep_days_erases_it(made):
    match, keys = played(made), made.deck.pictures
    delete(made)
    call_command("prune")
    assert held_by(browser().get(f"/m/{match.code}/replay/")) == keys
    Match.objects.update(ended_at=timezone.now() - timedelta(days=2))
    site.change(keep_days=1)
    call_command("prune")
    assert not Picture.objects.exists()


def test_only_the_uploader_deletes_one_and_then_it_is_gone_from_replays_too(made):
    match, key = played(made), made.groups[0][0]["picture"]
    assert browser(made.maker).get("/decks/pictures/").text.count('name="keys"') == 4
    for who, left in [(account("Cas"), 4), (made.maker, 3), (made.maker, 3)]:
        browser(who).post("/decks/pictures/delete/", {"keys": key})
        assert len(held_by(browser().get(f"/m/{match.code}/replay/"))) == left
    pictures.require_usable(made.deck.pictures, made.maker, made)
    with pytest.raises(Refused, match="is gone"):
        pictures.require_usable([key], made.maker, None)


def test_they_are_in_the_download_and_go_with_the_account(made):
    match = played(made)
    found = personal_data.collect(made.maker, str)["pictures"]
    assert [each["data"][:23] for each in found] == ["data:image/webp;base64,"] * 4
    players.delete(made.maker)
    replay = browser().get(f"/m/{match.code}/replay/")
    assert (replay.status_code, held_by(replay), Picture.objects.count()) == (200, set(), 0)


def test_a_key_opens_nothing_in_somebody_elses_deck(made):
    thief = account("Cas")
    with pytest.raises(Refused, match="not yours"):
        pictures.require_usable(made.deck.pictures, thief, None)
    copy = thief.decks.create(title="Mine", groups=made.groups)
    pictures.note_deck_saved(copy)
    for path in (copy.get_absolute_url(), f"/m/{played(copy).code}/replay/"):
        assert held_by(browser(thief).get(path)) == set()


def test_a_log_has_no_pictures_and_plays_without_them(made):
    log = browser().get(f"/m/{played(made).code}/log.json").json()
    assert (log["version"], log["deck"]["cards"]["c0"]) == (3, {"group": 0, "text": "red"})
    log["deck"]["cards"]["c0"]["picture"] = key = made.groups[0][0]["picture"]
    opened = browser().post("/replays/open/", {"log": SimpleUploadedFile("log.json", json.dumps(log).encode())})
    assert (opened.status_code, key in opened.text) == (200, False)


def test_a_moderator_sees_what_was_reported_and_takes_it_down(made):
    match, first = played(made), Picture.objects.earliest("pk")
    browser().post(f"/decks/{made.key}/report/", {"reason": "cards"})
    sanctions.appoint(moderator := account("Ms Lee"))
    staff = browser(moderator)
    assert staff.get(f"/admin/games/homemadedeck/{made.pk}/change/").text.count("data:image/webp") == 4
    staff.post(f"/admin/games/picture/{first.pk}/take_down/")
    for path in (made.get_absolute_url(), f"/m/{match.code}/replay/"):
        assert held_by(browser().get(path)) == made.deck.pictures - {first.key}
    assert browser(made.maker).get(first.get_absolute_url()).status_code == 404
    match.delete()
    delete(made)
    call_command("prune")
    assert staff.get(f"/admin/games/report/{Report.objects.get().pk}/change/").text.count("data:image/webp") == 4
    Report.objects.update(status="handled")
    call_command("prune")
    assert not Picture.objects.exists()


def test_no_copy_of_a_removed_deck_shows_them(made):
    match = played(made)
    sanctions.remove_deck(made.key)
    assert pictures.of_copy(match) == pictures.of_deck(made.key, made.deck.pictures) == {}
