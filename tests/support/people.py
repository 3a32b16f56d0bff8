"""People at Django's test client."""

import re
from copy import deepcopy
from datetime import timedelta

from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from games.models import Player

PASSWORD = "purple-otter-jam"
NEW_PASSWORD = "green-heron-pie"
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def account(name="Ada", **fields):
    return Player.objects.create_user(name, password=PASSWORD, name=name, **fields)


def browser(player=None, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    if player:
        client.force_login(player)
    # For the CSRF cookie, by which a browser's attempts are counted.
    client.get("/accounts/login/")
    return client


def who(client):
    return get_user(client)


def tap_twice(client, path, *, first_arrives=False, **fields):
    """The second tap cancels the first, whose answer and cookies then never arrive. Returns the second's answer."""
    cookies = deepcopy(client.cookies)
    assert client.post(path, fields).status_code == 302
    if not first_arrives:
        client.cookies = cookies
    return client.post(path, fields)


def sign_up(client, username="Ada", password=PASSWORD, **fields):
    fields = {"username": username, "password1": password, "password2": password, **fields}
    return client.post("/accounts/signup/", fields)


def sign_in(client, username="Ada", password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"username": username, "password": password, **fields})


def shown_recovery_code(client):
    found = re.search(r'id="recovery-code"[^>]*>(.*?)</p>', client.get("/accounts/recovery-code/").text)
    return found and re.sub(r"</?span>", "", found[1]).strip()


def ban(player, days=3):
    Player.objects.filter(pk=player.pk).update(banned_until=timezone.now() + timedelta(days), ban_reason="Rude name")
    player.refresh_from_db()


def names_at(match):
    return list(match.seats.values_list("name", flat=True))
