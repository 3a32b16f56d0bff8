"""The picture of a race, the previews that use it, and the closest race on My matches."""

import re
import struct
import threading
from xml.etree import ElementTree

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from limits import parse

from games.engine.races import story
from games.models import Match, Seat
from games.models.animals import Animal
from games.services.common import limits, site
from games.services.matches import archive, lobby
from games.services.people import closest_race, players
from games.services.storage import store
from games.variants.one_pile.options import OnePileOptions
from games.web.replays import lettering, picture
from tests.support.languages import languages
from tests.support.logs import kept_log
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import browser
from tests.support.runs import finish

pytestmark = pytest.mark.django_db

PLAIN_PREVIEW = "http://testserver/static/img/preview.png"


@pytest.fixture
def words(client, monkeypatch):
    """What a picture says, read from what the painter is handed."""
    monkeypatch.setattr(picture, "_paint", str.encode)

    def read(match, **query):
        response = client.get(f"/m/{match.code}/finish.png", query)
        assert response.status_code == 200
        return [text.text for text in ElementTree.fromstring(response.content).findall(".//{*}text") if text.text]

    return read


def duel(one, other, **fields):
    return ended_match(one, other, options=OnePileOptions(pairs=6), **fields)


def preview(client, path):
    head = client.get(path, follow=True).text.partition("</head>")[0]
    return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', head))


def test_the_picture_is_a_png_that_follows_a_new_name_and_is_kept_by_no_cache(client):
    match = duel(ada := guest("Ada"), guest("Bo"))
    first, again = (client.get(f"/m/{match.code}/finish.png") for _ in range(2))
    assert (first["Content-Type"], first.content[1:4]) == ("image/png", b"PNG")
    assert struct.unpack(">II", first.content[16:24]) == (1200, 630)
    assert again.content == first.content
    assert {"private", "no-store"} <= set(first["Cache-Control"].split(", "))
    players.rename(ada, "Eda")
    assert client.get(f"/m/{match.code}/finish.png").content != first.content


def test_any_race_has_a_picture_with_its_own_times(client, words):
    match = archive.add_imported(kept_log("all-cards"))
    said = ["Beppe Sjoukje", "377 ms", "Ada", "416 ms", "Photo finish", "Beppe Sjoukje beat Ada by 39 ms."]
    assert words(match, at=19) == words(match, at=20) == said
    assert words(match) == words(match, at=47)
    assert words(match)[-1] == "Too close to call: a tie!"
    for race in story(kept_log("all-cards")).races:
        assert words(match, at=race.last_call)[1] == f"{race.lanes[0].press_ms} ms"
    answers = [client.get(f"/m/{match.code}/finish.png?at={at}").status_code for at in (1, 10**30, 0, "x")]
    assert answers == [404, 404, 400, 400]
    assert client.get(f"/m/{archive.add_imported(kept_log('stopped')).code}/finish.png").status_code == 404


def test_junior_has_no_times_and_a_lone_player_has_a_picture_too(words):
    assert words(archive.add_imported(kept_log("junior-time"))) == [
        "Pake",
        "Otter",
        "Photo finish",
        "Pake won this race.",
    ]
    lobby.start(alone := waiting_match(ada := guest("Ada"), options=OnePileOptions(pairs=6)), ada)
    finish(alone, ms=432)
    assert words(alone) == ["Ada", "432 ms", "Photo finish", "Ada found the pair."]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("<b>Zoë & Łu", "<b>Zoë & Łu"), ("Даша", "Даша"), ("Ada 🎉", "Ada"), ("A\x01\u202eda", "Ada")]
    + [(name, "Panda") for name in ("小明", "نور", "Ada 明", "🎉")],
)
def test_a_name_is_written_whole_or_gives_way_to_its_animal(words, name, shown):
    match = duel(guest(), guest("Bo"))
    match.seats.filter(number=0).update(name=name, animal="panda")
    assert {shown, "Bo"} <= set(words(match))


def test_every_face_is_drawn_and_every_translation_can_be_written(client, words):
    assert set(picture._artwork()["stand_ins"]) == set(Animal.values) < set(picture._artwork()["faces"])
    match = duel(guest("小明"), guest("Bo"))
    for language in languages():
        client.cookies["django_language"] = language
        assert [lettering.writable(text) for text in words(match)] == words(match)
        assert not re.search(r'="[\d-]+,\d+"', client.get(f"/m/{match.code}/finish.png").text)


def test_a_language_that_the_font_cannot_write_gets_the_english_picture(client, words):
    match = duel(guest("سارة"), guest("Bo"))
    english = words(match)
    client.cookies["django_language"] = "nl"
    assert words(match) != english
    client.cookies["django_language"] = "ar"
    assert words(match) == english


def test_a_deleted_player_is_in_no_picture(words):
    match = duel(ada := guest("Ada"), guest("Bo"))
    assert "Ada" in words(match)
    players.delete(ada)
    assert "Player 1" in words(match)
    assert "Ada" not in str(words(match))


