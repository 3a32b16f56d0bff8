from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from games.engine.deck import PICTURES
from games.engine.events import Left
from games.engine.log import Log
from games.models import Match
from games.services.classes import roll
from games.services.matches import description, lobby
from games.services.storage import ratings, store
from games.variants import PRESETS
from games.variants.piles.options import PilesOptions
from tests.support.matches import ended_match, guest, waiting_match
from tests.support.people import account, browser, sign_up

pytestmark = pytest.mark.django_db

CLASSIC = PilesOptions()


def standing(*players, game="piles"):
    return [(rating.points, rating.matches) for rating in (ratings.of(each, game) for each in players)]


def rate(match, places, left=()):
    """Rate a table as if it had ended with these places."""
    for seat, place in zip(match.seats.all(), places, strict=True):
        match.seats.filter(pk=seat.pk).update(place=place)
    ratings.rate(match, Log(match.options, [], [Left(seq=1, at_ms=0, seat=seat) for seat in left]))
    return Match.objects.get(pk=match.pk).rated


@pytest.fixture
def ada():
    return account("Ada")


@pytest.fixture
def bo():
    return account("Bo")


def test_the_end_of_a_classic_match_rates_it_as_openskill_does_and_only_once(ada, bo):
    match = ended_match(ada, bo, account("Cy"), options=CLASSIC)
    ratings.rate(match, store.read_log(match))
    seats = list(match.seats.select_related("player"))
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in seats], ranks=[seat.place for seat in seats])
    assert match.rated
    for seat, [rating] in zip(seats, expected, strict=True):
        own = seat.player.ratings.get()
        assert (own.mu, own.sigma) == pytest.approx((rating.mu, rating.sigma))
        assert (own.matches, seat.rating_change, seat.rating_after) == (1, own.points - 1000, own.points)


def test_beating_a_stronger_player_gains_more(ada, bo):
    cy, strong = account("Cy"), account("Di")
    strong.ratings.create(game="piles", mu=35)
    rate(waiting_match(ada, bo, options=CLASSIC), [1, 2])
    rate(waiting_match(cy, strong, options=CLASSIC), [1, 2])
    assert standing(cy) > standing(ada) > [(1000, 1)] > standing(bo)


def test_leaving_counts_as_last_however_well_the_bot_did(ada, bo):
    cy = account("Cy")
    rate(waiting_match(ada, bo, cy, options=CLASSIC), [2, 3, 1], left=[0, 1])
    assert standing(ada) == standing(bo) < [(1000, 1)] < standing(cy)


def test_a_guest_at_the_table_is_not_rated_and_spoils_it_for_nobody(ada, bo):
    koala = guest()
    assert rate(waiting_match(koala, ada, bo, options=CLASSIC), [1, 2, 3])
    assert standing(koala, ada, bo) == [(1000, 0), (1105, 1), (895, 1)]


def said(match):
    room = description.room(Match.objects.room(pk=match.pk), [])
    assert room["rated"] == (room["unrated"] is None)
    return room["unrated"]


@pytest.mark.parametrize(
    ("options", "why_not"),
    [
        (PilesOptions(pace_ms=500), None),
        (PilesOptions(pace_ms=5000, tie_ms=0, flip_timeout_ms=0), None),
        (PRESETS["quick"], None),
        (PRESETS["one_pile"], None),
        (PRESETS["grab"], None),
        (PRESETS["grab_wild"], "house_rules"),
        (PRESETS["junior_grab"], "junior"),
        (PilesOptions(pace_ms=499), "fast"),
        (PilesOptions(ranks=12), "house_rules"),
        (PilesOptions(even=True), "house_rules"),
        (replace(PRESETS["quick"], dear_mistakes=False), "house_rules"),
        (replace(PRESETS["quick"], time_limit_s=60), "house_rules"),
        (replace(PRESETS["one_pile"], pairs=6), "house_rules"),
        (replace(PRESETS["one_pile"], deck=PICTURES), "house_rules"),
        (PRESETS["one_pile"].drawn(Random(1)), "known_cards"),
        (PRESETS["junior"], "junior"),
        (PRESETS["junior_pile"], "junior"),
    ],
)
def test_only_an_unchanged_preset_at_a_fair_pace_counts_and_the_room_says_so(ada, bo, options, why_not):
    match = waiting_match(ada, bo, options=options)
    assert said(match) == why_not
    assert rate(match, [1, 2]) == (why_not is None)
    assert [rating.game for rating in ada.ratings.all()] == ([] if why_not else [options.game.name])


