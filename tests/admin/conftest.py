import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from games.models import Player
from games.services.moderation import sanctions


def signed_in(player):
    client = Client()
    client.force_login(player)
    client.player = player
    return client


def history():
    return list(LogEntry.objects.order_by("pk").values_list("user__username", "object_repr", "change_message"))


@pytest.fixture
def moderator(db):
    player = Player.objects.create_user("mona", password="a long password")
    sanctions.appoint(player)
    return signed_in(player)


@pytest.fixture
def administrator(db):
    return signed_in(Player.objects.create_superuser("grace"))


@pytest.fixture
def ada(db):
    return Player.objects.create_user("ada", name="<b>Ada</b>", email="ada@example.org", password="a long password")
