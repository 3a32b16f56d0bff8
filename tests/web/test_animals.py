import re

import pytest

from games.engine.simulation import BOT_NAMES
from games.models import Match, Player, Seat
from games.models.animals import Animal
from games.services.matches import description, lobby, rematches
from games.services.people import players
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import account, ban, browser, sign_in, sign_up, who
from tests.support.servers import ROOT

pytestmark = pytest.mark.django_db


def faces_at(match):
    return [seat["animal"] for seat in description.room(Match.objects.get(pk=match.pk), [])["seats"]]


def choose(client, animal, **fields):
    return client.post("/animal/", {"animal": animal, **fields}, headers={"Accept": "application/json"})


@pytest.mark.parametrize(("art", "names"), [("animals", Animal.values), ("robots", BOT_NAMES)])
def test_every_face_is_drawn_in_the_same_order(art, names):
    drawn = re.findall(r"^  (\w+): \{", (ROOT / f"static/js/lib/art/{art}.js").read_text(), re.MULTILINE)
    assert drawn == [name.lower() for name in names]


def test_a_visitors_choice_makes_no_guest_follows_them_and_is_not_the_next_persons():
    client = browser()
    assert (choose(client, "crab").json(), Player.objects.count()) == ({"animal": "crab"}, 0)
    client.post("/m/play/")
    assert faces_at(Match.objects.get()) == ["crab", "otter", "heron"]
    sign_up(client)
    data = client.get("/accounts/data.json").json()
    assert data["account"]["animal"] == data["matches"][0]["my_seats"][0]["animal"] == "crab"
    client.post("/accounts/logout/")
    client.post("/m/new/")
    assert who(client).animal == ""


def test_those_who_have_not_chosen_all_differ_and_those_who_have_may_share():
    ada = guest()
    alike = [Player.objects.create(pk=ada.pk + 12 * step, username=str(step)) for step in range(1, 10)]
    match = waiting_match(ada, *alike, size=12)
    lobby.join(match, ada, "Pip", shared=True)
    assert len(set(faces_at(match))) == 11
    browser().post(f"/m/{match.code}/join/", {"animal": ada.face})
    assert faces_at(match).count(ada.face) == 2


def test_a_change_reaches_old_and_running_matches_but_not_the_others_on_the_device():
    ada = guest()
    client = browser(ada)
    old, running = ended_match(ada, bots=1), running_match(ada, bots=1)
    room = Match.objects.get(code=client.post("/m/new/", {"animal": "pig"}).url.split("/")[2])
    client.post(f"/m/{room.code}/join/", {"shared": "on", "animal": "dog"})
    assert faces_at(room) == ["pig", "dog"]
    own, shared = room.seats.all()
    assert choose(client, "lion", occupant=shared.pk).json() == {"animal": "pig"}
    revision = Match.objects.get(pk=running.pk).revision
    assert choose(client, "panda", occupant=own.pk).json() == {"animal": "panda"}
    assert Match.objects.get(pk=running.pk).revision > revision
    choose(browser(guest("Bo")), "cat", occupant=shared.pk)
    assert [faces_at(each) for each in (old, running, room)] == [["panda", "otter"]] * 2 + [["panda", "lion"]]
    assert client.get(f"/m/{old.code}/replay/").context["page"]["animals"] == ["panda", "otter"]
    assert 'data-animal="panda"' in client.get(f"/m/{old.code}/result/").text
    assert faces_at(rematches.next_match(old, ada)) == ["panda", "otter"]
    players.delete(ada)
    assert faces_at(old) == ["cat", "otter"]


@pytest.mark.parametrize(("own", "kept"), [("", "dino"), ("lion", "lion")])
def test_an_account_keeps_its_choice_or_else_takes_its_guests(own, kept):
    account(animal=own)
    client = browser()
    client.post("/m/play/", {"animal": "dino"})
    sign_in(client)
    assert (who(client).animal, faces_at(Match.objects.get())[0]) == (kept, kept)


def test_the_seats_of_an_earlier_release_show_their_players_usual_animals():
    ada = guest()
    match = waiting_match(ada, size=2)
    lobby.join(match, ada, "Pip", shared=True)
    Seat.objects.update(animal="")
    own, shared = faces_at(match)
    assert own == ada.face != shared


def test_a_bad_animal_a_flood_and_a_banned_player_are_refused():
    ada = guest()
    client = browser(ada)
    for path in "/animal/", "/m/play/":
        answer = client.post(path, {"animal": "otter"}, headers={"Accept": "application/json"})
        assert (answer.status_code, answer.json()["message"][:7]) == (400, "Animal:")
    assert [choose(client, "cat").status_code for _ in range(61)] == [200] * 60 + [429]
    ban(bo := guest("Bo"))
    assert choose(browser(bo), "cat").status_code == 403
