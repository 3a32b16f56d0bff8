"""New table's game and switches, and a waiting room's change of them."""

import json
import re

import pytest
from msgspec.structs import replace

from games.models import HomeMadeDeck, Match
from games.services.decks import built_in
from games.services.matches import lobby, meeting
from games.variants import GAMES, PRESETS
from tests.support.matches import guest, waiting_match

pytestmark = pytest.mark.django_db


def said(client, path, **fields):
    answer = client.post(path, fields, headers={"Accept": "application/json"}).json()
    return Match.objects.get(code=answer["url"].split("/")[2]) if "url" in answer else answer["error"]


def changed(client, player, match, **fields):
    client.force_login(player)
    return said(client, f"/m/{match.code}/game/", **fields)


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({"game": "piles"}, PRESETS["classic"]),
        ({"game": "piles", "short": "on"}, PRESETS["quick"]),
        ({"preset": "quick", "short": "on"}, PRESETS["quick"]),
        ({"junior": "on", "short": "on"}, replace(PRESETS["junior"], time_limit_s=90)),
        ({"game": "grab", "ranks": 13, "sandwich": "on", "jacks": "on"}, PRESETS["grab_wild"]),
        ({"game": "grab", "junior": "on"}, PRESETS["junior_grab"]),
        ({"game": "one_pile", "short": "on"}, replace(PRESETS["one_pile"], pairs=10)),
        ({"game": "one_pile", "junior": "on", "short": "off"}, PRESETS["junior_pile"]),
        ({"game": "one_pile", "short": "on", "pairs": 7}, replace(PRESETS["one_pile"], pairs=7)),
    ],
)
def test_the_switches_choose_the_options(client, fields, options):
    assert said(client, "/m/new/", **fields).options == options


def test_what_the_script_fills_in_is_what_the_switches_mean_without_it(client):
    starts = json.loads(re.search(r'id="starts"[^>]*>(.*?)</script>', client.get("/m/new/").text)[1])
    assert len(starts) == 4 * len(GAMES)
    for start in starts:
        switches = {name: "on" for name in ("short", "junior") if start[name]}
        options = said(client, "/m/new/", game=start["game"], **switches).options
        assert {"preset": start["fields"]["preset"], **options.settings} == start["fields"]
        assert (options.junior, options.game.is_short(options)) == (start["junior"], start["short"])


def test_a_waiting_room_changes_its_game_and_keeps_its_people_however_often_it_is_asked(client):
    match = waiting_match(ada := guest(), guest("Bo"), bots=1, size=5)
    seats = list(match.seats.values())
    clocks = built_in.DECKS["clocks"]
    for _ in range(2):
        now = changed(client, ada, match, game="one_pile", deck="clocks")
        assert now.options == replace(PRESETS["one_pile"], deck=clocks, pace_ms=clocks.pace_ms)
    assert (now.size, list(now.seats.values())) == (5, seats)
    assert now.revision > match.revision
    back = changed(client, ada, match, short="on")
    assert (back.options, back.deck, back.deck_key) == (PRESETS["quick"], None, "")


def test_a_lone_table_gets_a_second_seat_for_a_game_that_needs_one(client):
    match = waiting_match(ada := guest(), options=PRESETS["one_pile"])
    assert (match.size, changed(client, ada, match, game="piles").size) == (1, 2)


def test_a_change_is_refused_where_it_would_surprise_somebody(client):
    ada, bo = guest(), guest("Bo")
    deck = HomeMadeDeck.objects.create(maker=ada, title="Ours", groups=[[f"a{n}", f"b{n}"] for n in range(6)])
    public, linked = waiting_match(ada, bo, visibility="public"), waiting_match(ada, bo)
    assert changed(client, ada, public, game="one_pile", deck=deck.key) == "bad_form"
    assert changed(client, bo, public, game="one_pile") == "not_creator"
    assert changed(client, ada, public, comeback="on") == "bad_form"
    assert changed(client, ada, linked, game="one_pile", deck=deck.key).deck_key == deck.key
    lobby.start(public, ada)
    assert changed(client, ada, public, game="one_pile") == "started"
    assert Match.objects.get(pk=public.pk).options == public.options
    finders = meeting.look(cy := guest("Cy"))
    assert changed(client, cy, finders, game="one_pile") == "self_starting"
    assert "Change the game" not in client.get(finders.get_absolute_url()).text
