"""Giving up, the owner's powers and the bounds of a log, with real hosts on the virtual clock."""

import msgspec
import pytest
from django.test import Client

from games.engine import log as logs
from games.engine.cards import MAX_PLAYERS
from games.engine.events import Paused, Resumed
from games.engine.hands.events import Called, Flipped
from games.engine.hands.options import FLIP_LIMIT
from games.engine.state import RESUME_LIMIT
from games.live.hosting import host
from games.models import Match, Player
from games.services.common.refusals import Refused
from games.services.matches import archive, interruptions, lobby, rematches
from games.services.storage import store
from games.variants.piles.events import Paid, Recycled
from tests.support.logs import accept
from tests.support.matches import guest, waiting_match
from tests.support.virtual import Device, seated, started, stored


def fresh(match):
    return Match.objects.room(pk=match.pk)


def page_for(person, path):
    client = Client()
    client.force_login(person)
    return client.get(path).text


def outcome_on(device):
    device.wait_for("ended")
    return device.of_type("frame")[-1]["outcome"]


def test_giving_up_ends_a_match_of_two_with_one_result_everywhere(world, here):
    match, ada, bo = started(here, here)
    Player.objects.update(is_guest=False)
    Match.objects.update(visibility="public")
    bo.call(bo.wait_for("flipped", count=2)["seq"], 400)
    bo.wait_for("won")
    for _ in range(2):
        interruptions.give_up(match, ada.person)
    assert outcome_on(ada) == outcome_on(bo) == {"ending": "gave_up", "winners": [1]}
    log = accept(logs.dump(stored(match)))
    assert [event.type for event in log.events[-2:]] == ["left", "ended"]
    assert [(seat.place, seat.wins, seat.rating_change > 0) for seat in match.seats.all()] == [
        (2, 0, False),
        (1, 1, True),
    ]
    assert list(archive.public_replays(bo.person)) == [match]
    for person, headline in [(ada.person, "Player 1</bdi> wins!"), (bo.person, "You win!")]:
        page = page_for(person, f"/m/{match.code}/result/")
        assert headline in page
        assert "A player gave up." in page
    imported = archive.add_imported(log)
    assert (imported.ending, [seat.place for seat in imported.seats.all()]) == ("gave_up", [2, 1])
    assert [seat.wins for seat in rematches.next_match(match, ada.person).seats.all()] == [0, 1]


@pytest.mark.parametrize("hosted", [True, False])
def test_giving_up_before_the_deal_is_a_loss_with_or_without_a_host(world, here, hosted):
    match, ada, bo = seated(here, here)
    lobby.start(match, ada.person)
    interruptions.give_up(match, bo.person)
    if hosted:
        ada.wait_for("ended")
    else:
        Match.objects.update(host_token="broken")
        assert store.end_if_stopped("broken", match.code)
    assert [event.type for event in accept(logs.dump(stored(match))).events] == ["dealt", "left", "ended"]
    assert [seat.place for seat in match.seats.all()] == [1, 2]


def test_play_goes_on_while_somebody_has_an_opponent(world, here):
    match, ada, bo, cy = started(here, here, here, away_ms=(0, 0, 0))
    interruptions.give_up(match, ada.person)
    cy.wait_for("left")
    assert fresh(match).stop_reason == ""
    interruptions.give_up(match, bo.person)
    assert outcome_on(cy) == {"ending": "gave_up", "winners": [2]}


def test_the_owner_ends_a_match_unrated_and_nobody_else_can(world, here):
    match, ada, bo = started(here, here)
    Player.objects.update(is_guest=False)
    with pytest.raises(Refused, match="who opened"):
        interruptions.end(match, bo.person)
    interruptions.end(match, ada.person)
    assert outcome_on(bo) == {"ending": "owner", "winners": []}
    interruptions.end(match, ada.person)
    assert not fresh(match).rated
    assert "moderator" not in page_for(bo.person, f"/m/{match.code}/result/") + page_for(bo.person, "/me/")


