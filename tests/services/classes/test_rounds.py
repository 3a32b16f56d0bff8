from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from games.models import Classroom, Match, Player
from games.services.classes import overview, report, roll, rounds
from games.services.common.refusals import Refused
from games.services.moderation import sanctions
from games.services.people import players
from games.services.retention import erasing, lots
from games.services.storage import store
from tests.support.classes import BONDS, by_number, class_of, fresh, makes_ten, play_round, play_table, tables
from tests.support.matches import guest

pytestmark = pytest.mark.django_db


def seated(classroom):
    return [sorted(seat.name for seat in match.seats.all()) for match in tables(classroom)]


def test_a_round_is_private_even_matches_on_one_run_and_a_second_start_does_nothing():
    classroom = class_of(10)
    for _ in range(2):
        rounds.start(classroom, classroom.owner)
    assert [(match.size, match.visibility, match.options.even, match.status) for match in classroom.matches.all()] == [
        (size, "private", True, "playing") for size in (4, 3, 3)
    ]
    assert len({match.options.run for match in tables(classroom)}) == 1
    for match in tables(classroom):
        play_table(match, by_number)
    for _ in range(2):
        rounds.move_on(classroom.pk)
    rounds.start(classroom, classroom.owner, number=1)
    assert (fresh(classroom).status, fresh(classroom).round, classroom.matches.count()) == ("between", 1, 3)


def test_players_move_to_their_like_a_latecomer_joins_them_and_the_last_round_ends_it():
    classroom = play_round(class_of(8, planned=2))
    roll.join(classroom, guest("Child 9"))
    classroom = play_round(classroom)
    assert [[name[-1] for name in table] for table in seated(classroom)] == [list("012"), list("349"), list("567")]
    assert classroom.status == "ended"
    with pytest.raises(Refused, match="finished"):
        rounds.start(classroom, classroom.owner)


def test_a_round_that_does_not_fit_does_not_half_start(settings):
    settings.SNAP_CAPACITY, classroom = 2, class_of(9)
    with pytest.raises(Refused, match="in use"):
        rounds.start(classroom, classroom.owner)
    assert (fresh(classroom).status, Match.objects.count()) == ("waiting", 0)


def test_the_removed_the_banned_and_the_deleted_get_no_seat():
    classroom = class_of(5)
    removed, banned, deleted, *_ = classroom.members.all()
    roll.remove(classroom, classroom.owner, removed.pk)
    sanctions.ban(banned.player, timedelta(days=1), "Rude")
    players.delete(deleted.player)
    rounds.start(classroom, classroom.owner)
    assert seated(classroom) == [["Child 3", "Child 4"]]
    assert classroom.members.get(pk=deleted.pk).name == "Player"
    with pytest.raises(Refused, match="ask your teacher"):
        roll.join(classroom, guest(), known_as=[removed.player_id])


def desert(match, seconds_ago):
    paused_at = timezone.now() - timedelta(seconds=seconds_ago)
    Match.objects.filter(pk=match.pk).update(status="paused", paused_at=paused_at)


def given_up(classroom):
    for pk in rounds.due_to_move_on():
        rounds.move_on(pk)
    return [bool(match.stop_reason) for match in tables(classroom)]


def test_a_deserted_table_is_waited_for_only_while_others_play_or_until_the_deadline():
    classroom = class_of(12)
    rounds.start(classroom, classroom.owner)
    first, second, third = tables(classroom)
    desert(first, 60)
    desert(second, 5)
    assert given_up(classroom) == [False, False, False]
    desert(third, 60)
    assert given_up(classroom) == [False, False, False]
    Classroom.objects.update(deadline=timezone.now())
    rounds.move_on(classroom.pk, patient=True)
    assert not any(match.stop_reason for match in tables(classroom))
    assert given_up(classroom) == [True, False, True]
    Classroom.objects.update(deadline=timezone.now() - rounds.OVERTIME)
    assert given_up(classroom) == [True, True, True]


def test_the_owners_pause_holds_every_table_and_the_deadline():
    classroom = class_of(6)
    rounds.start(classroom, classroom.owner)
    rounds.pause(classroom, classroom.owner)
    assert {match.paused_by for match in tables(classroom)} == {classroom.owner}
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Classroom.objects.update(paused_at=an_hour_ago, deadline=an_hour_ago + timedelta(minutes=2))
    assert given_up(classroom) == [False, False]
    rounds.resume(classroom, classroom.owner)
    assert (given_up(classroom), {match.paused_by for match in tables(classroom)}) == ([False, False], {None})


