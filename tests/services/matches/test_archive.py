"""Storing matches that were not played here."""

from random import Random

import pytest

from games.engine.verifier import verify
from games.models import Event, Match, Player, Seat
from games.services.matches import archive
from games.services.storage import results
from games.variants import PRESETS
from tests.support.logs import EXPECTED, kept_log
from tests.support.matches import guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", EXPECTED)
def test_an_import_loses_no_event_name_or_option(name):
    match = archive.add_imported(kept_log(name))
    assert archive.finished_log(Match.objects.get(pk=match.pk)) == kept_log(name)
    assert [seat.place for seat in match.seats.all()] == EXPECTED[name]["places"]


def test_an_import_touches_nobodys_rating_or_history_and_is_not_listed():
    ada = guest("Ada")
    before = list(Player.objects.values())
    match = archive.add_imported(kept_log("all-cards"))
    assert list(Player.objects.values()) == before
    assert not match.rated
    assert not Seat.objects.exclude(player=None).exists()
    assert [*archive.own_replays(ada), *archive.public_replays(ada)] == []


def test_an_import_that_fails_half_way_stores_nothing(monkeypatch):
    def fail(match, log):
        raise OSError("The disk is full.")

    monkeypatch.setattr(results, "record", fail)
    with pytest.raises(OSError, match="disk"):
        archive.add_imported(kept_log("draw"))
    assert (Match.objects.count(), Seat.objects.count(), Event.objects.count()) == (0, 0, 0)


def test_a_simulated_match_is_legal_listed_and_marked():
    match = archive.add_simulated(PRESETS["junior"], 3, Random(1))
    verify(archive.finished_log(match))
    assert list(archive.public_replays(guest())) == [match]
    assert (match.origin, match.rated, [seat.is_bot for seat in match.seats.all()]) == ("simulated", False, [True] * 3)
