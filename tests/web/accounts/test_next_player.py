import pytest

from games.models import Match, Player
from games.services.common import notify
from games.services.matches import lobby
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import account, ban, browser, tap_twice, who

pytestmark = pytest.mark.django_db
NEXT = "/accounts/next-player/"


def test_after_a_warning_the_device_holds_nothing_of_the_guest(monkeypatch):
    closed = []
    monkeypatch.setattr(notify, "close_sockets_of_session", closed.append)
    client = browser()
    client.post("/m/new/", {"name": "Zoe", "animal": "cat"})
    zoe, room, session = who(client), Match.objects.get(), client.session.session_key
    running = running_match(guest(), guest(), zoe)
    warning = client.get(NEXT).text
    assert all(words in warning for words in ("You will leave the table", "/accounts/signup/", "/accounts/move/"))
    ended_match(zoe, bots=1)
    assert NEXT in client.get("/accounts/").text

    assert tap_twice(client, NEXT).url == "/"
    home = client.get("/").text
    assert ("Zoe" in home, 'data-tags="next-player"' in home, session in closed) == (False, True, True)
    assert (room.seats.count(), running.seats.get(player=zoe).left) == (0, True)
    client.post("/m/new/", {"name": "Zoe"})
    assert (who(client) != zoe, who(client).animal) == (True, "")
    assert running.code not in client.get("/me/").text


def test_a_ban_and_a_removal_still_hold():
    room = waiting_match(owner := guest(), size=3)
    client = browser()
    client.post(f"/m/{room}/join/")
    lobby.remove(room, owner, 1)
    client.post(NEXT)
    assert client.post(f"/m/{room}/join/").status_code == 403
    client.post("/m/new/")
    ban(who(client))
    assert "New players cannot start" in client.get(NEXT).text
    for _ in range(2):
        client.post(NEXT)
        assert client.post("/m/play/").status_code == 403


def test_it_never_signs_an_account_out_and_forgets_a_visitors_animal():
    client = browser(ada := account())
    assert (client.post(NEXT).url, who(client)) == ("/accounts/logout/", ada)
    (visitor := browser()).post("/animal/", {"animal": "cat"})
    visitor.post(NEXT)
    assert (visitor.cookies["animal"].value, Player.objects.count()) == ("", 1)
