import re

import pytest
from django.contrib.auth.hashers import make_password

from games.services.common.refusals import Refused
from games.services.people import credentials
from tests.support.matches import guest
from tests.support.people import (
    NEW_PASSWORD,
    NEW_PASSWORDS,
    PASSWORD,
    account,
    browser,
    shown_recovery_code,
    sign_in,
    who,
)
from tests.support.programs import free_port

pytestmark = pytest.mark.django_db


def recover(client, code, username="Ada", **fields):
    return client.post("/accounts/recover/", {"username": username, "code": code, **NEW_PASSWORDS, **fields})


def ask_for_email(address="mum@example.org"):
    return browser().post("/accounts/password_reset/", {"email": address})


@pytest.fixture
def sends_email(settings):
    settings.SNAP_SENDS_EMAIL = True


def test_a_recovery_code_sets_a_new_password_once_and_is_replaced():
    ada = account()
    code, thief, client = credentials.issue_recovery_code(ada), browser(ada), browser()
    assert recover(client, code.lower().replace(" ", "-"), " ADA").status_code == 302
    assert who(client) == ada
    assert who(thief).is_anonymous
    assert sign_in(browser(), password=NEW_PASSWORD).status_code == 302
    assert "do not match" in recover(browser(), code).text
    assert recover(browser(), shown_recovery_code(client)).status_code == 302


def test_a_weak_new_password_does_not_use_up_the_code():
    code = credentials.issue_recovery_code(account())
    assert "too short" in recover(browser(), code, new_password1="abc").text
    assert recover(browser(), code).status_code == 302


def test_a_code_opens_only_its_own_account():
    code = credentials.issue_recovery_code(account("Bo"))
    account("Ada")
    for typed, username in [(code, "Ada"), ("-", "Ada"), (code, "Nobody")]:
        assert "do not match" in recover(browser(), typed, username).text


def test_guessing_codes_is_limited_like_guessing_passwords():
    credentials.issue_recovery_code(account())
    client = browser()
    assert [recover(client, "B2B2").status_code for _ in range(11)] == [200] * 10 + [429]


def test_a_new_code_needs_the_password_and_ends_the_old_one():
    ada = account()
    old, client = credentials.issue_recovery_code(ada), browser(ada)
    assert "not your password" in client.post("/accounts/recovery-code/", {"password": "guess"}).text
    client.post("/accounts/recovery-code/", {"password": PASSWORD})
    assert recover(browser(), old).status_code == 200
    assert recover(browser(), shown_recovery_code(client)).status_code == 302


def test_a_guest_has_no_recovery_code():
    with pytest.raises(Refused, match="no password"):
        credentials.issue_recovery_code(guest())


def test_an_emailed_link_leads_to_the_public_address_and_works_once(sends_email, settings, mailoutbox):
    settings.SNAP_PUBLIC_URL = "http://snap.example.org"
    elsewhere = browser(account(email="Mum@example.org"))
    ask_for_email()
    [path] = re.findall(r"http://snap\.example\.org(/\S+)", mailoutbox[0].body)
    client = browser()
    assert client.post(client.get(path).url, NEW_PASSWORDS).url == "/accounts/login/"
    assert who(elsewhere).is_anonymous
    assert sign_in(client, password=NEW_PASSWORD).status_code == 302
    spent = browser().get(path)
    assert (spent.status_code, 'href="/accounts/password_reset/"' in spent.text) == (410, True)


def test_a_parent_gets_one_email_for_each_child_and_a_stranger_learns_nothing(sends_email, mailoutbox):
    account("Ada", email="mum@example.org")
    account("Bo", email="mum@example.org")
    assert ask_for_email().url == ask_for_email("nobody@example.org").url
    assert sorted(re.search(r'"(\w+)"', mail.body)[1] for mail in mailoutbox) == ["ada", "bo"]


def test_nobody_can_be_flooded_with_emails(sends_email, mailoutbox):
    account(email="mum@example.org")
    assert [ask_for_email().status_code for _ in range(6)] == [302] * 5 + [429]
    assert len(mailoutbox) == 5


def test_without_email_the_way_back_is_the_recovery_code(mailoutbox):
    account(email="mum@example.org")
    assert ask_for_email().url == "/accounts/recover/"
    assert mailoutbox == []


def test_wrong_passwords_hold_up_neither_the_recovery_code_nor_the_next_password(limits_on):
    client, code = browser(), credentials.issue_recovery_code(ada := account())
    for password in ("set-by-an-email", None):
        assert [sign_in(client, password="a-wrong-guess").status_code for _ in range(11)][-2:] == [200, 429]
        if password:
            credentials.store_password(ada, make_password(password))
            assert sign_in(client, password=password).status_code == 302
            client.post("/accounts/logout/")
    assert recover(client, code).status_code == 302


@pytest.mark.parametrize("address", ["mum@example.org", "nobody@example.org"])
def test_a_mail_server_that_is_down_is_owned_up_to_whatever_the_address(sends_email, settings, address):
    account(email="mum@example.org")
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "could not send" in ask_for_email(address).text
