from datetime import timedelta

import pytest
from django.db.models import F
from msgspec.structs import replace

from games.models import Match, Player
from games.services.classes import roll
from games.services.common import site
from games.services.matches import interruptions, lobby, rematches
from games.services.people import players, rivals
from games.variants import PRESETS
from tests.support.matches import ended_match, guest, waiting_match
from tests.support.people import account, ban, browser

pytestmark = pytest.mark.django_db

SHORT = replace(PRESETS["one_pile"], pairs=5)
JSON = {"Accept": "application/json"}


def played(*people, places=(1, 2), options=SHORT, **fields):
    match = ended_match(*people, options=options, **fields)
    for number, place in enumerate(places):
        match.seats.filter(number=number).update(place=place)
    for player in people:
        player.refresh_from_db()
    return match


def records(player):
    return [(rival.seat.name, *rival.record) for rival in rivals.described(player, rivals.tallies(player))]


def post(player, rival, action="play", **fields):
    answer = browser(player).post(f"/rivals/{rival.pk}/{action}/", fields, headers=JSON).json()
    return answer.get("error") or answer["url"]


def kept_for(player, query=""):
    return browser(player).get(f"/rivals/kept/{query}").json()["url"]


@pytest.fixture
def pair():
    played(ada := guest(), bo := guest("Bo"))
    return ada, bo


def test_a_record_counts_who_came_ahead_and_only_its_owner_sees_it():
    ada, bo, cy = account(), account("Bo", on_leaderboard=True), guest("Cy")
    match = played(ada, bo)
    played(bo, ada, places=(1, 1))
    played(cy, ada, bo, places=(1, 2, 3), bots=1)
    assert records(ada) == [("Bo", 2, 0, 1), ("Cy", 0, 1, 0)]
    for path in ("/", "/me/", f"/players/{bo.pk}/", f"/m/{match}/"):
        assert "You lead <b>2–0</b>, 1 draw" in browser(ada).get(path).text
        assert "2–0" not in browser(cy).get(path).text
    assert 'class="record"' not in browser(cy).get(f"/m/{match}/").text
    assert browser(ada).get("/accounts/data.json").json()["rivals"][0]["wins"] == 2


def test_a_rival_goes_by_the_name_that_they_gave_at_the_table():
    played(ada := account("Ada Lovelace"), bo := guest("Bo"), name="Mum")
    post(ada, bo)
    assert browser(bo).get("/rivals/kept/").json()["name"] == "Mum"
    assert [seat.name for seat in Match.objects.last().seats.all()] == ["Mum", "Bo"]


@pytest.mark.parametrize("why", ["class", "shared", "hidden", "stopped", "banned", "deleted", "no strangers"])
def test_these_make_no_rivals(why):
    match = played(ada := guest(), bo := guest("Bo"), visibility="public")
    assert records(ada) == [("Bo", 1, 0, 0)]
    {
        "class": lambda: Match.objects.update(classroom=roll.open_class(guest(), "one_pile", SHORT, 1, "typed")),
        "shared": lambda: match.seats.filter(player=bo).update(shared=True),
        "hidden": lambda: Match.objects.update(hidden=True),
        "stopped": lambda: match.seats.update(place=None),
        "banned": lambda: ban(bo),
        "deleted": lambda: players.delete(bo),
        "no strangers": lambda: site.change(strangers=False),
    }[why]()
    assert (records(ada), post(ada, bo)) == ([], "no_rival")


def test_a_stranger_cannot_be_told_from_nobody(pair):
    assert {post(pair[0], other) for other in (guest("Cy"), pair[0], Player(pk=10**30))} == {"no_rival"}


def test_asking_keeps_one_seat_at_one_table_with_the_score_so_far(pair):
    ada, bo = pair
    assert kept_for(bo) is None
    url, table = post(ada, bo), Match.objects.last()
    assert (table.options, table.visibility) == (SHORT, "link")
    assert [(seat.player, seat.held, seat.wins) for seat in table.seats.all()] == [(ada, False, 1), (bo, True, 0)]
    assert (post(ada, bo), kept_for(bo), kept_for(ada), kept_for(bo, f"?beside={table}")) == (url, url, None, None)
    assert "has kept you a seat" in browser(bo).get("/").text
    assert (post(bo, ada), kept_for(bo), table.seats.filter(held=True).count()) == (url, None, 0)


