import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match, Player, Seat
from games.services.matches import lobby
from games.web.accounts import charts
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import account, ban, browser

pytestmark = pytest.mark.django_db


def codes_on(page):
    return list(dict.fromkeys(re.findall(r'href="/m/(\w{16})/"', page.text)))


def finished(player, visibility="public", hidden=False, **result):
    match = Match.objects.create(status="ended", ended_at="2020-01-01T12:00Z", visibility=visibility, hidden=hidden)
    Seat.objects.create(
        match=match, number=0, player=player, name=player.name, **{"place": 1, "closest_race": {}, **result}
    )
    Seat.objects.create(match=match, number=1, name="Otter", bot_level="steady", place=2)
    return match


def rated(name, mu, matches=10):
    player = Player.objects.create(username=name, name=name, on_leaderboard=True)
    player.ratings.create(game="piles", mu=mu, matches=matches)
    return player


@pytest.mark.parametrize("person", [guest, account])
def test_my_matches_are_linked_by_their_codes_newest_first(person):
    ada, bo = person("Ada"), guest("Bo")
    mine = [ended_match(bo, ada, visibility="private"), running_match(ada, bo), waiting_match(ada, size=2)]
    lobby.step_back(mine[-1], ada)
    ended_match(bo, bots=1)
    page = browser(ada).get("/me/")
    assert [match for match, _, _ in page.context["rows"]] == mine[::-1]
    assert set(codes_on(page)) == {match.code for match in mine}
    assert re.findall(r'/m/(\w+)/replay/"', page.text) == [mine[0].code]


def test_my_figures_are_mine_and_not_those_of_a_bot_or_of_whoever_shared_my_device():
    ada = account()
    finished(ada, races_won=5, mistakes=1, best_ms=400, typical_ms=700)
    shared = finished(ada, place=2, races_won=2, mistakes=3, best_ms=350, typical_ms=600)
    Seat.objects.create(
        match=shared, number=2, player=ada, name="Bo", place=1, races_won=9, best_ms=200, typical_ms=300
    )
    finished(ada, place=2, left=True, races_won=7, best_ms=150, typical_ms=250)
    page = browser(ada).get("/me/")
    assert page.context["figures"]._asdict() == {"matches": 3, "wins": 1, "races_won": 7, "mistakes": 4, "best_ms": 350}
    assert [point.value for point in page.context["chart"]["points"]] == [700, 600]


def test_a_profile_lists_public_matches_only():
    ada = account(on_leaderboard=True)
    public, link, private = (finished(ada, visibility) for visibility in ("public", "link", "private"))
    hidden = finished(ada, hidden=True)
    where_she_is_now = running_match(ada, bots=1, visibility="public")
    page = browser().get(f"/players/{ada.pk}/")
    assert codes_on(page) == [public.code]
    assert not any(match.code in page.text for match in (link, private, hidden, where_she_is_now))
    assert page.context["figures"].matches == 2
    assert hidden.code not in browser(ada).get("/me/").text


def test_a_profile_does_not_show_the_username():
    ada = Player.objects.create_user("secret-handle", name="Ada", on_leaderboard=True)
    ada.ratings.create(game="piles", matches=1)
    for path in (f"/players/{ada.pk}/", "/leaderboard/"):
        page = browser().get(path).text
        assert "Ada" in page
        assert "secret-handle" not in page


def test_guests_the_banned_and_those_who_stay_off_are_not_shown():
    shy, banned = rated("Shy", 30), rated("Banned", 30)
    browser(shy).post("/accounts/", {"name": "Shy", "initial-on_leaderboard": "True"})
    ban(banned)
    for pk in (guest().pk, shy.pk, banned.pk, 10**30):
        assert browser().get(f"/players/{pk}/").status_code == 404
    assert browser().get("/leaderboard/").context["rows"] == []
    assert "Rating 1200" in browser(shy).get("/me/").text


def test_the_leaderboard_is_in_order_and_marks_provisional_ratings():
    account("Unrated", on_leaderboard=True)
    bo, ada, cy = rated("Bo", 26), rated("Ada", 30, matches=9), rated("Cy", 26)
    page = browser(cy).get("/leaderboard/")
    assert [(place, rating.player) for place, rating in page.context["rows"]] == [(1, ada), (2, bo), (3, cy)]
    assert ["Provisional" in row for row in page.text.split("<tbody>")[1].split("</tr>")[:3]] == [True, False, False]
    assert "You are number 3" in page.text


@pytest.mark.parametrize(("path", "a_page"), [("/me/", 20), ("/players/{}/", 20), ("/leaderboard/", 50)])
def test_a_list_is_paged_and_makes_a_fixed_number_of_queries(path, a_page):
    ada = rated("Ada", 25)
    client, path = browser(ada), path.format(ada.pk)

    def rows_and_queries(query=""):
        with CaptureQueriesContext(connection) as queries:
            return len(client.get(path + query).context["rows"]), len(queries)

    finished(ada)
    _, few = rows_and_queries()
    for number in range(a_page + 2):
        finished(ada, typical_ms=500 + number)
        rated(f"p{number}", 20)
    assert rows_and_queries() == rows_and_queries("?page=nonsense") == (a_page, few)
    assert rows_and_queries("?page=2") == rows_and_queries("?page=999") == (3, few)


@pytest.mark.parametrize("times_ms", [[500, 500], [101, 102], [380, 2900, 640], [100, 2**31 - 1]])
def test_the_chart_holds_all_its_points_between_a_few_levels(times_ms):
    chart = charts.chart(times_ms)
    assert 2 <= len(chart["levels"]) <= 5
    assert all(0 <= float(point.y.rstrip("%")) <= 100 for point in chart["points"])
    assert (chart["points"][0].x, chart["points"][-1].x) == ("0.0%", "100.0%")
