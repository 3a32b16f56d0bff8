import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Player
from games.web.accounts.forms import SignUpForm
from tests.support.matches import ended_match, guest
from tests.support.people import PASSWORD, account, browser, names_at, shown_recovery_code, sign_in, sign_up, who

pytestmark = pytest.mark.django_db


def test_a_username_and_a_password_are_all_that_it_takes():
    client = browser()
    assert sign_up(client, "Ada").status_code == 302
    assert (who(client).username, who(client).is_guest) == ("ada", False)


def test_a_guest_keeps_their_row_their_name_and_their_matches():
    ada = guest("Sunny Daisy")
    match, client = ended_match(ada, bots=1), browser(ada)
    sign_up(client, "ada7")
    assert (who(client).pk, who(client).name, who(client).is_guest) == (ada.pk, "Sunny Daisy", False)
    elsewhere = browser()
    sign_in(elsewhere, "ada7")
    assert f'href="/m/{match.code}/"' in elsewhere.get("/me/").text


def test_a_guest_who_picks_a_new_name_has_it_in_their_old_matches():
    ada = guest("Sunny Daisy")
    match = ended_match(ada, bots=1)
    sign_up(browser(ada), "ada7", name="Ada")
    assert names_at(match) == ["Ada", "Otter"]


@pytest.mark.parametrize(
    ("first", "again"),
    [("Ada", "  aDA "), ("Mary Jane", "maryjane"), ("Éva", "E\u0301VA"), ("Straße", "STRASSE"), ("अदिति", "अदिति ")],
)
def test_usernames_ignore_letter_case_and_spaces(first, again):
    assert sign_up(browser(), first).status_code == 302
    assert "has that username already" in sign_up(browser(), again).text
    assert sign_in(browser(), again).status_code == 302


@pytest.mark.parametrize(
    ("fields", "field", "complaint"),
    [
        ({"username": ""}, "username", "fill this in"),
        ({"username": "a" * 151}, "username", "too long"),
        ({"username": "ß" * 100}, "username", "too long"),
        ({"username": "<b>Ada</b>"}, "username", "letters, numbers"),
        ({"username": "Ada\u202e"}, "username", "letters, numbers"),
        ({"username": "..."}, "username", "a letter or a number"),
        ({"name": "shit"}, "name", "could upset"),
        ({"password": "short"}, "password1", "too short"),
        ({"password": "password123"}, "password1", "easy to guess"),
        ({"password": "x" * 257}, "password1", "too long"),
        ({"username": "butterfly77", "password": "butterfly778"}, "password1", "like your username"),
        ({"password2": "another-one-here"}, "password2", "not the same"),
    ],
)
def test_bad_input_gets_a_message_beside_its_field(fields, field, complaint):
    errors = sign_up(browser(), **fields).context["form"].errors
    assert complaint in errors[field][0]
    assert not Player.objects.exists()


def test_losing_a_race_for_a_username_is_a_message_too(monkeypatch):
    check = SignUpForm.clean
    monkeypatch.setattr(SignUpForm, "clean", lambda form: account("Ada") and check(form))
    client = browser(guest("Bo"))
    assert "has that username already" in sign_up(client, "Ada", name="Ada").text
    assert (who(client).name, who(client).is_guest) == ("Bo", True)


def test_email_is_asked_for_only_where_the_site_can_send_it(settings):
    assert 'name="email"' not in browser().get("/accounts/signup/").text
    settings.SNAP_SENDS_EMAIL = True
    client = browser()
    sign_up(client, email="mum@example.org")
    assert who(client).email == "mum@example.org"


def test_the_recovery_code_is_shown_to_its_owner_and_stored_nowhere():
    client = browser()
    assert sign_up(client).url == "/accounts/recovery-code/"
    code = shown_recovery_code(client)
    assert len(code) == 24
    stored = f"{list(Player.objects.values())} {[session.get_decoded() for session in Session.objects.all()]}"
    assert not any(form in stored for form in (code, code.replace(" ", ""), code.replace(" ", "-"), PASSWORD))
    sign_in(client, account("Bo").username)
    assert shown_recovery_code(client) is None


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/tables/", "/tables/"), ("//example.org/", "/me/"), ("javascript:1", "/me/")]
)
def test_signing_up_leads_back_to_where_one_came_from_on_this_site(wanted, reached):
    client = browser()
    [link] = re.findall(r'href="(/accounts/signup/[^"]*)"', client.get("/accounts/login/", {"next": wanted}).text)
    page = client.post(link, {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}, follow=True)
    assert page.context["next"] == reached


def test_a_guests_session_lasts_from_the_last_time_they_played():
    ada = guest()
    client = browser(ada)
    Player.objects.update(seen_at=timezone.now() - timedelta(days=360))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=5))
    response = client.post("/m/new/")
    assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