def test_each_game_has_its_own_rating_leaderboard_and_chart(ada, bo):
    for player in (ada, bo):
        browser(player).post("/accounts/leaderboard/")
    rate(waiting_match(ada, bo, options=PRESETS["quick"]), [1, 2])
    played = [ended_match(ada, bo, options=PRESETS["one_pile"], seed=seed) for seed in range(3)]
    assert standing(ada, bo) == [(1105, 1), (895, 1)]
    boards = [browser().get(f"/leaderboard/{query}").context["rows"] for query in ("", "?game=one_pile", "?game=x")]
    assert [[rating.matches for _, rating in rows] for rows in boards] == [[1, 1], [3, 3], [1, 1]]
    points = [1000]
    for match in played:
        points.append(points[-1] + match.seats.get(player=ada).rating_change)
    played[1].delete()
    charts = [each["chart"]["points"] for each in browser().get(f"/players/{ada.pk}/").context["ratings"]]
    assert [[point.value for point in chart] for chart in charts] == [[1000, 1105], [*points[:2], points[3]]]


def test_the_room_follows_who_is_seated(ada):
    match = waiting_match(ada, koala := guest("Koala"), size=4, options=CLASSIC)
    assert said(match) == "guests"
    sign_up(browser(koala), "koala", name="Koala")
    assert said(match) is None
    assert Match.objects.get().revision > match.revision
    lobby.join(match, ada, "Kit", shared=True)
    assert said(match) == "shared_device"
    lobby.set_handicap(match, ada, 0, 100)
    assert said(match) == "head_start"
    lobby.add_bot(match, ada, "steady")
    assert said(match) == "bots"
    assert '<span class="badge" data-unrated="bots">' in browser().get(match.get_absolute_url()).text


def test_a_table_of_a_class_is_not_rated(ada, bo):
    match = waiting_match(ada, bo, options=PRESETS["quick"])
    match.classroom = roll.open_class(account("Teacher"), "quick", PRESETS["quick"], 1, "typed")
    match.save()
    assert (said(match), rate(match, [1, 2])) == ("class", False)


@pytest.mark.parametrize(
    ("query", "why_not"),
    [
        ("", None),
        ("game=one_pile&ranks=6", None),
        ("preset=quick&dear_mistakes=off", "house_rules"),
        ("preset=one_pile&seats=1", "alone"),
        ("bots=1", "bots"),
        ("bots=many", "bad_form"),
    ],
)
def test_new_table_is_told_what_its_fields_come_to(ada, query, why_not):
    assert browser(ada).get(f"/m/new/rated/?{query}").json() == {"rated": not why_not, "unrated": why_not}
    assert browser().get(f"/m/new/rated/?{query}").json()["unrated"] == (why_not or "guests")


def test_one_account_among_guests_is_not_rated(ada):
    assert not rate(waiting_match(ada, guest(), options=CLASSIC), [1, 2])


def test_a_match_with_a_bot_is_not_rated(ada, bo):
    assert not rate(waiting_match(ada, bo, bots=1, options=CLASSIC), [1, 2, 3])


def test_a_match_with_a_handicap_is_not_rated(ada, bo):
    match = waiting_match(ada, bo, options=CLASSIC)
    lobby.set_handicap(match, ada, 0, 100)
    assert not rate(match, [1, 2])


def test_a_match_with_a_shared_device_is_not_rated(ada, bo):
    match = waiting_match(ada, bo, size=3, options=CLASSIC)
    lobby.join(match, bo, "Little Bo", shared=True)
    assert not rate(match, [1, 2, 3])


def test_a_stopped_match_is_not_rated(ada, bo):
    assert not rate(waiting_match(ada, bo, options=CLASSIC), [None, None])


@pytest.mark.parametrize("origin", [Match.Origin.IMPORTED, Match.Origin.SIMULATED])
def test_a_match_that_was_not_played_here_is_not_rated(ada, bo, origin):
    match = waiting_match(ada, bo, options=CLASSIC)
    match.origin = origin
    assert not rate(match, [1, 2])