def struggles(name, texts):
    """Everybody misses 3 and 7. Child 1 also takes 4 and 5 for a pair."""
    if set(texts) == {"3", "7"}:
        return None
    return by_number(name, texts) or (name == "Child 1" and set(texts) == {"4", "5"} and 700)


def test_the_report_equals_a_tally_of_the_logs_and_a_round_dwells_on_the_hardest():
    classroom = class_of(7, planned=1, options=replace(BONDS, pairs=60))
    classroom = play_round(fresh(classroom), struggles, away={"Child 6"})
    found = report.report(classroom)
    for pupil in found.pupils:
        [seat] = pupil.member.seats.all()
        events = store.read_log(seat.match).events
        calls = [event for event in events if event.type == "called" and event.seat == seat.number]
        scored = [event for event in events if event.type == "scored"]
        right = [call.credited_ms for call in calls if call.verdict == "right"]
        assert (pupil.stars, pupil.tally.seen, pupil.tally.times_ms, pupil.tally.mistakes) == (
            scored[-1].stars[seat.number],
            sum(seat.number not in event.away for event in scored),
            right,
            sum(call.verdict == "wrong" for call in calls),
        )
        assert sum(tally.mistakes for tally in pupil.by_fact.values()) == pupil.tally.mistakes
    assert [pupil.tally.seen for pupil in found.pupils] == [60] * 6 + [0]
    assert (found.facts[0].fact.text, found.facts[0].tally.found) == ("3 + 7 = 10", 0)

    classroom = play_round(classroom, lambda name, texts: makes_ten(texts) and 500, dwell=True)
    hard = {met.fact.group for met in report.hardest(classroom.deck, found)}
    paired = [classroom.deck.cards[card].group for card, *_ in tables(classroom)[0].seats.first().result.answers]
    assert (classroom.round, classroom.status) == (2, "ended")
    assert sum(group in hard for group in paired) > 25


@pytest.mark.parametrize("preset", ["quick", "grab"])
def test_a_game_without_facts_has_a_report_of_races(preset):
    classroom = play_round(
        class_of(3, preset=preset), lambda name, pair: pair and name != "Child 2" and 400 + 99 * int(name[-1])
    )
    first, second, silent = report.report(classroom).pupils
    assert first.stars == first.tally.seen == first.tally.found > 0
    assert (first.tally.median_ms, second.stars, silent.tally.seen) == (400, 0, 0)


@pytest.mark.parametrize(
    ("stars", "places"),
    [
        ([5, 5], []),
        ([5, 4], [1]),
        ([5, 4, 3], [1]),
        ([5, 4, 3, 2], [1, 2]),
        ([5, 4, 4, 2], [1]),
        ([9, 9, 7, 6, 5, 4, 3, 2], [1, 1, 3]),
        ([9, 1, 1, 1, 1, 1, 1, 1], [1]),
    ],
)
def test_the_podium_never_says_who_is_last(stars, places):
    classroom = play_round(class_of(len(stars)))
    for member, own in zip(classroom.members.all(), stars, strict=True):
        member.seats.update(stored_result={"stars": own})
    screen = overview.for_projector(classroom, classroom.owner)
    assert ([each["place"] for each in screen["podium"]], screen["total"]) == (places, sum(stars))


def erase(classroom):
    lots.erase_all(erasing.of_classes(Classroom.objects.filter(pk=classroom.pk)))


def test_erasing_takes_the_matches_and_the_guests_that_it_made_and_nobody_else():
    classroom, other = play_round(class_of(4)), class_of(0)
    signed_up, in_both, *_ = (member.player for member in classroom.members.all())
    Player.objects.filter(pk=signed_up.pk).update(is_guest=False)
    roll.join(other, in_both)
    roll.join(classroom, guest("Was here before"))
    rounds.start(classroom, classroom.owner)
    erase(classroom)
    assert (Match.objects.count(), list(Classroom.objects.all())) == (0, [other])
    assert sorted(Player.objects.values_list("name", flat=True)) == [
        "Child 0",
        "Child 1",
        "Teacher",
        "Teacher",
        "Was here before",
    ]
    erase(other)
    assert not Player.objects.filter(pk=in_both.pk).exists()


def test_a_class_that_is_deleted_as_its_round_moves_on_is_passed_over(monkeypatch):
    classroom, changing = class_of(2), rounds.changing

    def deleted_first(row, **how):
        Classroom.objects.all().delete()
        return changing(row, **how)

    monkeypatch.setattr(rounds, "changing", deleted_first)
    rounds.move_on(classroom.pk)
    assert not Classroom.objects.exists()
