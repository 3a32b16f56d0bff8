"""A form that comes twice does its work once and says that it worked, whether or not the first answer arrived."""

from copy import deepcopy
from string import ascii_letters
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games.models import Match, Player, Report
from games.services.matches import lobby
from games.services.people import credentials
from tests.support.matches import guest, waiting_match
from tests.support.people import (
    NEW_PASSWORD,
    NEW_PASSWORDS,
    PASSWORD,
    account,
    browser,
    shown_recovery_code,
    sign_in,
    sign_up,
    tap_twice,
    who,
)

pytestmark = pytest.mark.django_db
either_way = pytest.mark.parametrize("first_arrives", [False, True])


def nobody(name):
    return None


@either_way
@pytest.mark.parametrize("person", [nobody, guest, account])
def test_moving(person, first_arrives):
    match = waiting_match(ada := guest("Ada"), size=2)
    link = urlsplit(browser(ada).get("/accounts/move/").context["link"]).path
    client = browser(person("Bo"))
    assert tap_twice(client, link, first_arrives=first_arrives).url == "/me/"
    assert match.seats_of(who(client))
    assert browser().post(link).status_code == 410
    client.post("/accounts/logout/")
    assert client.post(link).status_code == 410


@either_way
@pytest.mark.parametrize("person", [nobody, guest])
def test_signing_up(person, first_arrives):
    client = browser(person("Ada"))
    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    assert tap_twice(client, "/accounts/signup/", first_arrives=first_arrives, **fields).url.endswith("/recovery-code/")
    assert credentials.is_recovery_code(Player.objects.get(), shown_recovery_code(client))
    assert "has that username" in sign_up(browser()).text
    client.post("/accounts/logout/")
    assert "has that username" in sign_up(client, password=NEW_PASSWORD).text


@either_way
def test_recovering(first_arrives):
    client, code = browser(), credentials.issue_recovery_code(account())
    tap_twice(client, "/accounts/recover/", first_arrives=first_arrives, username="Ada", code=code, **NEW_PASSWORDS)
    assert credentials.is_recovery_code(who(client), shown_recovery_code(client))
    other = {"username": "Ada", "code": code, "new_password1": PASSWORD, "new_password2": PASSWORD}
    assert "do not match" in client.post("/accounts/recover/", other).text


@either_way
def test_changing_a_password(first_arrives):
    client = browser(ada := account())
    assert 'name="username" value="ada"' in client.get("/accounts/password_change/").text
    fields = {"username": "ada", "old_password": PASSWORD, **NEW_PASSWORDS}
    assert tap_twice(client, "/accounts/password_change/", first_arrives=first_arrives, **fields).url == "/accounts/"
    assert who(client) == ada


def test_a_link_by_email(settings, mailoutbox):
    settings.SNAP_SENDS_EMAIL = True
    account(email="mum@example.org")
    client = browser()
    client.post("/accounts/password_reset/", {"email": "mum@example.org"})
    link = next(word for word in mailoutbox[0].body.split() if "/reset/" in word)
    [(page, _)] = client.get(urlsplit(link).path, follow=True).redirect_chain
    assert tap_twice(client, page, **NEW_PASSWORDS).url == "/accounts/login/"
    assert browser().post(page, NEW_PASSWORDS).status_code == 410
    assert client.post(page, {"new_password1": PASSWORD, "new_password2": PASSWORD}).status_code == 410


def test_reporting():
    match = waiting_match(guest(), size=2)
    tap_twice(browser(), f"/m/{match.code}/report/", reason="other")
    assert Report.objects.get().times == 1


@pytest.mark.parametrize(("token", "names"), [("a" * 32, ["", ""]), (ascii_letters[:32], ["Ada", "Bo"])])
def test_a_program_that_gives_all_its_players_one_token_still_gets_a_guest_for_each(token, names):
    for name in names:
        Client(headers={"Cookie": f"csrftoken={token}"}).post("/m/new/", {"name": name})
    assert Player.objects.count() == 2


@pytest.mark.parametrize("name", ["Ada", ""])
def test_a_newcomer_is_seated_once_and_the_next_person_is_somebody_else(name):
    match, client = waiting_match(guest("Bo"), size=4), browser()
    tap_twice(client, join := f"/m/{match.code}/join/", name=name)
    assert (match.seats.count(), len(match.seats_of(who(client)))) == (2, 1)
    client.post("/accounts/logout/")
    client.post(join, {"name": name})
    assert match.seats.count() == 3


@pytest.mark.parametrize(
    "since", [credentials.use_move_link, lambda _: Player.objects.update(date_joined="2020-01-01T00:00Z")]
)
def test_old_cookies_do_not_bring_back_a_guest_who_has_moved_or_is_no_longer_new(since):
    client = browser()
    cookies = deepcopy(client.cookies)
    client.post("/m/new/")
    since(first := who(client))
    client.cookies = cookies
    client.post("/m/new/")
    assert who(client).pk not in (None, first.pk)


def test_a_newcomer_can_go_back_and_send_the_form_again():
    client = Client(enforce_csrf_checks=True)
    fields = {"csrfmiddlewaretoken": str(client.get("/m/new/").context["csrf_token"])}
    assert [client.post("/m/new/", fields).status_code for _ in range(2)] == [302, 302]
    assert {match.creator for match in Match.objects.all()} == {who(client)}


def test_the_sign_out_button_of_the_last_person_does_not_fall_on_a_newcomer():
    client = Client(enforce_csrf_checks=True)
    client.force_login(account())
    fields = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
    answers = [client.post(path, fields) for path in ("/accounts/logout/", "/m/new/", "/accounts/logout/")]
    assert [answer.status_code for answer in answers] == [302, 302, 403]


def test_a_request_that_set_out_before_signing_in_does_not_sign_out():
    account()
    client, other_tab = browser(guest()), Client()
    other_tab.cookies = deepcopy(client.cookies)
    sign_in(client)
    assert "sessionid" not in other_tab.get("/").cookies


def test_a_request_whose_session_ends_halfway_still_gets_its_answer(monkeypatch):
    client, open_room = browser(), lobby.open_room

    def sign_out_meanwhile(*args, **kwargs):
        Session.objects.all().delete()
        return open_room(*args, **kwargs)

    monkeypatch.setattr(lobby, "open_room", sign_out_meanwhile)
    assert client.post("/m/new/").status_code == 302
