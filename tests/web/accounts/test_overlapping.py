"""A player is deleted, merged or renamed while something else is being done to them."""

import pytest
from django.contrib.auth import middleware

from games.models import Player
from games.services.people import players
from tests.support.matches import guest
from tests.support.people import NEW_PASSWORDS, PASSWORD, account, browser

FIELDS = {"name": "Robin", "username": "robin", "email": "robin@example.org", **NEW_PASSWORDS}
FIELDS |= dict.fromkeys(["password", "password1", "password2", "old_password"], PASSWORD)


@pytest.mark.django_db
@pytest.mark.parametrize("person", [guest, account])
@pytest.mark.parametrize("page", ["", "signup/", "password_change/", "email/", "recovery-code/", "delete/", "logout/"])
def test_a_player_who_is_deleted_during_their_own_request_gets_an_answer(monkeypatch, settings, person, page):
    settings.SNAP_SENDS_EMAIL = True
    client = browser(player := person())
    players.delete(player)
    monkeypatch.setattr(middleware, "get_user", lambda request: player)
    assert client.post(f"/accounts/{page}", FIELDS).status_code in (302, 404, 409)
    assert not Player.objects.exists()
