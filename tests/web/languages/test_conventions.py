"""What differs between languages besides their sentences. Each check is cheap enough to run for all."""

import json
import re
from datetime import UTC, datetime
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from games.services.common.spreadsheets import as_csv
from games.services.people import credentials
from tests.support.classes import class_of
from tests.support.clubs import children_of, club_led_by
from tests.support.languages import languages
from tests.support.matches import guest, waiting_match
from tests.support.people import account, browser

pytestmark = pytest.mark.django_db

ARABIC, PERSIAN = (str.maketrans("0123456789", digits) for digits in ("٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹"))


def page(path, language):
    return BeautifulSoup(Client(headers={"Accept-Language": language}).get(path).text, "html.parser")


@pytest.mark.parametrize(
    ("language", "written", "row"),
    [
        ("en", "3 Mar 2031, 1234.5 2 0.50", '"a",1'),
        ("fy", "3 Mrt 2031, 1234,5 2 0,50", '"a";1'),
        ("nl", "3 mrt 2031, 1234,5 2 0,50", '"a";1'),
        ("de", "3. März 2031, 1234,5 2 0,50", '"a";1'),
        ("fr", "3 mars 2031, 1234,5 2 0,50", '"a";1'),
        ("es", "3 mar 2031, 1234,5 2 0,50", '"a";1'),
        ("ar", "3 مارس 2031, 1234.5 2 0.50", '"a",1'),
    ],
)
def test_dates_numbers_and_spreadsheets_follow_the_locale(settings, language, written, row):
    settings.TIME_ZONE = "Europe/Amsterdam"
    template = Template("{{ at|day }}, {{ 1234.54|decimal }} {{ 2.0|decimal }} {{ 0.5|decimal:'0.00' }}")
    with translation.override(language):
        assert template.render(Context({"at": datetime(2031, 3, 2, 23, 30, tzinfo=UTC)})) == written
        assert as_csv([["a", 1]]).decode("utf-8-sig") == f"{row}\r\n"


def test_scripts_are_handed_the_same_conventions():
    script = Client(headers={"Accept-Language": "de"}).get("/i18n/catalog.js").text
    formats = json.loads(re.search(r"django.formats = (\{.*?\n  \});", script, re.DOTALL)[1])
    assert (formats["point"], formats["days"][2]) == (",", "%(day)s. März %(year)s")
    assert formats["list"]["end"] == "%(others)s und %(next)s"


@pytest.mark.parametrize("digits", [ARABIC, PERSIAN], ids=["arabic", "persian"])
def test_every_code_takes_arabic_digits_and_direction_marks(digits):
    def typed(code):
        return f"\u200f{code[:3]}\u061c{code[3:]}\u2069".translate(digits)

    leader = club_led_by()
    [child] = children_of(leader, "Sam")
    match, classroom = waiting_match(guest(), size=2), class_of(0)
    deck = leader.player.decks.create(title="Letters", groups=[[each, each.upper()] for each in "abcd"])
    address = match.get_absolute_url()
    links = [f"https://snap.example/m/{code}/" for code in (typed(match.code), quote(typed(match.code)))]
    for code in typed(match.short_code), f"تعال {typed(match.code)}!", *links:
        assert browser().get("/go/", {"code": code}).url == address
    assert browser().get("/go/", {"code": typed(classroom.code)}).url == classroom.get_absolute_url()
    paths = ["/m/{}/", "/c/{}/", "/clubs/{}/", "/clubs/card/{}/", "/decks/{}/"]
    for path, code in zip(paths, [match.code, classroom.code, leader.club.key, child.card, deck.key], strict=True):
        for asked in path.format(typed(code)), f"{path.format(code)}\u200f":
            assert browser(leader.player).get(asked, follow=True).status_code == 200, asked
    assert credentials.is_recovery_code(leader.player, typed(credentials.issue_recovery_code(leader.player)))


def test_a_card_that_was_typed_in_arabic_digits_stays_on_its_device():
    [child] = children_of(club_led_by(), "Sam")
    (device := browser()).post(f"/clubs/card/{child.card.translate(ARABIC)}/")
    assert device.post(f"/clubs/{child.club.key}/switch/", {"member": child.pk}).status_code == 302


def test_a_number_field_takes_arabic_digits():
    """A browser drops them from a box of the type "number", unless its own menus are in Arabic."""
    assert page("/c/new/", "ar").select_one("[name=rounds]").get("type") is None
    (teacher := browser(ada := account())).post("/c/new/", {"rounds": "٧"})
    assert (ada.classes.get().rounds, teacher.get("/m/new/").text.count('type="number"')) == (7, 0)


@pytest.mark.parametrize(("language", "shown"), [("en", ["en"]), ("ar", ["ar", "en"])])
def test_the_readers_own_words_come_first_and_other_languages_are_folded_away(language, shown):
    others = [code for code in ["en", *languages()] if code not in shown]
    for path in "/m/new/", "/c/new/":
        offered = page(path, language).select(".option-deck [value^=words_]")
        assert [each["value"][6:] for each in offered] == shown + others
        assert [each["value"][6:] for each in offered if each.find_parent("fieldset").details in each.parents] == others
    gallery = page("/decks/", language)
    assert [each["value"][6:] for each in gallery.select(".deck-tile [value^=words_]")] == shown
    assert [each["href"][13:-1] for each in gallery.select("[href^='/decks/words_']")] == shown + others


def test_a_deck_that_a_link_names_is_not_folded_away():
    assert page("/c/new/?deck=words_fr", "en").select_one(".option-deck [checked]").find_parent("details") is None


@pytest.mark.parametrize(("language", "names"), [("de", "de"), ("fy", "en"), ("ar", "en")])
def test_emoji_are_named_in_the_readers_language_or_else_in_english(language, names):
    editor = browser(account()).get("/decks/new/", headers={"Accept-Language": language}).text
    found = json.loads(BeautifulSoup(editor, "html.parser").select_one("#emoji-names").text)
    assert (found["own"], found["files"][names]) == (names, f"/static/emoji/{names}.json")


def test_every_language_has_its_page_and_manifest_and_is_in_the_chooser():
    for language in languages():
        chooser = page("/how-to-play/", language).select_one(".languages details:not([open])")
        assert [(each["value"], each["lang"]) for each in chooser("button")] == [(c, c) for c in ["en", *languages()]]
        assert chooser.select_one("[aria-current]")["value"] == chooser.summary.find(lang=True)["lang"] == language
        manifest = Client(headers={"Accept-Language": language}).get("/manifest.webmanifest").json()
        assert (manifest["lang"], manifest["dir"] == "rtl") == (language, language == "ar")
    assert "AI model" in page("/", "en").select_one(".languages").text
