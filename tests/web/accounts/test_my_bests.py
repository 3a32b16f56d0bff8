import re

import pytest
from msgspec.structs import replace

from games.services.matches import alone, lobby
from games.services.people import progress
from games.variants import PRESETS
from tests.support.matches import guest
from tests.support.people import browser
from tests.support.runs import finish

pytestmark = pytest.mark.django_db


def run(player, ms, miss=(), **options):
    return finish(lobby.play_now(player, options=replace(PRESETS["one_pile"], **options), size=1), ms, miss)


def result(player, match):
    return browser(player).get(f"/m/{match}/result/").text


def test_a_short_match_neither_hides_the_long_ones_nor_is_a_best_when_slower():
    run(ada := guest(), 500)
    run(ada, 450)
    page = result(ada, run(ada, 700, pairs=6))
    assert ("A personal best!" in page, "6 pairs, 1.2 s a card" in page) == (False, True)
    assert [(line.best_ms, line.times_ms) for line in progress.by_deck(ada)] == [(700, [700]), (450, [500, 450])]
    assert re.findall(r"(\d+) pairs, 1.2 s a card", browser(ada).get("/me/").text) == ["6", "20"]


def test_other_cards_start_a_decks_bests_afresh_but_another_title_or_order_does_not():
    made = (ada := guest()).decks.create(title="Letters", groups=[[letter, letter.upper()] for letter in "abcd"])
    run(ada, 400, deck=made.deck, pairs=5)
    made.title, made.groups = "ABC", made.groups[::-1]
    assert "Your best is 400 ms" in result(ada, run(ada, 500, deck=made.deck, pairs=5))
    made.groups = [[letter, letter.upper()] for letter in "wxyz"]
    assert "400 ms" not in result(ada, run(ada, 600, deck=made.deck, pairs=5))
    assert [line.times_ms for line in progress.by_deck(ada)] == [[600], [400, 500]]


def test_a_row_names_its_deck_and_marks_a_daily_run_a_drill_and_a_race():
    plain = run(ada := guest(), 500, miss=[0], pairs=5)
    for match in (alone.daily(ada), alone.drill(plain, ada), alone.race(plain, ada)):
        finish(match)
    rows = browser(ada).get("/me/").text.split('class="profile-result"')[1:]
    marks = [re.findall("Daily run|Practising misses|Ghost race", row) for row in rows]
    assert marks == [["Ghost race"], ["Practising misses"], ["Daily run"], []]
    assert all("Playing cards" in row for row in rows)


def test_race_me_says_why_an_unfinished_daily_run_has_no_ghost():
    path = f"/m/{finish(alone.daily(guest()))}/race/"
    client = browser(bo := guest("Bo"))
    assert "has no ghost" not in client.get(path).text
    attempt = alone.daily(bo)
    assert "has no ghost" in client.get(path).text
    finish(attempt)
    assert "has no ghost" not in client.get(path).text
