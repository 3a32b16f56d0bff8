import re
import struct
from datetime import timedelta
from pathlib import Path
from urllib.robotparser import RobotFileParser

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils import timezone

from games.models import Match
from games.models.codes import new_code
from games.services.matches import interruptions, lobby
from tests.support.matches import ended_match, guest, running_match, waiting_match

pytestmark = pytest.mark.django_db


def way_back(client, player):
    client.force_login(player)
    response = client.get("/")
    assert ("Back to my table" in response.text) == bool(response.context["running"])
    return response.context["running"]


def test_the_home_page_sets_the_csrf_cookie_and_no_other(client):
    assert list(client.get("/").cookies) == ["csrftoken"]


def test_a_regular_is_greeted_by_name_and_a_newcomer_is_offered_gentle_bots(client):
    page = client.get("/").text
    assert ("Hello" in page, 'value="gentle" checked' in page) == (False, True)
    client.force_login(guest("<Ada>"))
    assert "Hello, <bdi>&lt;Ada&gt;</bdi>!" in client.get("/").text


@pytest.mark.parametrize("path", ["/tables/", "/replays/", "/leaderboard/"])
def test_one_place_in_the_header_leads_to_three_tabs(client, path):
    header, _, main = client.get(path).text.partition("<main")
    places = r'<a href="(/(?:tables|replays|leaderboard)/)"( aria-current)?'
    assert re.findall(places, header) == [("/tables/", " aria-current")]
    tabs = re.findall(places, main.partition("</nav>")[0])
    assert (len(tabs), [href for href, current in tabs if current]) == (3, [path])


def test_next_player_is_offered_once_a_device_has_been_shared_or_handed_on(client):
    def offered(match):
        return ["/accounts/next-player/" in client.get(path).text for path in ("/me/", match.get_absolute_url())]

    client.force_login(ada := guest())
    match = ended_match(ada, bots=1)
    assert offered(match) == [False, False]
    lobby.join(waiting_match(ada, size=2), ada, "Bo", shared=True)
    assert offered(match) == [True, True]
    client.post("/accounts/next-player/")
    client.post("/m/new/")
    assert "/accounts/next-player/" in client.get("/me/").text


def test_home_leads_back_to_a_match_under_way_before_a_newer_waiting_room(client):
    ada, bo = guest(), guest("Bo")
    running = running_match(bo, ada)
    waiting_match(ada, size=4)
    assert way_back(client, ada) == running


def test_home_leads_back_to_a_table_that_i_run_without_playing(client):
    teacher = guest()
    match = waiting_match(teacher, size=4)
    lobby.step_back(match, teacher)
    assert way_back(client, teacher) == match


def test_home_forgets_matches_that_are_over_left_hidden_stale_or_not_mine(client):
    ada, bo = guest(), guest("Bo")
    ended_match(ada, bo)
    interruptions.leave(running_match(ada, bo), ada)
    Match.objects.filter(pk=running_match(ada, bo).pk).update(hidden=True)
    Match.objects.filter(pk=waiting_match(ada, bo).pk).update(seen_at=timezone.now() - timedelta(hours=2))
    running_match(bo, bots=1)
    assert way_back(client, ada) is None


@pytest.mark.parametrize(
    "typed",
    [
        "K7M2R9T5",
        " k7m2 r9t5 ",
        "k7-m2–r9-t5",
        "Ｋ７Ｍ２Ｒ９Ｔ５",
        "https://snap.example/m/K7M2R9T5/",
        "snap.example/m/k7m2r9t5",
        "http://192.168.1.7:8000/m/K7M2R9T5/replay/?at=12",
        "Come and play! https://snap.example/m/K7M2R9T5/ See you there",
    ],
)
def test_the_code_box_finds_the_table_however_it_is_typed(client, typed):
    Match.objects.filter(pk=waiting_match(guest(), size=2).pk).update(code="K7M2R9T5")
    assert client.get("/go/", {"code": typed}).url == "/m/K7M2R9T5/"


@pytest.mark.parametrize(
    ("typed", "status", "why"),
    [
        ("K7M2R9T6", 404, "There is no table with that code."),
        ("K7M2", 400, "A code has 8 letters and numbers"),
        ("https://snap.example/m/new/", 400, "A code has 8 letters and numbers"),
        ("", 400, "Type a code"),
        ("K" * 501, 400, "at most 500 characters"),
    ],
)
def test_a_wrong_code_comes_back_in_the_box_with_the_reason(client, typed, status, why):
    response = client.get("/go/", {"code": typed})
    assert response.status_code == status
    assert why in response.text
    assert f'name="code" value="{typed}"' in response.text


def test_a_typed_code_stays_text(client):
    assert 'value="&quot;&gt;&lt;b&gt;"' in client.get("/go/", {"code": '"><b>'}).text


def test_the_code_box_does_not_open_a_private_match(client):
    match = running_match(guest(), bots=1, visibility="private")
    assert client.get("/go/", {"code": match.code}).status_code == 403


def test_guessing_in_the_code_box_is_limited(client, settings):
    settings.SNAP_RATE_LIMITS = True
    guesses = (client.get("/go/", {"code": new_code()}, REMOTE_ADDR="192.0.2.71") for _ in range(500))
    refusal = next(answer for answer in guesses if answer.status_code != 404)
    assert refusal.status_code == 429
    assert int(refusal["Retry-After"]) > 0


def test_every_icon_in_the_manifest_is_a_picture_of_its_stated_size(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        png = Path(finders.find(icon["src"].removeprefix(settings.STATIC_URL))).read_bytes()
        width, height = struct.unpack_from(">II", png, offset=16)
        assert f"{width}x{height}" == icon["sizes"]


def test_search_engines_are_kept_from_pages_with_names(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("*", "/how-to-play/")
    assert not robots.can_fetch("*", "/tables/")
    assert not robots.can_fetch("*", "/m/K7M2R9T5/")


def test_the_language_switch_comes_back_to_the_same_page_in_that_language(client):
    assert 'name="next" value="/tables/?page=2"' in client.get("/tables/?page=2").text
    page = client.post("/i18n/setlang/", {"language": "fy", "next": "/tables/?page=2"}, follow=True)
    assert page.redirect_chain == [("/tables/?page=2", 302)]
    assert '<html lang="fy" dir="ltr">' in page.text


def test_only_staff_are_shown_the_way_to_the_admin(client):
    client.force_login(ada := guest())
    assert 'href="/admin/"' not in client.get("/").text
    ada.is_staff = True
    ada.save()
    assert 'href="/admin/"' in client.get("/").text


def test_signing_in_from_a_table_comes_back_to_it(client):
    match = waiting_match(guest(), size=2)
    assert f'href="/accounts/login/?next=/m/{match.code}/"' in client.get(f"/m/{match.code}/").text
    assert 'href="/accounts/login/"' in client.get("/").text
