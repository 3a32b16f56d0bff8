from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match, Seat
from games.services.matches import interruptions, lobby
from games.services.matches.meeting import keep_looking, look, play_bots
from tests.support.matches import guest, waiting_match

pytestmark = pytest.mark.django_db


def fall_asleep(player):
    then = timezone.now() - timedelta(seconds=20)
    Seat.objects.filter(player=player).update(looked_at=then)
    Match.objects.filter(seats__player=player).update(seen_at=then)


def playing(match):
    assert Match.objects.get(pk=match.pk).status == "playing"
    return [seat.name for seat in match.seats.all()]


def test_two_finders_meet_and_their_match_starts_by_itself():
    match = look(ada := guest())
    assert look(ada) == keep_looking(match, ada) == match
    assert Match.objects.get().status == "waiting"
    assert look(bo := guest("Bo")) == keep_looking(match, ada) == keep_looking(match, bo) == match
    assert playing(match) == ["Ada", "Bo"]


def test_a_finder_who_wakes_up_joins_one_who_came_meanwhile():
    first = look(ada := guest())
    fall_asleep(ada)
    second = look(bo := guest("Bo"))
    assert keep_looking(second, bo) == second != first
    assert keep_looking(first, ada) == keep_looking(first, ada) == keep_looking(second, bo) == second
    assert (playing(second), first.seats.count()) == (["Bo", "Ada"], 0)


def test_a_sleeper_is_not_dealt_in_and_looks_on():
    match = look(ada := guest())
    look(bo := guest("Bo"))
    fall_asleep(ada)
    keep_looking(match, bo)
    assert Match.objects.get().status == "waiting"
    look(guest("Cy"))
    assert playing(keep_looking(match, bo)) == ["Bo", "Cy"]
    assert keep_looking(match, ada) != match


def test_finders_do_not_wait_together_for_an_idle_creator():
    idle = waiting_match(guest("Idle"), size=4, visibility="public")
    assert look(ada := guest()) == keep_looking(idle, ada) == idle
    match = look(bo := guest("Bo"))
    assert keep_looking(idle, ada) == keep_looking(match, bo) == match
    assert playing(match) == ["Bo", "Ada"]


@pytest.mark.parametrize("at_anothers_table", [False, True])
def test_bots_are_one_tap_away_and_a_second_tap_adds_none(at_anothers_table):
    if at_anothers_table:
        waiting_match(guest("Idle"), size=4, visibility="public")
    match = look(ada := guest())
    [against_bots] = {play_bots(match, ada, "steady") for _ in range(2)}
    assert sorted(playing(against_bots)) == ["Ada", "Heron", "Otter"]
    assert ada.seats.count() == 1


def test_somebody_who_has_left_or_was_removed_is_not_brought_back():
    match = look(ada := guest())
    look(bo := guest("Bo"))
    lobby.remove(match, ada, 1)
    own = look(bo)
    assert (keep_looking(match, ada), keep_looking(own, bo)) == (match, own)
    interruptions.give_up(own, bo)
    keep_looking(own, bo)
    assert not bo.seats.exists()
