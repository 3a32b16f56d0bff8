"""What the server sends a player who speaks Frisian or Dutch."""

import json
import re
from datetime import UTC, datetime
from html.parser import HTMLParser
from typing import get_args

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.test import Client
from django.utils import translation
from django.utils.http import urlsafe_base64_encode

from games.engine.events import Reason
from games.engine.simulation import BOT_NAMES
from games.models import Match, Player, Seat
from games.services.decks.languages import choices
from games.services.people import credentials
from games.services.people.names import MADE_UP_NAMES
from tests.support import world
from tests.support.languages import COMPLETE, READ_ALOUD, foreign_words
from tests.support.matches import ended_match, guest
from tests.support.people import account
from tests.web.test_access import PAGES, rows

pytestmark = pytest.mark.django_db

BAD_FORMS = [
    "/m/new/?seats=many&bots=99&pace_ms=1&preset=odd&comeback=maybe",
    "/m/new/?seats=2&bots=2",
    "/accounts/signup/?username=%00&password1=short&password2=other&email=nobody",
    "/accounts/signup/?username=a!b&password1=password&password2=" + "x" * 300,
    "/accounts/login/?username=nobody&password=wrong",
    "/accounts/recover/?username=nobody&code=" + "x" * 300,
    "/accounts/password_reset/?email=nobody",
    "/m/{running}/report/?reason=odd&seat=odd",
]


class Reader(HTMLParser):
    """All that a page shows, or has a screen reader say."""

    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.text += "".join(f" {value}" for name, value in attributes if name in READ_ALOUD)

    def handle_data(self, data):
        if not self.cdata_elem:
            self.text += f" {data}"


@pytest.fixture(autouse=True)
def _english_afterwards():
    """A request leaves its language active in the thread that served it."""
    yield
    translation.deactivate()


def speaking(language):
    return Client(headers={"Accept-Language": language})


def pages_in_frisian():
    """Every row of the access table outside the admin, as three kinds of people, and then some badly filled forms."""
    people, sessions, matches = world.build()
    forgetful = guest()
    values = {name: match.code for name, match in matches.items()} | {role: each.pk for role, each in people.items()}
    values |= {
        "deck": people["player"].decks.get().key,
        "move_token": credentials.move_token(guest()),
        "uid": urlsafe_base64_encode(str(forgetful.pk).encode()),
        "reset_token": default_token_generator.make_token(forgetful),
    }
    requests = [
        (role, method, path)
        for method, path, answers in rows(PAGES)
        # One person for each different answer.
        for role in {answers[role]: role for role in ("visitor", "banned", "guest", "player")}.values()
        if not path.startswith(("/admin/", "/first-run/"))
    ]
    requests += [("player", "GET", path) for path in ("/m/{ended}/", "/m/{ended}/replay/", "/nowhere/", "/go/?code=1")]
    requests += [("visitor", "GET", "/m/{room}/"), *(("visitor", "POST", path) for path in BAD_FORMS)]
    client = speaking("fy")
    for role, method, path in requests:
        client.cookies.clear()
        client.cookies["sessionid"] = sessions[role] or ""
        address, _, fields = path.format(**values).partition("?")
        with transaction.atomic():
            if method == "GET":
                response = client.get(address, QUERY_STRING=fields, follow=True)
            else:
                response = client.post(address, fields, content_type="application/x-www-form-urlencoded")
            transaction.set_rollback(True)
        if response["Content-Type"].startswith("text/html") and response.status_code != 302:
            yield path, response.text


def test_every_page_is_all_frisian_and_has_the_switch(settings):
    settings.SNAP_SENDS_EMAIL = True
    # Django takes this for Frisian. A fraction that it localises is one that could break an attribute or a drawing.
    settings.DECIMAL_SEPARATOR = "٫"
    pages = list(pages_in_frisian())
    assert [path for path, html in pages if "٫" in html] == []
    typed = [text for row in Player.objects.values_list("name", "username", "ban_reason") for text in row]
    typed += [*Seat.objects.filter(player__isnull=False).values_list("name", flat=True), "odd", "testserver"]
    typed += re.findall(r"<code>(\w+)</code>", dict(pages)["/privacy/"])
    with translation.override("fy"):
        typed += dict(choices()).values()
    assert any('"de">Dútsk<' in html for _path, html in pages)
    assert len(pages) > 60
    assert {path: words for path, html in pages if (words := foreign_words(Reader(html).text, "fy", typed))} == {}
    whole_pages = [(path, html) for path, html in pages if not path.endswith("/result/")]
    # A projector has no controls.
    assert [path for path, html in whole_pages if 'name="language"' not in html] == ["/c/{class}/screen/"]