def test_players_are_told_that_a_moderator_stopped_or_hid_their_match(world, here):
    match, ada, _ = started(here, here)
    interruptions.stop(match)
    assert outcome_on(ada)["ending"] == "moderator"
    assert "Stopped by a moderator" in page_for(ada.person, "/me/")
    Match.objects.update(hidden=True)
    assert "A moderator has hidden this match." in page_for(ada.person, f"/m/{match.code}/")
    assert "moderator" not in page_for(guest(), f"/m/{match.code}/")
    history = page_for(ada.person, "/me/")
    assert "Hidden by a moderator" in history
    assert "Player 1" not in history


def test_a_teachers_pause_holds_while_they_are_there_and_their_controls_come_back(world, here, monkeypatch):
    monkeypatch.setattr(interruptions, "RESUME_WAIT", interruptions.timedelta())
    match = waiting_match(teacher := guest("Teacher"), bo := guest("Bo"), bots=1, visibility="private")
    lobby.step_back(match, teacher)
    screen, pupil = Device(here, match, teacher), Device(here, match, bo)
    lobby.start(match, teacher)
    pupil.wait_for("dealt")
    interruptions.pause(match, bo)
    interruptions.pause(match, teacher)
    world.until(lambda: (pupil.room["pause"] or {}).get("held"))
    with pytest.raises(Refused, match="can end this pause"):
        interruptions.resume(match, bo)
    screen.hang_up()
    world.until(lambda: pupil.room["you"]["creator"], within_ms=40_000)
    interruptions.resume(match, bo)
    assert fresh(match).is_open_to(teacher)
    back = Device(here, match, teacher)
    world.until(lambda: back.room.get("you", {}).get("creator") and not pupil.room["you"]["creator"], within_ms=3000)


def test_a_match_that_keeps_stopping_and_starting_ends_at_the_limit(world, here, monkeypatch):
    monkeypatch.setattr(host, "RESUME_LIMIT", 2)
    match, ada = started(here, bots=1)
    for times in (1, 2):
        ada.hang_up()
        world.until(lambda: fresh(match).status == "paused")
        ada = Device(here, match, ada.person)
        ada.wait_for("resumed")
        assert [event.type for event in stored(match).events].count("resumed") == times
    assert outcome_on(ada) == {"ending": "stopped", "winners": []}
    accept(logs.dump(stored(match)))


def test_the_longest_possible_match_fits_the_limits_of_a_log():
    """Everybody calls wrongly on every flip, with the longest numbers, and pays. No pile holds more than the deck."""
    when, most = {"seq": logs.MAX_EVENTS, "at_ms": 10**9 - 1}, 2**31 - 1
    times = {
        "claimed_ms": most,
        "observed_ms": 10**9 - 1,
        "credited_ms": most,
        "allowance_ms": 500,
        "handicap_ms": 2000,
    }
    calls = FLIP_LIMIT * MAX_PLAYERS
    counts = {
        Called(**when, seat=11, word="snap", flip=logs.MAX_EVENTS, verdict="wrong", **times): calls,
        Paid(**when, seat=11, to=10, card="TH"): calls,
        Flipped(**when, seat=11, card="TH", auto=False): FLIP_LIMIT,
        # Also stands for the `won` that a flip may bring. The bigger a pile, the more flips it took to make.
        Recycled(**when, seat=11, pile=("TH",) * 4): 2 * FLIP_LIMIT,
        Paused(**when): RESUME_LIMIT + 1,
        Resumed(**when): RESUME_LIMIT,
    }
    lines = {msgspec.json.encode(event) + b",\n": count for event, count in counts.items()}
    assert sum(lines.values()) + 100 < logs.MAX_EVENTS
    assert sum(len(line) * count for line, count in lines.items()) + 10_000 < logs.MAX_BYTES
    assert sum(line.count(b",") * count for line, count in lines.items()) + 1000 < logs.MAX_VALUES
