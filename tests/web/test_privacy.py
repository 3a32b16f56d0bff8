"""The privacy page, held to what is really stored.

A new field, cookie or remembered choice fails here. Make templates/site/privacy.html tell of it, then list it below.
"""

import re

import pytest
from django.apps import apps
from django.utils import translation

from games.services.common import site
from tests.support.clubs import children_of, club_led_by
from tests.support.matches import guest, waiting_match
from tests.support.people import account, browser, sign_in, sign_up
from tests.support.servers import ROOT

pytestmark = pytest.mark.django_db

CONCERN = "status match times created_at closed_at closed_by player"
# The fields that each part of the page, id="stored-…", tells of.
TOLD = {
    "player": {"Player": "name animal is_guest date_joined seen_at"},
    "account": {
        "Player": "username password recovery_hash email last_login is_active is_staff is_superuser groups "
        "user_permissions on_leaderboard",
        "Rating": "player game mu sigma matches",
    },
    "matches": {
        "Match": "code status visibility origin unplayed game stored_options day first_attempt size room_size owner "
        "owner_left creator locked self_starting opened_with rematch series watchers seen_at revision paused_by "
        "paused_at stop_reason host_token last_seq created_at started_at ended_at end_reason duration_ms rated "
        "photo_finish",
        "Seat": "match number player name animal bot_level handicap_ms held left shared pauses looked_at earlier_wins "
        "place snap_ms races_won mistakes best_ms typical_ms closest_race stored_result rating_change "
        "rating_after",
        "Event": "match seq type json",
    },
    "rivals": {"Player": "has_rivals turned_down"},
    "ghosts": {"Match": "raced", "Seat": "presses ghost_of"},
    "classes": {
        "Classroom": "code owner opened_with preset deck_key stored_deck game stored_options rounds names status round "
        "deadline paused_at locked revision created_at changed_at title",
        "Member": "classroom player name animal shared made_guest removed asking left seen_at",
        "Match": "classroom round",
        "Seat": "member",
    },
    "clubs": {
        "Club": "key title standings last_list revision created_at played_at",
        "ClubMember": "club player role card joined_at here_until",
        "Invitation": "club secret role child expires_at used_by barred",
        "Player": "child_of",
        "Classroom": "club",
        "Match": "club is_club_table",
        "Seat": "sibling",
    },
    "progress": {
        "Club": "last_lesson practice_deck",
        "ClubDeck": "club deck_key stored_deck game stored_options title used_at",
        "FactProgress": "member fact deck_key text seen mistakes times_ms recent played_at",
        "WeekProgress": "member deck_key monday seen found mistakes known_before known",
        "Member": "sibling tap freed",
    },
    "decks": {
        "StoredDeck": "digest json",
        "HomeMadeDeck": "key maker title groups cover removed created_at changed_at",
        "Match": "deck_key stored_deck",
    },
    "pictures": {"Picture": "key uploader digest removed created_at awaited_until decks stored_decks reports webp"},
    "moderation": {
        "Report": f"{CONCERN} reason code name shared deck_key deck_seen",
        "Flag": f"{CONCERN} kind summary calls",
        "Player": "banned_until ban_reason name_fixed_until",
        "Match": "hidden removed",
        "LogEntry": "action_time user content_type object_id object_repr action_flag change_message",
    },
    "browser": {"Session": "session_key session_data expire_date"},
    "online": {"Process": "token seen_at capacity people online lease_until"},
    "choices": {},
}
ABOUT_NOBODY = {"SiteSettings", "DailyRun", "Group", "Permission", "ContentType"}
# What id="stored-choices" tells of: the keys of static/js/lib/remembered.js.
CHOICES = {"muted", "voice", "emoji", "keys", "key-labels", "side-by-side", "deck", "level", "turn"}


def found_in(folder, suffix, pattern):
    return {found for file in (ROOT / folder).rglob(f"*.{suffix}") for found in re.findall(pattern, file.read_text())}


def test_the_page_accounts_for_every_field(client):
    assert set(re.findall(r'id="stored-(\w+)"', client.get("/privacy/").text)) == set(TOLD)
    told = {f"{model}.{name}" for part in TOLD.values() for model, names in part.items() for name in names.split()}
    stored = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if model.__name__ not in ABOUT_NOBODY and field.name != "id"
    }
    assert stored == told


def test_the_page_names_exactly_the_cookies_that_are_set_and_all_that_a_device_keeps():
    account()
    client = browser()
    client.post("/animal/", {"animal": "cat"})
    client.post("/i18n/setlang/", {"language": "en"})
    client.post("/m/new/")
    sign_in(client, leave_guest="on")
    client.post("/accounts/", {"name": "Ada L"})
    sign_up(other := browser(), "Bo")
    other.post(children_of(club_led_by("Cy"), "Di")[0].card_path)
    named = set(re.findall(r"<code>(\w+)</code>", client.get("/privacy/").text))
    assert named == {*client.cookies, *other.cookies}
    # A cookie that this visit does not meet has to be set somewhere.
    assert found_in("games", "py", r'_COOKIE = "(\w+)"') <= named
    assert found_in("games", "py", r"set_(?:signed_)?cookie\(\s*([^,]+)") == {"name", "CODE_COOKIE"}
    assert found_in("static/js", "js", r'remember\("([^"]+)"') == CHOICES
    assert found_in("static/js", "js", r"(\w+Storage\.setItem\([^,]+|document\.cookie\s*=|indexedDB|cookieStore)") == {
        "localStorage.setItem(`snap.${name}`",
        "sessionStorage.setItem(KEPT",
        "sessionStorage.setItem(DRAFT",
    }


def test_the_page_follows_the_settings_in_each_language(client, settings):
    before = ["kept for ever", "listed for everybody", "that you type", "person who gave you", "no email address"]
    after = ["erased 30 days after", "Nothing is public", "Nobody can type", "Ms Lee", "mail server"]
    after += ["make accounts", "can make decks"]
    page = client.get("/privacy/").text
    assert [words for words in before + after if words in page] == before
    site.change(keep_days=30, strangers=False, typed_names=False, sign_up=False, own_decks="staff", contact="Ms Lee")
    settings.SNAP_SENDS_EMAIL = True
    page = client.get("/privacy/").text
    assert [words for words in before + after if words in page] == after
    with translation.override("en"):
        assert "30 dagen na afloop" in client.get("/privacy/", headers={"Accept-Language": "nl"}).text


def test_it_is_linked_from_the_footer_the_tables_menu_and_sign_up(client):
    paths = ("/", "/nowhere/", f"/m/{waiting_match(guest(), size=2)}/", "/accounts/signup/")
    assert [client.get(path).text.count('href="/privacy/"') for path in paths] == [1, 1, 2, 2]
