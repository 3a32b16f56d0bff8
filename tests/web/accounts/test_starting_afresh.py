"""A ban or a removal is not shed by becoming somebody else, and does not fall on others who share the device."""

from datetime import timedelta

import pytest

from games.services.matches import lobby
from games.web.common import identity
from tests.support.matches import guest, waiting_match
from tests.support.people import PASSWORD, account, ban, browser, sign_in, sign_up, tap_twice, who

pytestmark = pytest.mark.django_db


def sign_out(client):
    assert client.post("/accounts/logout/").status_code == 302


def delete(client):
    assert client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302


def sign_out_and_up(client):
    sign_out(client)
    assert sign_up(client, "Newcomer").status_code == 302


def sign_out_up_out_and_in(client):
    sign_out_and_up(client)
    sign_out(client)
    assert sign_in(client, "Newcomer").status_code == 302


def tap_sign_out_twice(client):
    tap_twice(client, "/accounts/logout/")


def tap_delete_twice(client):
    assert tap_twice(client, "/accounts/delete/", password=PASSWORD).url == "/"


def delete_twice(client):
    delete(client)
    client.post("/m/new/")
    delete(client)


def removed_from_a_table(player):
    creator = guest("Teacher")
    match = waiting_match(creator, player, size=4)
    lobby.remove(match, creator, 1)
    return f"/m/{match.code}/join/"


@pytest.mark.parametrize(
    "trick", [sign_out, tap_sign_out_twice, delete, delete_twice, sign_out_and_up, sign_out_up_out_and_in]
)
@pytest.mark.parametrize("person", [guest, account])
def test_a_removed_player_cannot_walk_back_in(person, trick):
    client = browser(player := person())
    join = removed_from_a_table(player)
    trick(client)
    assert client.post(join).status_code == 403
    assert client.post("/m/new/").status_code == 302


def test_a_removed_guest_who_signs_up_is_still_removed():
    client = browser(player := guest())
    join = removed_from_a_table(player)
    sign_up(client)
    assert client.post(join).status_code == 403


@pytest.mark.parametrize("trick", [sign_out, tap_sign_out_twice, delete, tap_delete_twice, lambda client: None])
@pytest.mark.parametrize("person", [guest, account])
def test_a_banned_player_cannot_start_again(person, trick):
    client = browser(player := person())
    ban(player)
    trick(client)
    assert client.post("/m/new/").status_code == 403
    sign_up(client, "Newcomer")
    assert sign_in(browser(), "Newcomer").status_code == 200


def test_a_sister_with_her_own_account_plays_on_and_is_not_told_the_reason():
    account("Sister")
    client = browser(ada := account("Ada"))
    join = removed_from_a_table(ada)
    ban(ada)
    sign_out(client)
    assert ada.ban_reason not in client.post("/m/new/").text
    sign_in(client, "Sister")
    assert client.post(join).status_code == 302
    sign_out(client)
    assert client.post("/m/new/").status_code == 403


def test_a_shared_device_is_free_again_in_time(monkeypatch):
    client = browser(ada := account())
    ban(ada, days=3650)
    sign_out(client)
    monkeypatch.setattr(identity, "KNOWN_FOR", timedelta())
    assert client.post("/m/new/").status_code == 302
    assert who(client).is_guest