def test_pictures_are_limited_in_rate_in_number_and_in_time(client, monkeypatch, settings):
    path = f"/m/{duel(guest('Too'), guest('Many')).code}/finish.png"
    monkeypatch.setattr(picture, "_line", threading.BoundedSemaphore(1))
    with picture._line:
        assert client.get(path)["Retry-After"] == "5"
    monkeypatch.setattr(picture, "LONGEST_S", 0.001)
    assert client.get(path).status_code == 503
    assert picture._line.acquire(blocking=False)
    settings.SNAP_RATE_LIMITS = True
    monkeypatch.setitem(limits.ADDRESS_RATES, "picture", parse("1/minute"))
    assert [client.get(f"{path}?at=1").status_code for _ in range(2)] == [404, 429]


def test_a_preview_is_the_race_that_its_link_names(client):
    code = archive.add_imported(kept_log("all-cards")).code
    pictures = {"": "", "replay/": "", "replay/?at=20": "?at=19", "replay/?at=2": "", "replay/?at=x": ""}
    for page, query in pictures.items():
        assert preview(client, f"/m/{code}/{page}")["image"] == f"http://testserver/m/{code}/finish.png{query}"


@pytest.mark.parametrize("closed", ["private", "hidden", "sealed", "withdrawn"])
def test_the_preview_of_a_match_that_is_not_open_to_all_names_nobody_whoever_fetches_it(client, admin_client, closed):
    match = duel(zelda := guest("Zelda"), guest("Bo"), visibility="public")
    changes = {
        "private": {"visibility": "private"},
        "hidden": {"hidden": True},
        "sealed": {"day": timezone.localdate()},
    }
    Match.objects.update(**changes.get(closed, {"hidden": False}))
    site.change(strangers=closed != "withdrawn")
    for reader in (client, browser(zelda), admin_client):
        for page in ("", "replay/", f"replay/?at={match.photo_finish['seq']}"):
            tags = preview(reader, f"/m/{match.code}/{page}")
            assert (tags["image"], "Zelda" in str(tags)) == (PLAIN_PREVIEW, False)
    assert client.get(f"/m/{match.code}/finish.png").status_code in (403, 404)


def own_margins(match, seat):
    races = [race for race in story(store.read_log(match)).races if race.margin_ms is not None]
    return [race.margin_ms for race in races if seat in [lane.seat for lane in race.lanes[: max(2, len(race.winners))]]]


@pytest.fixture
def career():
    ada = guest("Ada")
    matches = [ended_match(ada, bots=2, options=OnePileOptions(pairs=6), seed=seed) for seed in range(8)]
    return ada, {match: min(own_margins(match, 0), default=9999) for match in matches}


def test_my_matches_keeps_my_closest_race_among_those_that_i_can_open(career):
    ada, margins = career
    best, second = sorted(margins, key=margins.get)[:2]
    assert any(match.photo_finish["margin_ms"] < margins[best] for match in margins), "Others came closer."
    found = closest_race.of(ada)
    assert (found.match, found.photo["margin_ms"], found.certain) == (best, margins[best], True)
    page = browser(ada).get("/me/").text
    assert "My closest race ever" in page
    assert f"/m/{best.code}/replay/?at={found.photo['seq']}" in page
    Match.objects.filter(pk=best.pk).update(hidden=True)
    assert closest_race.of(ada).match == second
    assert closest_race.of(guest("New")) is None


def test_of_older_matches_only_those_that_could_hold_it_are_read(career):
    ada, margins = career
    Seat.objects.update(closest_race=None)
    assert closest_race.of(ada).photo["margin_ms"] == min(margins.values())
    assert 0 < ada.seats.filter(closest_race__isnull=False).count() < len(margins)


def test_matches_without_a_photo_finish_are_read_a_few_to_a_page(career, monkeypatch):
    ada, margins = career
    Seat.objects.update(closest_race=None)
    Match.objects.update(photo_finish=None)
    monkeypatch.setattr(closest_race, "EVENTS_A_PAGE", 3 * closest_race.LEAST_COST)
    assert "An older match may hold a closer one." in browser(ada).get("/me/").text
    assert ada.seats.filter(closest_race__isnull=False).count() == 3
    found = [closest_race.of(ada) for _ in range(2)][-1]
    assert (found.photo["margin_ms"], found.certain) == (min(margins.values()), True)


@pytest.mark.parametrize(("events", "listed"), [(1, False), (40, True)])
def test_a_match_that_was_given_up_at_the_deal_is_not_listed(events, listed):
    match = running_match(ada := guest(), guest("Bo"), events=events, visibility="public")
    Match.objects.update(stop_reason="gave_up")
    assert store.end_if_stopped("test", match.code)
    assert [match in found for found in (archive.public_replays(AnonymousUser()), archive.own_replays(ada))] == [
        listed
    ] * 2
