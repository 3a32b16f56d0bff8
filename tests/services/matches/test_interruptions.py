from datetime import timedelta
from random import Random

import pytest
from django.db.models import F

from games.engine.bots import LEVELS
from games.engine.simulation import simulate
from games.live.sockets.housekeeping import Housekeeping
from games.models import Match
from games.services.common.refusals import Refused
from games.services.matches import interruptions, lobby
from games.services.people import history
from games.services.storage import leases, store
from tests.support.matches import guest, running_match, waiting_match

pytestmark = pytest.mark.django_db


def fresh(match):
    return Match.objects.room(pk=match.pk)


def paused_by(player, *others, ago):
    match = running_match(player, *others)
    interruptions.pause(match, player)
    leases.park("test", fresh(match))
    Match.objects.filter(pk=match.pk).update(paused_at=F("paused_at") - ago)
    return match


def test_anybody_at_the_table_may_resume_after_ten_seconds():
    ada, bo = guest(), guest("Bo")
    with pytest.raises(Refused, match="Give them a moment"):
        interruptions.resume(paused_by(ada, bo, ago=timedelta()), bo)
    match = paused_by(ada, bo, ago=timedelta(seconds=10))
    interruptions.resume(match, bo)
    assert (fresh(match).status, fresh(match).paused_by) == ("playing", None)


def test_a_watcher_can_neither_pause_nor_resume():
    match = running_match(guest(), bots=1)
    for action in (interruptions.pause, interruptions.resume):
        with pytest.raises(Refused, match="Only the players"):
            action(match, guest())


def test_a_match_is_abandoned_after_seven_days():
    old, recent = (paused_by(guest(), guest(), ago=timedelta(days=days)) for days in (7.1, 6.9))
    interruptions.abandon_forgotten_matches()
    assert [(fresh(m).status, fresh(m).stop_reason) for m in (old, recent)] == [
        ("playing", "abandoned"),
        ("paused", ""),
    ]


def test_a_forgotten_match_that_is_deleted_or_resumed_during_the_sweep_is_passed_over(monkeypatch):
    first, deleted, resumed, last = (paused_by(guest(), guest(), ago=timedelta(days=8)) for _ in range(4))

    def meanwhile(_match):
        Match.objects.filter(pk=deleted.pk).delete()
        Match.objects.filter(pk=resumed.pk).update(status="playing", paused_at=None)

    monkeypatch.setattr("games.services.common.notify.match_changed", meanwhile)
    interruptions.abandon_forgotten_matches()
    assert [fresh(match).stop_reason for match in (first, resumed, last)] == ["abandoned", "", "abandoned"]


def test_a_wish_made_while_the_host_parks_is_left_for_the_next_host():
    match = running_match(ada := guest(), guest())
    interruptions.leave(match, ada)
    leases.park("test", match)
    assert leases.claim("next", *leases.sweep("next")) == [match.code]


def test_the_role_passes_to_the_longest_seated_connected_player_after_30_seconds_away():
    match = fresh(waiting_match(guest(), guest("Away"), cy := guest("Cy"), di := guest("Di")))
    seconds = [0]
    housekeeping = Housekeeping(lambda: seconds[0])
    for seconds[0] in (100, 129):
        assert housekeeping.chore(match, {di.pk, cy.pk}, []) is None
    seconds[0] = 130
    housekeeping.chore(match, {di.pk, cy.pk}, [])()
    assert fresh(match).creator == cy


def test_a_seat_has_three_pauses_and_a_repeat_costs_none():
    match = running_match(ada := guest(), bo := guest("Bo"))
    for _ in range(3):
        interruptions.pause(match, ada)
        interruptions.pause(match, ada)
        interruptions.resume(match, ada)
    with pytest.raises(Refused, match="used all your pauses"):
        interruptions.pause(match, ada)
    interruptions.pause(match, bo)


def test_one_player_of_a_shared_device_leaves_alone():
    match = waiting_match(ada := guest(), bots=1, size=3)
    lobby.join(match, ada, "Kit", shared=True)
    lobby.start(match, ada)
    interruptions.give_up(match, ada, match.seats.get(name="Kit").pk)
    match = fresh(match)
    assert ([seat.name for seat in match.seats_of(ada)], match.creator, match.stop_reason) == (["Ada"], ada, "")


def test_somebody_who_is_out_and_then_leaves_keeps_their_place_and_figures():
    match = waiting_match(*(people := [guest(name) for name in "ABC"]))
    lobby.start(match, people[0])
    events = simulate(match.options, [seat.entrant for seat in match.seats.all()], [LEVELS["steady"]] * 3, Random(2))
    out = next(event for event in events if event.type == "out")
    assert store.append_all("", [store.Append(match.pk, events[: out.seq])]) == [True]
    interruptions.give_up(match, people[out.seat])
    assert fresh(match).stop_reason == ""
    store.append_all("", [store.Append(match.pk, events[out.seq :])])
    seat = match.seats.get(number=out.seat)
    assert (seat.left, seat.place) == (False, 3)
    assert history.figures(history.own_seats(seat.player)).best_ms == seat.best_ms is not None
