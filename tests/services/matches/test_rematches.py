from datetime import timedelta

import pytest
from django.db.models import F
from msgspec.structs import replace

from games.models import Match
from games.services.common.refusals import Refused
from games.services.matches import description, lobby
from games.services.matches.rematches import next_match, prospect
from games.services.people import history
from games.services.storage import store
from games.variants import PRESETS
from games.variants.piles.state import PilesState
from tests.support.matches import ended_match, guest, running_match
from tests.support.people import browser
from tests.support.runs import finish

pytestmark = pytest.mark.django_db

SHORT = replace(PRESETS["one_pile"], pairs=5)


def test_everybody_gets_the_same_rematch_with_the_same_seats_options_and_a_running_score():
    match = ended_match(ada := guest(), bo := guest("Bo"), bots=1, bot_level="quick", visibility="private")
    rematch = next_match(match, bo)
    assert [seat.held for seat in rematch.seats.all()] == [True, False, False]
    assert next_match(match, ada) == rematch
    assert (rematch.options, rematch.visibility, rematch.creator) == (match.options, "private", ada)
    assert [(s.name, s.bot_level, s.held, s.wins) for s in rematch.seats.all()] == [
        (s.name, s.bot_level, False, s.place == 1) for s in match.seats.all()
    ]


def test_a_player_who_never_comes_over_is_not_dealt_in():
    match = ended_match(ada := guest(), guest("Bo"), bots=1)
    rematch = next_match(match, ada)
    lobby.start(rematch, ada)
    assert [seat.name for seat in rematch.seats.all()] == ["Ada", "Otter"]


def test_a_watcher_gets_a_seat_once_the_players_have_asked():
    match, watcher = ended_match(ada := guest(), guest("Bo")), guest("Cy")
    with pytest.raises(Refused, match="have not asked"):
        next_match(match, watcher)
    next_match(match, ada)
    assert [seat.name for seat in next_match(match, watcher).seats.all()] == ["Ada", "Bo", "Cy"]


def test_one_device_alone_starts_again_at_once_from_the_handicaps_that_it_ended_on():
    match = ended_match(ada := guest(), bots=1, options=PRESETS["junior"], levels=("gentle", "quick"))
    log, rematch = store.read_log(match), next_match(match, ada)
    handicaps = tuple(seat.handicap_ms for seat in rematch.seats.all())
    assert (rematch.status, handicaps) == ("playing", PilesState(log.options, log.players, log.events).handicaps)
    assert any(handicaps)


def test_there_is_no_rematch_before_the_end():
    with pytest.raises(Refused, match="after a match"):
        next_match(running_match(ada := guest(), bots=1), ada)


def test_a_rematch_keeps_the_owner_and_the_number_of_seats():
    match = ended_match(ada := guest(), bo := guest("Bo"), size=6)
    Match.objects.update(creator=bo)
    rematch = next_match(match, bo)
    assert (match.size, rematch.size, rematch.owner, rematch.creator) == (2, 6, ada, bo)


def test_a_seat_held_for_somebody_absent_gives_way_and_they_keep_their_score():
    match = ended_match(ada := guest(), bo := guest("Bo"), guest("Cy"))
    match.seats.update(earlier_wins=5, place=2)
    rematch = next_match(match, ada)
    lobby.join(rematch, guest("By link"))
    Match.objects.update(created_at=F("created_at") - timedelta(seconds=11))
    next_match(match, guest("Watcher"))
    assert [seat.name for seat in rematch.seats.all()] == ["Ada", "Watcher", "By link"]
    assert next_match(match, bo).seats.get(player=bo).wins == 5


def test_a_sibling_in_an_earlier_seat_never_becomes_the_account_holder():
    match = ended_match(ada := guest(), guest("Kit"), guest("Bo"))
    match.seats.filter(name="Kit").update(player=ada)
    for old, new in (0, 9), (1, 0), (9, 1):
        match.seats.filter(number=old).update(number=new)
    next_match(match, ada)
    assert [seat.name for seat in history.own_seats(ada)] == ["Ada", "Ada"]


