import pytest
from django.test import Client

from games.models import Match, Player
from games.variants import PRESETS
from games.variants.piles.options import PilesOptions

pytestmark = pytest.mark.django_db


def test_every_field_left_out_takes_its_default_and_the_visitor_becomes_a_guest(client):
    response = client.post("/m/new/")
    match = Match.objects.get()
    assert (response.url, match.options, match.size, match.visibility) == (
        f"/m/{match.code}/",
        PilesOptions(),
        4,
        "link",
    )
    assert (match.creator.is_guest, match.creator.has_usable_password()) == (True, False)
    assert match.seats.get().name == match.creator.name != ""


def test_a_zero_is_a_value_and_not_a_field_left_out(client):
    client.post("/m/new/", {"tie_ms": 0, "flip_timeout_ms": 0})
    assert Match.objects.get().options == PilesOptions(tie_ms=0, flip_timeout_ms=0)


def test_a_preset_supplies_what_the_fields_do_not(client):
    client.post("/m/new/", {"preset": "junior", "even": "off", "ranks": 8, "mode": ""})
    assert Match.objects.get().options == PilesOptions(
        mode="slap", pace_ms=2000, time_limit_s=180, ranks=8, comeback=True, dear_mistakes=True
    )


@pytest.mark.parametrize(
    ("field", "data"),
    [
        ("seats", {"seats": 13}),
        ("seats", {"seats": "two"}),
        ("bots", {"seats": 3, "bots": 3}),
        ("bot_level", {"bot_level": "masher"}),
        ("pace_ms", {"pace_ms": 99}),
        ("time_limit_s", {"time_limit_s": 9}),
        ("comeback", {"comeback": "on"}),
        ("comeback", {"preset": "quick", "time_limit_s": 0}),
        ("even", {"even": "perhaps"}),
        ("name", {"name": "x" * 25}),
    ],
)
def test_a_bad_field_gets_its_message_and_nothing_is_made(client, field, data):
    response = client.post("/m/new/", data)
    [message] = response.context["form"].errors[field]
    assert (response.status_code, Match.objects.count(), Player.objects.count()) == (400, 0, 0)
    assert message in response.text


def test_nameless_guests_at_one_table_get_different_names(client):
    url = client.post("/m/new/", {"seats": 12}).url
    for _ in range(11):
        Client().post(f"{url}join/")
    assert len({seat.name for seat in Match.objects.get().seats.all()}) == 12


def test_play_now_starts_a_quick_match_against_two_bots(client):
    client.post("/m/play/", {"bot_level": "gentle"})
    match = Match.objects.get()
    assert (match.status, match.options) == ("playing", PRESETS["quick"])
    assert [seat.bot_level for seat in match.seats.all()] == ["", "gentle", "gentle"]


def test_a_script_gets_json_for_a_success_and_for_a_refusal(client):
    url = client.post("/m/new/", headers={"Accept": "application/json"}).json()["url"]
    refused = client.post(f"{url}start/", headers={"Accept": "application/json"})
    assert (refused.status_code, refused.json()["error"]) == (409, "too_few")
    bad = client.post(f"{url}handicap/", {"seat": 0, "handicap_ms": 2001}, headers={"Accept": "application/json"})
    assert (bad.status_code, bad.json()["error"]) == (400, "bad_form")


def test_the_creator_sets_a_handicap_and_a_shared_seat_is_given_up_alone(client):
    url = client.post("/m/new/", {"name": "Mum"}).url
    for name in ("Kit", "Sam"):
        client.post(f"{url}join/", {"name": name, "shared": "on"})
    client.post(f"{url}handicap/", {"seat": 0, "handicap_ms": 600})
    client.post(f"{url}leave/", {"seat": 1})
    assert [(seat.name, seat.handicap_ms) for seat in Match.objects.get().seats.all()] == [("Mum", 600), ("Sam", 0)]


@pytest.mark.parametrize("path", ["/m/play/", "/m/new/"])
def test_a_form_sent_twice_opens_one_match_and_any_other_form_opens_another(client, path):
    assert client.post(path, {"once": "a"}).url == client.post(path, {"once": "a"}).url
    for fields in {"once": "a", "bot_level": "quick"}, {"once": "b"}, {}, {}:
        client.post(path, fields)
    Client().post(path, {"once": "a"})
    assert Match.objects.count() == 6


def test_a_repeat_that_says_how_many_it_wants_adds_nobody(client):
    url = client.post("/m/new/", {"seats": 12}).url
    for fields in [{"up_to": 1}] * 2 + [{}] * 2:
        client.post(f"{url}bots/", fields)
    for _ in range(2):
        client.post(f"{url}join/", {"shared": "on", "up_to": 2})
    assert [seat.is_bot for seat in Match.objects.get().seats.all()] == [False] * 2 + [True] * 3
    assert client.post(f"{url}remove/").status_code == 400


def test_a_seat_is_removed_by_its_number_or_by_its_occupant(client):
    url = client.post("/m/new/", {"name": "Ada", "bots": 3}).url
    seats = Match.objects.get().seats
    for fields in {"seat": 1}, {"occupant": seats.get(number=3).pk}:
        assert client.post(f"{url}remove/", fields).status_code == 302
    assert [seat.number for seat in seats.all()] == [0, 2]
