import json
import re

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core import serializers

from games.models import Match, Player, Report, Seat
from games.services.matches import lobby
from games.services.moderation import concerns
from games.services.people import players
from tests.support.logs import accept
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import NEW_PASSWORD, NEW_PASSWORDS, PASSWORD, account, ban, browser, names_at, sign_in, who

pytestmark = pytest.mark.django_db


def shared_table(player):
    match = waiting_match(player, size=4)
    lobby.join(match, player, "Little Bo", shared=True)
    return match


def test_a_new_name_reaches_my_seats_but_not_those_who_shared_my_device():
    ada = account()
    ended, shared = ended_match(ada, bots=1), shared_table(ada)
    browser(ada).post("/accounts/", {"name": "<b>Addy</b>"})
    assert (names_at(ended), names_at(shared)) == (["<b>Addy</b>", "Otter"], ["<b>Addy</b>", "Little Bo"])
    assert "&lt;b&gt;Addy&lt;/b&gt;" in browser(ada).get("/me/").text


@pytest.mark.parametrize("name", ["", "\u200b", "x" * 25, "shit"])
def test_a_name_that_will_not_do_changes_nothing(name):
    client = browser(account())
    assert "name" in client.post("/accounts/", {"name": name}).context["form"].errors
    assert who(client).name == "Ada"


def test_a_banned_player_cannot_undo_a_moderators_rename():
    client = browser(ada := account())
    ban(ada)
    assert client.post("/accounts/", {"name": "Other"}).status_code == 403


def test_a_new_password_signs_out_every_other_device():
    ada = account()
    here, there = browser(ada), browser(ada)
    assert "not your password" in here.post("/accounts/password_change/", {"old_password": "no", **NEW_PASSWORDS}).text
    here.post("/accounts/password_change/", {"old_password": PASSWORD, **NEW_PASSWORDS})
    assert (who(here), who(there).is_anonymous) == (ada, True)
    assert [sign_in(browser(), password=each).status_code for each in (PASSWORD, NEW_PASSWORD)] == [200, 302]


def test_changing_the_email_needs_the_password(settings):
    settings.SNAP_SENDS_EMAIL = True
    client = browser(account())
    client.post("/accounts/email/", {"email": "thief@example.org", "password": "guess"})
    assert who(client).email == ""
    client.post("/accounts/email/", {"email": "mum@example.org", "password": PASSWORD})
    assert who(client).email == "mum@example.org"


def test_my_data_has_my_matches_and_no_card_or_secret():
    ada, bo = account(email="mum@example.org"), account("Bo", email="bo@example.org")
    ended, running = ended_match(ada, bo), running_match(ada, bo)
    ended_match(bo, bots=1)
    client = browser(ada)
    response = client.get("/accounts/data.json")
    data = json.loads(response.content)
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["account"]["username"], data["account"]["email"]) == ("ada", "mum@example.org")
    assert [match["code"] for match in data["matches"]] == [running.code, ended.code]
    assert data["matches"][0]["log"] is None
    assert client.get(data["matches"][1]["log"]).json()["format"] == "snap-match"
    assert data["matches"][1]["my_seats"][0]["races_won"] == ended.seats.get(player=ada).races_won
    assert not re.search(r'"[A2-9TJQK][CDHS]"', response.text)
    assert ada.password not in response.text
    assert "bo@example.org" not in response.text


def test_deleting_needs_the_password():
    client = browser(ada := account())
    assert "not your password" in client.post("/accounts/delete/", {"password": "guess"}).text
    assert who(client) == ada


@pytest.mark.parametrize("person", [guest, account])
def test_deleting_leaves_other_peoples_replays_whole_and_my_name_nowhere(person):
    zebedee, bo, moderator = person("Zebedee"), account("Bo"), account("Mo", is_staff=True)
    match = ended_match(bo, zebedee)
    concerns.report(match, match.seats.get(player=zebedee), Report.Reason.NAME)
    LogEntry.objects.log_actions(moderator.pk, [zebedee], CHANGE, "Renamed from Zebedee.")
    client = browser(zebedee)

    client.post("/accounts/delete/", {"password": PASSWORD})

    assert who(client).is_anonymous
    log = accept(browser(bo).get(f"/m/{match.code}/log.json").content)
    assert [player.name for player in log.players] == ["Bo", "Player 2"]
    rows = [row for model in (Player, Seat, Report, LogEntry) for row in model.objects.all()]
    assert "zebedee" not in serializers.serialize("json", rows).lower()


def test_deleting_frees_a_waiting_seat_and_hands_a_dealt_one_to_a_bot():
    ada, bo = account(), guest("Bo")
    waiting, running = waiting_match(ada, bo), running_match(ada, bo)
    players.delete(ada)
    assert names_at(waiting) == ["Bo"]
    assert list(running.seats.values_list("name", "left")) == [("Player 1", True), ("Bo", False)]
    assert Match.objects.get(pk=running.pk).status == Match.Status.PLAYING


def test_staff_cannot_delete_their_own_history_in_the_admin():
    client = browser(moderator := account(is_staff=True))
    assert client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 403
    assert who(client) == moderator
