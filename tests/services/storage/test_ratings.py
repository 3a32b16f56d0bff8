import pytest
from openskill.models import PlackettLuce

from games.engine.events import Left
from games.engine.log import Log
from games.models import Match, Player
from games.services.matches import lobby
from games.services.storage import ratings, store
from games.variants import PRESETS
from games.variants.piles.options import PilesOptions
from tests.support.matches import ended_match, guest, waiting_match
from tests.support.people import account

pytestmark = pytest.mark.django_db

CLASSIC = PilesOptions()


def standing(*players):
    return [(player.rating, player.rated_matches) for player in (Player.objects.get(pk=each.pk) for each in players)]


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
        assert (seat.player.rating_mu, seat.player.rating_sigma) == pytest.approx((rating.mu, rating.sigma))
        assert (seat.player.rated_matches, seat.rating_change) == (1, seat.player.rating - 1000)


def test_beating_a_stronger_player_gains_more(ada, bo):
    cy, strong = account("Cy"), account("Di", rating_mu=35)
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


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        (PilesOptions(pace_ms=500), True),
        (PilesOptions(pace_ms=5000, tie_ms=0, flip_timeout_ms=0), True),
        (PilesOptions(pace_ms=499), False),
        (PilesOptions(ranks=12), False),
        (PilesOptions(even=True), False),
        (PRESETS["quick"], False),
        (PRESETS["junior"], False),
    ],
)
def test_only_classic_at_a_fair_pace_counts(ada, bo, options, counts):
    assert rate(waiting_match(ada, bo, options=options), [1, 2]) == counts
    assert (standing(ada) != [(1000, 0)]) == counts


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