def test_the_search_for_english_finds_it():
    assert {"play", "friends"} <= foreign_words(Reader(speaking("en").get("/").text).text, "fy")


@pytest.mark.parametrize(
    ("preference", "language"), [("fy-NL,nl;q=0.8", "fy"), ("nl-BE", "nl"), ("tlh,nl;q=0.5", "nl"), ("tlh", "en")]
)
def test_the_browsers_preference_picks_the_language(preference, language):
    assert f'<html lang="{language}" ' in speaking(preference).get("/").text


def test_the_switch_beats_the_browsers_preference_and_is_remembered():
    client = speaking("nl")
    response = client.post("/i18n/setlang/", {"language": "fy", "next": "/how-to-play/"})
    assert response.cookies["django_language"]["max-age"] >= 365 * 24 * 3600
    assert "Draai in kaart om" in client.get(response.url).text


def test_the_javascript_catalog_is_sent_again_only_when_the_language_changes():
    dutch = speaking("nl").get("/i18n/catalog.js")
    assert dutch["Cache-Control"] == "no-cache"
    cached = {"If-None-Match": dutch["ETag"]}
    assert speaking("nl").get("/i18n/catalog.js", headers=cached).status_code == 304
    assert "Do winst!" in speaking("fy").get("/i18n/catalog.js", headers=cached).text


def javascript_catalog(language):
    script = speaking(language).get("/i18n/catalog.js").text
    return json.loads(re.search(r"newcatalog = (\{.*?\n  \});", script, re.DOTALL)[1])


@pytest.mark.parametrize("language", COMPLETE)
def test_the_javascript_catalog_has_the_bots_and_nothing_of_the_pages_or_the_admin(language):
    catalog = javascript_catalog(language)
    assert set(BOT_NAMES) <= set(catalog)
    assert catalog["Heron"] != "Heron"
    assert not {"Leaderboard", "Choose a time"} & set(catalog)
    assert ("Do winst!" in catalog.values()) == (language == "fy")


@pytest.mark.parametrize("language", ["en", *COMPLETE])
def test_scripts_get_the_result_pages_sentence_for_every_ending(language):
    catalog, match = javascript_catalog(language), ended_match(guest(), bots=1, visibility="public")
    match.seats.update(place=None)
    for reason in get_args(Reason):
        Match.objects.update(end_reason=reason)
        result = speaking(language).get(f"/m/{match.code}/result/").text
        assert f"<p>{catalog[f'ending{chr(4)}{reason}']}</p>" in result


@pytest.mark.parametrize(("language", "day"), [("en", "3 May 2031"), ("fy", "3 Mai 2031"), ("nl", "3 mei 2031")])
def test_dates_are_in_the_readers_language(language, day):
    match = ended_match(guest(), bots=1, visibility="public")
    Match.objects.filter(pk=match.pk).update(ended_at=datetime(2031, 5, 3, tzinfo=UTC))
    assert f">{day}</time>" in speaking(language).get("/replays/").text


def test_the_email_and_the_manifest_are_in_the_readers_language(settings, mailoutbox):
    settings.SNAP_SENDS_EMAIL = True
    account(email="mem@example.org")
    speaking("fy").post("/accounts/password_reset/", {"email": "mem@example.org"})
    [mail] = mailoutbox
    assert foreign_words(f"{mail.subject} {mail.body}", "fy", ["Ada"]) == set()
    assert speaking("fy").get("/manifest.webmanifest").json()["description"].startswith("Spylje Snap")


def test_a_made_up_name_is_in_its_players_language_and_a_bots_in_the_readers():
    path = speaking("fy").post("/m/play/").url
    mine, *bots = Seat.objects.filter(match__code=path.split("/")[2]).order_by("number")
    with translation.override("fy"):
        assert mine.name in map(translation.gettext, MADE_UP_NAMES)
    with translation.override("nl"):
        assert [(bot.name, bot.display_name) for bot in bots] == [("Otter", "Otter"), ("Heron", "Reiger")]


def test_a_log_is_the_same_whoever_plays_or_downloads_it():
    logs = set()
    for language in ("en", *COMPLETE):
        with translation.override(language):
            match = ended_match(guest(), bots=3)
        response = speaking(language).get(f"/m/{match.code}/log.json")
        logs.add(response.getvalue())
    [log] = logs
    assert [player["name"] for player in json.loads(log)["players"]] == ["Ada", "Otter", "Heron", "Badger"]