def test_the_seat_of_a_rematch_is_offered_too_but_not_on_its_own_result(pair):
    ada, bo = pair
    url = rematches.next_match(first := Match.objects.get(), ada).get_absolute_url()
    assert (kept_for(bo), kept_for(bo, f"?beside={first}"), post(ada, bo)) == (url, None, url)


def test_two_who_wait_for_each_other_at_two_tables_are_led_to_one(pair):
    ada, bo = pair
    post(ada, bo)
    url = rematches.next_match(Match.objects.first(), bo).get_absolute_url()
    assert (kept_for(ada), kept_for(bo), post(ada, bo)) == (url, None, url)


def test_junior_starts_when_the_rival_comes():
    played(ada := guest(), bo := guest("Bo"), options=PRESETS["junior_pile"])
    post(ada, bo)
    assert Match.objects.last().status == "waiting"
    assert post(bo, ada) == post(bo, ada) == Match.objects.get(status="playing").get_absolute_url()


@pytest.mark.parametrize("why", ["left", "lapsed", "banned", "hidden"])
def test_an_offer_ends(pair, why):
    ada, bo = pair
    assert post(ada, bo) == kept_for(bo)
    {
        "left": lambda: interruptions.give_up(Match.objects.last(), ada),
        "lapsed": lambda: Match.objects.update(seen_at=F("seen_at") - timedelta(minutes=16)),
        "banned": lambda: ban(ada),
        "hidden": lambda: Match.objects.filter(status="waiting").update(hidden=True),
    }[why]()
    assert kept_for(bo) is None


def test_not_now_frees_the_seat_and_nagging_runs_out(pair):
    ada, bo = pair
    for _ in range(10):
        assert post(ada, bo) == kept_for(bo)
        post(bo, ada, "turn-down")
        assert (kept_for(bo), Match.objects.last().seats.count()) == (None, 1)
    assert post(ada, bo) == "slow_down"


def test_turning_down_for_good_holds_through_a_rematch_and_a_merge_until_it_is_undone(pair):
    ada, bo = pair
    post(bo, ada, "turn-down", for_good="on")
    rematches.next_match(Match.objects.get(), ada)
    assert (kept_for(bo), rivals.latest(bo, 3)) == (None, [])
    Match.objects.last().delete()
    players.merge(ada, ada := account())
    players.merge(bo, bo := account("Bo"))
    assert post(ada, bo) == "not_available"
    assert f"/rivals/{ada.pk}/allow/" in browser(bo).get("/me/").text
    post(bo, ada, "allow")
    assert post(ada, bo) == kept_for(bo)


def test_whoever_was_removed_from_a_rivals_table_cannot_ask_them(pair):
    ada, bo = pair
    lobby.remove(waiting_match(bo, ada), bo, 1)
    assert post(ada, bo) == "not_available"


def test_only_those_who_have_played_somebody_keep_asking_and_that_is_cheap(pair, django_assert_num_queries):
    ended_match(loner := guest("Cy"), bots=1, options=SHORT)
    asks = ["/rivals/kept/" in browser(player).get("/decks/").text for player in (None, loner, pair[0])]
    assert asks == [False, False, True]
    client = browser(pair[0])
    # The session, its player, and their kept seats.
    with django_assert_num_queries(3):
        assert not client.get("/rivals/kept/").cookies


def test_rivals_from_before_the_recent_matches_are_listed_once_and_newest_first(monkeypatch):
    monkeypatch.setattr(rivals, "RECENT_MATCHES", 2)
    ada, others = guest(), [guest(f"Rival {number}") for number in range(7)]
    for rival in [*others, others[0], others[0]]:
        played(ada, rival)
    assert [(each.seat.name, each.record.wins) for each in rivals.latest(ada, 2)] == [("Rival 0", 3), ("Rival 6", 1)]
    first, second = (browser(ada).get(f"/me/{query}").context for query in ("", "?rivals=2"))
    assert [each.seat.name[-1] for page in (first, second) for each in page["rivals"]] == list("0654321")
    assert (first["rivals_page"].has_next(), second["rivals_page"].has_next()) == (True, False)
