import re

import msgspec
import pytest

from games.models import Match
from games.services.matches import archive, rematches
from games.services.people import history
from games.variants import PRESETS
from games.variants.piles.options import PilesOptions
from tests.support.logs import kept_bytes, kept_log
from tests.support.matches import ended_match, guest

pytestmark = pytest.mark.django_db
ONE_PILE, JUNIOR = PRESETS["one_pile"], PRESETS["junior_pile"]
replace = msgspec.structs.replace


def opened(client, path, **fields):
    answer = client.post(path, fields, headers={"Accept": "application/json"}).json()
    return Match.objects.get(code=answer["url"].split("/")[2]) if "url" in answer else answer["message"]


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({"game": "one_pile"}, ONE_PILE),
        ({"preset": "junior_pile"}, JUNIOR),
        ({"preset": "classic", "game": "one_pile", "pairs": 5, "ranks": 6}, replace(ONE_PILE, pairs=5)),
        ({"preset": "junior_pile", "deck": "cards", "even": "off"}, replace(ONE_PILE, pairs=12, pace_ms=2500)),
        ({"preset": "one_pile", "game": "piles", "deck": "pictures"}, PilesOptions()),
    ],
)
def test_a_game_a_preset_and_their_fields_make_the_options(client, fields, options):
    assert opened(client, "/m/new/", **fields).options == options


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seats": 1}, "two seats or more"),
        ({"game": "one_pile", "pairs": 61}, "Pairs"),
        ({"game": "one_pile", "deck": "tarot"}, "no such deck"),
        ({"game": "poker"}, "Game"),
    ],
)
@pytest.mark.parametrize("path", ["/m/new/", "/m/play/"])
def test_a_bad_field_is_named(client, path, fields, cause):
    assert cause in opened(client, path, **fields)


@pytest.mark.parametrize(
    ("fields", "options", "bots"),
    [
        ({}, PRESETS["quick"], 2),
        ({"bots": 3, "time_limit_s": 120}, replace(PRESETS["quick"], time_limit_s=120), 3),
        ({"preset": "junior_pile", "seats": 2}, JUNIOR, 1),
        ({"game": "one_pile", "seats": 1}, ONE_PILE, 0),
        ({"game": "one_pile", "seats": 6, "bots": 1}, ONE_PILE, 1),
    ],
)
def test_play_now_takes_the_fields_of_a_new_table(client, fields, options, bots):
    match = opened(client, "/m/play/", **fields)
    assert (match.status, match.options, match.size) == ("playing", options, 1 + bots)


def test_only_one_pile_can_shrink_to_one_seat_and_start(client):
    piles, one_pile = opened(client, "/m/new/"), opened(client, "/m/new/", game="one_pile")
    assert "two seats" in opened(client, f"/m/{piles.code}/seats/", seats=1)
    assert opened(client, f"/m/{one_pile.code}/seats/", seats=1).size == 1
    assert opened(client, f"/m/{one_pile.code}/start/").status == "playing"


def test_a_lone_run_is_no_win_and_its_rematch_starts_at_once():
    match = ended_match(ada := guest(), options=ONE_PILE)
    assert history.figures(history.finished_seats(ada, to_self=True))[:2] == (1, 0)
    again = rematches.next_match(match, ada)
    assert (again.status, again.options) == ("playing", ONE_PILE)


@pytest.mark.parametrize(("options", "status"), [(JUNIOR, "playing"), (ONE_PILE, "waiting")])
def test_a_junior_rematch_starts_once_everybody_is_back(options, status):
    match = ended_match(ada := guest(), bo := guest("Bo"), options=options)
    assert rematches.next_match(match, bo).status == "waiting"
    again = rematches.next_match(match, ada)
    again.refresh_from_db()
    assert again.status == status


def test_an_imported_log_is_exported_unchanged_and_the_admin_can_read_it(admin_client):
    match = archive.add_imported(kept_log("one-pile"))
    assert admin_client.get(f"/m/{match.code}/log.json").content == kept_bytes("one-pile")
    events = admin_client.get("/admin/games/event/", {"q": match.code}).text
    assert [
        words for words in ("The run is drawn", "The table turns", "slaps on", "is scored") if words not in events
    ] == []
    assert "pairs 6" in admin_client.get(f"/admin/games/match/{match.pk}/change/").text


@pytest.mark.parametrize(
    ("query", "ticked"),
    [
        ("preset=junior_pile", ["one_pile", "junior", ""]),
        ("deck=pictures", ["one_pile", "pictures"]),
        ("preset=nonsense&deck=<b>", ["piles", ""]),
        ("preset=quick", ["piles", "short", ""]),
    ],
)
def test_a_link_to_new_table_can_choose_the_preset_and_the_deck(client, query, ticked):
    boxes = r'name="(?:(?:game|deck)" value="(\w*)|(short|junior))"[^>]* checked'
    assert ["".join(found) for found in re.findall(boxes, client.get(f"/m/new/?{query}").text)] == ticked
