from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.engine.events import Left
from games.engine.hands.events import Flipped
from games.engine.log import Log
from games.engine.options import Entrant
from games.engine.results import anybody_played
from games.models import Match, Report
from games.services.common.refusals import Refused
from games.services.matches import archive, capacity, finding, interruptions, lobby
from games.services.people import history
from games.services.storage import store
from games.variants.piles.options import PilesOptions
from tests.support.matches import ended_match, guest, waiting_match

pytestmark = pytest.mark.django_db


def bots_only(owner):
    match = waiting_match(owner, bots=2, visibility="public")
    lobby.step_back(match, owner)
    return match


def test_a_full_site_refuses_a_start_and_the_room_stays_as_it_was(settings):
    settings.SNAP_CAPACITY = 1
    first, second = bots_only(ada := guest()), bots_only(ada)
    lobby.start(first, ada)
    with pytest.raises(Refused, match="Every table is in use"):
        lobby.start(second, ada)
    lobby.start(first, ada)
    assert [seat.number for seat in second.seats.all()] == [1, 2]


def test_one_person_cannot_fill_the_site_by_starting_or_by_resuming(monkeypatch):
    monkeypatch.setattr(capacity, "MAX_IN_PLAY_A_PLAYER", 1)
    first, second = bots_only(ada := guest()), bots_only(ada)
    lobby.start(first, ada)
    with pytest.raises(Refused, match="One person can have 1 matches"):
        lobby.start(second, ada)
    Match.objects.filter(pk=first.pk).update(status="paused")
    lobby.start(second, ada)
    with pytest.raises(Refused, match="One person"):
        interruptions.resume(first, ada)
    lobby.play_now(guest())


def test_a_match_without_people_is_never_listed_and_is_pruned_after_a_day():
    played = ended_match(ada := guest(), bots=1, visibility="public")
    imported = archive.add_imported(Log(played.options, [Entrant("A", True)] * 2, store.read_log(played).events))
    _, reported, recent = unplayed = [bots_only(ada) for _ in range(3)]
    for match in unplayed:
        lobby.start(match, ada)
    assert not finding.public_matches().exists()
    Match.objects.update(status="ended", ended_at=timezone.now() - timedelta(hours=25))
    Match.objects.filter(pk=recent.pk).update(ended_at=timezone.now())
    for listed in archive.public_replays(ada), archive.own_replays(ada), history.shown_matches(ada, to_self=True):
        assert list(listed) == [played]
    Report.objects.create(match=reported)
    call_command("prune", stdout=StringIO())
    assert set(Match.objects.all()) == {played, imported, reported, recent}


def test_sitting_down_and_leaving_at_once_is_not_playing():
    players = [Entrant("Ada"), Entrant("Otter", bot=True)]
    flip, left = Flipped(seq=2, at_ms=0, seat=0, card="2C", auto=False), Left(seq=3, at_ms=0, seat=0)
    played = [anybody_played(Log(PilesOptions(), players, events)) for events in ([], [flip, left], [left, flip])]
    assert played == [True, True, False]
    match = waiting_match(ada := guest(), bots=1)
    lobby.start(match, ada)
    interruptions.leave(match, ada)
    interruptions.stop(match)
    store.end_if_stopped("", match.code)
    assert Match.objects.get().unplayed
