import re

import pytest
from django.utils.html import strip_tags

from games.engine.awards import awards
from games.models import Match
from games.services.matches import lobby
from games.services.storage import store
from games.variants import PRESETS
from games.variants.one_pile.options import OnePileOptions
from games.web.matches.result import AWARDS
from tests.support.matches import ended_match, guest, running_match
from tests.support.runs import finish

pytestmark = pytest.mark.django_db


def test_there_is_no_result_before_the_end(client):
    assert client.get(f"/m/{running_match(guest(), bots=1).code}/result/").status_code == 409


def test_the_result_lists_the_seats_by_place_and_speaks_to_the_winner(client):
    match = ended_match(guest("Ada"), guest("Bo"), guest("Mei"), seed=2)
    winner = match.seats.get(place=1)
    response = client.get(f"/m/{match.code}/result/")
    assert [each.seat.place for each in response.context["standings"]] == [1, 2, 3]
    assert f"<bdi>{winner.name}</bdi> wins!" in response.text
    assert f"{winner.best_ms} ms" in response.text
    client.force_login(winner.player)
    assert "You win!" in client.get(f"/m/{match.code}/").text


def test_a_stopped_match_has_no_winner_and_no_podium(client):
    match = ended_match(guest(), bots=1)
    match.seats.update(place=None)
    Match.objects.update(end_reason="stopped", stop_reason="stopped")
    page = client.get(f"/m/{match.code}/").text
    assert "A moderator stopped the match." in page
    assert "podium" not in page


def test_the_podium_has_every_joint_winner(client):
    match = ended_match(guest(), bots=4)
    match.seats.update(place=1)
    match.seats.filter(number=4).update(place=5)
    assert len(client.get(f"/m/{match.code}/result/").context["podium"]) == 4


def test_a_stored_result_in_which_a_leavers_bot_took_the_cards_is_explained(client):
    match = ended_match(guest(), guest("Bo"))
    match.seats.filter(place=1).update(left=True, place=3)
    assert "it played for someone who left" in client.get(f"/m/{match.code}/result/").text


def result_of(client, match):
    client.force_login(match.owner)
    return client.get(f"/m/{match.code}/result/").text


@pytest.mark.parametrize("preset", ["quick", "one_pile"])
def test_everybody_has_an_award_with_a_picture_and_the_closest_race_leads_to_its_replay(client, preset):
    match = ended_match(guest("<b>Ada</b>"), guest("<i>Bo</i>"), bots=2, options=PRESETS[preset])
    page, seats = result_of(client, match), list(match.seats.all())
    assert set(re.findall(r'id="medal-(\w+)"', page)) == set(AWARDS)
    given = awards([seat.result for seat in seats], bots=[2, 3])
    assert all(f'"#medal-{award}"' in page and f">{AWARDS[award]}<" in page for award in given)
    assert "<b>Ada" not in page
    assert all(f"{seat.snap_ms} ms" in page for seat in seats) == (preset == "one_pile")

    call = store.read_log(match).events[int(re.search(r"/replay/\?at=(\d+)", page)[1]) - 1]
    assert (call.type, call.verdict) == ("called", "right")
    first, *_, last = (lane["press_ms"] for lane in match.photo_finish["lanes"])
    assert last - first == match.photo_finish["margin_ms"]
    assert f"<small>{first} ms" in page
    Match.objects.update(photo_finish=None)
    assert "Photo finish" not in result_of(client, match)


@pytest.mark.parametrize("preset", ["junior", "junior_pile"])
def test_junior_has_no_milliseconds_and_no_figures(client, preset):
    match = ended_match(guest(), bots=1, options=PRESETS[preset])
    page = result_of(client, match)
    assert "Photo finish" in page
    assert "<dl" not in page
    assert not re.search(r"\bms\b|\d{3}", strip_tags(page))
    assert bool(re.search(r"<details.*\d\.\d\d s", page, re.DOTALL)) == (preset == "junior_pile")


def test_a_lone_player_is_told_how_they_did_and_has_won_nothing_anywhere(client):
    match = ended_match(guest(), options=PRESETS["one_pile"], visibility="public")
    seat = match.seats.get()
    assert f"<bdi>Ada</bdi> found {seat.result.pairs_found} of 20 pairs!" in client.get(f"/m/{match.code}/result/").text
    page = result_of(client, match)
    assert f"You found {seat.result.pairs_found} of 20 pairs!" in page
    assert f"{seat.snap_ms} ms" in page
    profile = client.get("/me/").text
    assert "Played alone" in profile
    assert f"{seat.result.stars} stars" in profile
    for each in (page, profile, client.get("/replays/?game=one_pile&size=1").text):
        assert match.code in each
        assert not re.search(r'"#icon-crown|"#medal-winner|\b1 win|Won!', each)


def test_a_match_that_is_stopped_early_counts_only_the_pairs_that_came(client):
    match = finish(lobby.play_now(guest(), options=OnePileOptions(pairs=25), size=1), miss={0, 2, 4}, stop_after=6)
    assert "3<small>/6</small>" in client.get(f"/m/{match.code}/result/").text


@pytest.mark.parametrize(("pairs", "award"), [(6, "every_pair"), (0, "")])
def test_every_pair_means_every_pair_that_came(client, pairs, award):
    match = finish(lobby.play_now(guest(), options=OnePileOptions(pairs=25), size=1), stop_after=pairs)
    response = client.get(f"/m/{match.code}/result/")
    assert [each.award for each in response.context["standings"]] == [award]
    assert "/25" not in response.text