@pytest.mark.parametrize(
    ("columns", "before", "waiting", "started"),
    [
        ({}, "play", "play", "watch"),
        ({"locked": True}, None, "watch", "watch"),
        ({"visibility": "private"}, "play", "play", None),
    ],
)
def test_an_outsider_is_promised_only_what_the_next_match_will_give(columns, before, waiting, started):
    match = ended_match(ada := guest(), guest("Bo"), bots=1)
    Match.objects.update(**columns)

    def promised():
        return prospect(Match.objects.room(pk=match.pk), None)

    assert promised() == before
    rematch = next_match(match, ada)
    assert promised() == waiting
    lobby.start(rematch, ada)
    assert promised() == started


def play_out(match, *people):
    for player in people:
        lobby.join(match, player)
    lobby.start(match, people[0])
    return finish(match)


def series_of_three(*people):
    matches = [ended_match(*people, options=SHORT, size=4)]
    for _ in range(2):
        matches.append(play_out(next_match(matches[-1], people[0]), *people))
    return matches


def told(match, player=None):
    match = Match.objects.room(pk=match.pk)
    room = description.addressed(description.room(match, []), match, player and player.pk)
    return room["rematch"], room["you"]["next"], room["you"]["may_rematch"]


def test_every_link_of_a_series_leads_to_one_open_table_even_with_a_match_erased():
    first, second, third = series_of_three(ada := guest(), bo := guest("Bo"))
    assert told(first, bo) == (None, "play", True)
    revision = Match.objects.get(pk=first.pk).revision
    fourth = next_match(second, bo)
    assert Match.objects.get(pk=first.pk).revision > revision
    second.delete()
    assert told(first) == (fourth.code, "play", False)
    assert next_match(first, ada) == next_match(third, ada) == next_match(first, guest("Cy")) == fourth
    assert [(seat.name, seat.wins) for seat in fourth.seats.all()] == [
        *((seat.name, seat.wins) for seat in third.seats.all()),
        ("Cy", 0),
    ]


def test_somebody_who_missed_a_match_can_open_the_next_and_keeps_their_score():
    first = ended_match(ada := guest(), bo := guest("Bo"), cy := guest("Cy"), options=SHORT)
    first.seats.update(earlier_wins=5, place=2)
    second = play_out(next_match(first, ada), ada, bo)
    with pytest.raises(Refused, match="have not asked"):
        next_match(first, guest("Stranger"))
    assert next_match(second, cy).seats.get(player=cy).wins == 5


@pytest.mark.parametrize("why", ["removed", "hidden"])
def test_an_old_link_is_no_way_round_a_removal_or_a_moderator(why):
    first, _, third = series_of_three(guest(), bo := guest("Bo"))
    third.removed.add(bo) if why == "removed" else Match.objects.filter(pk=third.pk).update(hidden=True)
    assert told(first, bo) == (None, None, False)
    with pytest.raises(Refused, match="cannot join"):
        next_match(first, bo)


def test_whoever_left_their_bots_and_plays_again_is_dealt_in():
    match = ended_match(ada := guest(), bots=2)
    match.seats.filter(player=ada).update(left=True)
    rematch = next_match(match, ada)
    assert (rematch.status, [seat.player for seat in rematch.seats.all()]) == ("playing", [ada, None, None])


@pytest.mark.parametrize(("fields", "groups"), [({}, 4), ({"newer_cards": "on"}, 5)])
def test_a_rematch_offers_a_decks_newer_cards(fields, groups):
    ada, cards = guest(), [[letter, letter.upper()] for letter in "abcde"]
    made = ada.decks.create(title="Letters", groups=cards[:4])
    match, client = ended_match(ada, bots=1, options=replace(SHORT, deck=made.deck)), browser(ada)
    assert "newer_cards" not in client.get(f"/m/{match}/").text
    ada.decks.update(groups=cards)
    assert "newer_cards" in client.get(f"/m/{match}/").text
    client.post(f"/m/{match}/rematch/", fields)
    assert len(Match.objects.last().deck.groups) == groups
