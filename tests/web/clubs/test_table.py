"""Play, and what the club remembers of it."""

from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Match, Seat
from games.services.clubs import parting, standings, tables
from games.services.matches import lobby
from games.services.people import rivals
from tests.support.clubs import SHORT, children_of, club_led_by, device_with, match_between, member_of, played_out
from tests.support.people import browser, names_at

pytestmark = pytest.mark.django_db

JSON = {"Accept": "application/json"}


@pytest.fixture
def family():
    ada = club_led_by()
    return ada, member_of(ada), *children_of(ada, "Sam", "Bo")


def press(client, path, **fields):
    return Match.objects.get(code=client.post(path, fields, headers=JSON).json()["url"].split("/")[2])


def play(member, **fields):
    return press(browser(member.player), f"{member.club.get_absolute_url()}play/", **fields)


def seen_by(member):
    return browser(member.player).get(member.club.get_absolute_url(), headers=JSON).json()


def a_week_passes():
    then = timezone.now() - timedelta(days=7)
    Match.objects.update(seen_at=then)
    Match.objects.exclude(ended_at=None).update(ended_at=then)
    Match.objects.exclude(paused_at=None).update(paused_at=then)


def test_play_leads_everybody_to_one_table_which_grows_for_them(family):
    ada, gran, sam, bo = family
    table = play(sam, preset="junior", seats=2)
    assert {play(each, preset="classic") for each in (gran, ada, bo, sam)} == {table}
    table.refresh_from_db()
    assert (names_at(table), table.options.junior, table.status) == (["Sam", "Gran", "Ada", "Bo"], True, "waiting")
    assert (table.owner, seen_by(gran)["table"]) == (ada.player, table.code)


def test_a_latecomer_watches_and_has_a_seat_in_the_next_match(family):
    ada, gran, sam, _ = family
    first = play(ada, ranks=6)
    play(gran)
    lobby.start(first, ada.player)
    assert (play(sam), names_at(first)) == (first, ["Ada", "Gran"])
    played_out(first)
    second = play(sam)
    assert list(second.seats.values_list("name", "held")) == [("Ada", True), ("Gran", True), ("Sam", False)]


@pytest.mark.parametrize("left_as", ["ended", "waiting", "paused"])
def test_next_sunday_every_way_in_leads_to_a_fresh_table_with_last_times_game(family, left_as):
    ada, gran, sam, bo = family
    first = match_between(ada, gran)
    if left_as != "ended":
        left = play(ada)
        play(gran)
    if left_as == "paused":
        lobby.start(left, ada.player)
        Match.objects.filter(pk=left.pk).update(status="paused", paused_at=timezone.now())
    a_week_passes()
    assert seen_by(ada)["table"] is None
    table = press(browser(sam.player), f"{first.get_absolute_url()}rematch/")
    assert play(bo) == table == Match.objects.room(pk=first.pk).latest
    assert (table.status, table.options, names_at(table)) == ("waiting", SHORT.options, ["Sam", "Bo"])


def test_whoever_was_removed_is_kept_no_seat(family):
    ada, gran, sam, _ = family
    match_between(gran, ada, sam)
    parting.remove(ada, gran.pk)
    assert (names_at(table := play(sam)), table.admits(gran.player_id)) == (["Ada", "Sam"], False)


def test_siblings_share_a_table_and_each_keeps_their_own_wins(family):
    ada, _, sam, bo = family
    tablet, path = device_with(bo, sam), f"{ada.club.get_absolute_url()}play/"
    won = Counter()
    for seed in range(4):
        table = press(tablet, path, together="on", **({} if seed else {"ranks": 6}))
        assert press(tablet, path, together="on") == table
        assert [(seat.name, seat.player) for seat in table.seats.all()] == [("Sam", sam.player), ("Bo", sam.player)]
        won.update(seat.name for seat in played_out(table, seed).seats.filter(place=1))
    assert won["Bo"]
    assert {each["name"]: each["wins"] for each in seen_by(ada)["members"] if each["wins"]} == won
    press(tablet, path, together="on")
    assert [(seat.name, seat.shared) for seat in play(bo).seats.all()] == [("Sam", False), ("Bo", False)]
    parting.remove(ada, bo.pk)
    assert not Seat.objects.filter(name="Bo").exists()


def test_the_standings_are_a_tally_of_the_tables_and_cost_no_more_queries(family):
    ada, gran, sam, _ = family
    client, counts, matches = browser(gran.player), [], []
    for seed in range(6):
        matches.append(match_between(ada, gran, sam, seed=seed))
        client.get(ada.club.get_absolute_url())
        with CaptureQueriesContext(connection) as queries:
            client.get(ada.club.get_absolute_url())
        counts.append(sum("sitesettings" not in query["sql"] for query in queries))
    assert len(set(counts)) == 1
    Match.objects.filter(pk=matches[0].pk).update(ended_at=timezone.now() - timedelta(days=40))
    played_out(lobby.play_now(sam.player))

    places = [dict(match.seats.values_list("name", "place")) for match in matches]
    scores = standings.standings(gran, list(ada.club.people.all()))
    for member, this_month, ever in scores.lines:
        firsts = [each[member.player.name] == 1 for each in places]
        assert (this_month, ever) == (sum(firsts[1:]), sum(firsts))
    for one, ahead, behind, other in scores.pairs:
        gaps = [each[one.player.name] - each[other.player.name] for each in places]
        assert (ahead, behind) == (sum(gap < 0 for gap in gaps), sum(gap > 0 for gap in gaps))
    assert (len(scores.lines), len(scores.pairs)) == (3, 3)
    margins = [match.photo_finish["margin_ms"] for match in matches if match.photo_finish]
    assert standings.closest_race(ada.club).photo_finish["margin_ms"] == min(margins)

    browser(ada.player).post(f"{ada.club.get_absolute_url()}settings/", {"standings": "off"})
    assert {each["wins"] for each in seen_by(gran)["members"]} == {None}
    assert "Wins" not in client.get(ada.club.get_absolute_url()).text


def test_a_child_is_nobodys_rival_and_has_no_rating(family):
    ada, _, sam, _ = family
    match_between(ada, sam, wishes=tables.Wishes())
    assert (rivals.tallies(ada.player), rivals.tallies(sam.player), sam.player.ratings.count()) == ([], [], 0)


def test_the_home_page_has_my_clubs_play(family):
    assert f'action="{family[0].club.get_absolute_url()}play/"' in browser(family[1].player).get("/").text


def test_a_club_plays_grab_the_pile_counts_its_win_and_keeps_its_house_rules(family):
    ada, gran, *_ = family
    play(ada, preset="grab_wild")
    played_out(play(gran))
    assert sum(member["wins"] for member in seen_by(ada)["members"]) == 1
    a_week_passes()
    assert play(gran).options.preset == "grab_wild"
