"""What a class's pages offer, and how the site's settings and "Next player" reach into a class."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Classroom, Match, Player, Seat
from games.services.classes import overview, report, roll, rounds
from games.services.common import site
from games.services.people import names
from games.services.retention import pruning
from tests.support.classes import by_number, class_of, fresh, play_round, tables
from tests.support.matches import guest

pytestmark = pytest.mark.django_db


def as_person(player):
    client = Client()
    client.force_login(player)
    return client


def misses_sevens(name, texts):
    return "7" not in texts and "6" not in texts and "8" not in texts and by_number(name, texts)


def test_a_table_offers_nothing_that_a_class_refuses_and_everybody_has_a_way_back():
    classroom = play_round(class_of(3), misses_sevens)
    path, table = classroom.get_absolute_url(), tables(classroom)[0].get_absolute_url()
    teacher, child = as_person(classroom.owner), as_person(classroom.members.first().player)
    for client in (teacher, child):
        page = client.get(table).text
        assert [
            action for action in ("pause", "resume", "rematch", "race", "drill") if f"{table}{action}/" in page
        ] == []
        assert f'href="{path}"' in page
        assert f'href="{path}"' in client.get("/").text
    assert "These got away" in page
    assert f'href="{path}report/"' in teacher.get("/me/").text
    page = teacher.get(f"{path}report/").text
    assert report.report(classroom).facts[0].fact.text in page
    assert '<input type="hidden" name="round" value="2">' in page
    rounds.end(classroom, classroom.owner)
    assert f'href="{path}"' not in teacher.get("/").text


def test_next_player_frees_a_childs_place_and_keeps_their_row_in_the_report():
    classroom = play_round(class_of(3))
    member = classroom.members.first()
    tablet = as_person(member.player)
    assert tablet.post("/accounts/next-player/")["Location"] == classroom.get_absolute_url()
    tablet.post(f"/c/{classroom.code}/join/", {"name": "Child 7"})
    rounds.start(classroom, classroom.owner)
    assert {seat.name for seat in tables(classroom)[0].seats.all()} == {"Child 1", "Child 2", "Child 7"}
    assert overview.for_projector(fresh(classroom), classroom.owner)["players"] == 3
    assert [pupil.rounds for pupil in report.report(classroom).pupils] == [1, 1, 1, 0]
    roll.join(classroom, member.player)
    assert (classroom.members.playing().count(), classroom.members.count()) == (4, 4)


def test_made_up_names_replace_a_classs_typed_ones_and_no_new_one_gets_in():
    classroom = play_round(class_of(3))
    site.change(typed_names=False)
    pruning.replace_typed_names()
    roll.rename(classroom, classroom.owner, classroom.members.first().pk, "Sam")
    for _ in range(len(names.MADE_UP_NAMES)):
        roll.join(classroom, guest("Sam"), "Sam", is_new=True)
    called = list(classroom.members.values_list("name", flat=True))
    assert len(set(called)) == len(called)
    assert all(map(names.is_made_up, called))
    assert all(seat.name == seat.member.name for seat in Seat.objects.all())
    assert 'name="name"' not in as_person(classroom.owner).get(classroom.get_absolute_url()).text


def test_keep_days_counts_and_erases_a_finished_class_with_its_guests():
    finished, waiting = play_round(class_of(3, planned=1)), class_of(0)
    long_ago = timezone.now() - timedelta(31)
    Classroom.objects.update(changed_at=long_ago)
    Match.objects.update(ended_at=long_ago)
    Player.objects.update(seen_at=long_ago)
    (counted,) = pruning.losses({"keep_days": 30}).values()
    assert (finished.status, counted["Classes, with their reports"], counted["Guests with nothing else"]) == (
        "ended",
        1,
        4,
    )
    site.change(keep_days=30)
    assert pruning.follow_settings() == counted
    assert (list(Classroom.objects.all()), Player.objects.count()) == ([waiting], 1)


def test_one_stray_slap_does_not_outrank_a_fact_that_a_third_of_the_class_missed():
    classroom = play_round(class_of(6))
    Seat.objects.update(stored_result=(found := {"answers": [["c0", "c1", 500]]}))
    Seat.objects.filter(name__in=["Child 0", "Child 1"]).update(stored_result={"answers": [["c0", "c1", None]]})
    Seat.objects.filter(name="Child 2").update(stored_result=found | {"slips": ["c4"]})
    assert [(fact.tally.missed, fact.tally.mistakes) for fact in report.report(classroom).facts] == [(2, 0), (0, 1)]
