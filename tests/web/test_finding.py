from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Match
from games.services.matches import finding, interruptions, lobby
from games.web.matches.tables import PAGE_SIZE
from tests.support.matches import ended_match, guest, running_match, waiting_match

pytestmark = pytest.mark.django_db


def open_table(creator=None, **columns):
    match = waiting_match(creator or guest(), size=4, visibility="public")
    Match.objects.filter(pk=match.pk).update(**columns)
    return match


def listed(client, **query):
    return list(client.get("/tables/", query).context["page_obj"])


def find(client):
    url = client.post("/tables/find/").url
    assert url.endswith("/?finding=1")
    return Match.objects.get(code=url.split("/")[2])


def tables_that_take_nobody():
    open_table(visibility="link")
    open_table(visibility="private")
    open_table(hidden=True)
    open_table(locked=True)
    open_table(seen_at=timezone.now() - timedelta(minutes=1))
    waiting_match(guest(), bots=1, visibility="public")
    ada = guest()
    interruptions.leave(open_table(ada), ada)
    return list(Match.objects.all())


def test_the_list_has_open_tables_first_and_then_matches_with_their_watchers(client):
    playing = running_match(guest("Bo"), bots=1, visibility="public")
    Match.objects.update(watchers=3)
    waiting = open_table(guest("<b>Ada</b>"))
    assert listed(client) == [waiting, playing]
    page = client.get("/tables/").text
    for words in ("&lt;b&gt;Ada&lt;/b&gt;", "1 of 4 seats taken", "3 watchers"):
        assert words in page


def test_a_paused_match_stays_in_the_list_until_it_seems_forgotten(client):
    match = running_match(guest(), bots=1, visibility="public")
    Match.objects.update(status="paused", paused_at=timezone.now())
    assert client.get("/tables/").context["to_watch"] == [match]
    Match.objects.update(paused_at=timezone.now() - timedelta(hours=1))
    assert listed(client) == []


def test_the_list_leaves_out_what_a_stranger_can_neither_join_nor_watch(client):
    tables_that_take_nobody()
    running_match(guest(), bots=1, visibility="link")
    running_match(guest(), bots=1, visibility="private")
    ended_match(guest(), bots=1, visibility="public")
    assert listed(client) == []
    assert "Nobody is waiting" in client.get("/tables/").text


def test_a_table_whose_creator_only_runs_it_is_listed_while_it_is_empty(client):
    teacher = guest()
    lobby.step_back(match := open_table(teacher), teacher)
    assert listed(client) == [match]


def test_a_removed_player_neither_sees_nor_finds_that_table(client):
    ada, bo = guest(), guest("Bo")
    lobby.join(match := open_table(ada), bo)
    lobby.remove(match, ada, 1)
    assert listed(client) == [match]
    client.force_login(bo)
    assert listed(client) == []
    assert find(client) != match


def test_the_list_is_paged_and_takes_as_many_queries_for_many_tables_as_for_one(client):
    ada = guest()
    client.force_login(ada)
    tables = [open_table(ada)]
    with CaptureQueriesContext(connection) as for_one:
        listed(client)
    queries = len(for_one)
    tables += [open_table(ada) for _ in range(PAGE_SIZE)]
    with CaptureQueriesContext(connection) as for_many:
        assert listed(client) == tables[:-1]
    assert len(for_many) == queries
    assert listed(client, page=2) == listed(client, page=99) == tables[-1:]
    assert listed(client, page="x") == tables[:-1]


def test_the_list_does_not_read_finished_matches():
    plan = finding.public_matches([1]).explain()
    assert "match_by_status (status=? AND visibility=?)" in plan
    assert "SCAN" not in plan


def test_find_players_seats_me_at_the_table_that_has_waited_longest(client):
    oldest = open_table()
    open_table()
    assert find(client) == oldest
    assert oldest.seats.count() == 2


def test_find_players_opens_a_public_quick_table_when_none_will_take_me(client):
    others = tables_that_take_nobody()
    match = find(client)
    assert match not in others
    assert (match.visibility, match.status, match.options.preset) == ("public", "waiting", "quick")
    assert match.seats.get().player == match.creator


def test_pressing_find_players_twice_keeps_one_seat(client):
    full_with_me = open_table(size=2)
    open_table()
    assert find(client) == find(client) == full_with_me


def test_find_players_moves_on_when_a_table_fills_under_its_hands(client, monkeypatch):
    first, second = open_table(), open_table()
    join = lobby.join

    def join_too_late(match, *arguments, **options):
        Match.objects.filter(pk=first.pk).update(size=1)
        join(match, *arguments, **options)

    monkeypatch.setattr(lobby, "join", join_too_late)
    assert find(client) == second


def test_a_banned_player_finds_nobody(client):
    ada = guest()
    ada.banned_until = timezone.now() + timedelta(days=1)
    ada.save()
    client.force_login(ada)
    assert client.post("/tables/find/").status_code == 403
    assert not Match.objects.exists()
