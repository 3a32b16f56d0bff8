from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from games.services.common.refusals import Refused
from games.services.people import credentials
from tests.support.matches import ended_match, guest
from tests.support.people import account, ban, browser, sign_up, who

pytestmark = pytest.mark.django_db


def link_from(client):
    return urlsplit(client.get("/accounts/move/").context["link"]).path


def test_a_guest_moves_to_another_browser_once():
    old, new = browser(ada := guest()), browser()
    link, second_link = link_from(old), link_from(old)
    assert new.post(link).url == "/me/"
    assert who(new) == ada
    assert who(old).is_anonymous
    assert [browser().post(each).status_code for each in (link, second_link)] == [410, 410]


def test_of_two_who_open_the_link_together_only_one_gets_in():
    token = credentials.move_token(guest())
    first, second = credentials.guest_to_move(token), credentials.guest_to_move(token)
    credentials.use_move_link(first)
    with pytest.raises(Refused):
        credentials.use_move_link(second)


def test_a_preview_of_the_link_changes_nothing():
    old, preview = browser(ada := guest()), browser()
    link = link_from(old)
    assert preview.get(link).status_code == 200
    assert (who(old), who(preview).is_anonymous) == (ada, True)
    assert browser().post(link).status_code == 302


def test_the_link_is_one_that_another_device_can_open(settings):
    settings.SNAP_PUBLIC_URL = "http://snap.example.org"
    assert 'value="http://snap.example.org/accounts/move/' in browser(guest()).get("/accounts/move/").text


def test_the_link_expires(monkeypatch):
    link = link_from(browser(guest()))
    monkeypatch.setattr(credentials, "MOVE_LINK_LASTS", timedelta(seconds=-1))
    assert browser().post(link).status_code == 410


def test_a_changed_link_opens_nothing():
    ada, bo = guest(), guest("Bo")
    link = link_from(browser(ada))
    assert browser().post(link.replace(f"/{ada.pk}-", f"/{bo.pk}-")).status_code == 410


def test_an_old_link_does_not_open_the_account_that_the_guest_has_become():
    client = browser(guest())
    link = link_from(client)
    sign_up(client)
    assert browser().post(link).status_code == 410


@pytest.mark.parametrize("person", [guest, account])
def test_matches_already_in_the_new_browser_are_kept(person):
    ada, there = guest(), person("Bo")
    codes = [ended_match(player, bots=1).code for player in (ada, there)]
    new = browser(there)
    new.post(link_from(browser(ada)))
    assert who(new) == (ada if there.is_guest else there)
    assert all(code in new.get("/me/").text for code in codes)


def test_a_banned_guest_cannot_move_the_ban_to_somebody_else():
    link = link_from(browser(ada := guest()))
    ban(ada)
    friend = browser(account("Bo"))
    assert friend.post(link).status_code == 403
    assert not who(friend).is_banned
