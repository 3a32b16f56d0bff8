"""Opening a lesson, tapping a name, and keeping a class."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Classroom, Member, Player
from games.services.classes import roll, rounds
from games.services.clubs import children, parting
from tests.support.classes import by_number, class_of, fresh, play_round, tables
from tests.support.clubs import children_of, club_led_by, colleague_of, member_of
from tests.support.lessons import JSON, device, figures_in, logs_of, open_lesson, progress_file, school, tally
from tests.support.matches import guest
from tests.support.people import account, browser, who

pytestmark = pytest.mark.django_db


def on_roll(lesson):
    return [child["name"] for child in device().get(lesson.get_absolute_url(), **JSON).json()["roll"]]


def tap(lesson, child, tablet=None, **fields):
    tablet = tablet or device()
    tablet.answer = tablet.post(f"{lesson.get_absolute_url()}join/", {"member": child.pk, **fields}, **JSON)
    return tablet


def test_next_week_opens_with_last_times_choices_and_a_second_tap_opens_nothing_more():
    leader, _ = school()
    teacher, path = device(leader), f"{leader.club.get_absolute_url()}lessons/"
    first = teacher.post(path, {"deck": "times", "tables": [2, 5], "rounds": 2, "pairs": 7})["Location"]
    assert device(colleague_of(leader)).post(path)["Location"] == first
    teacher.post(f"{first}end/")
    teacher.post(path)
    lesson = Classroom.objects.latest("pk")
    assert (lesson.deck_key, lesson.rounds, lesson.options.pairs, lesson.options.pace_ms) == ("times-2-5", 2, 7, 4000)
    teacher.post(path, {"deck": "bonds10"})
    assert list(Classroom.objects.order_by("pk").values_list("status", "rounds")) == [
        ("ended", 2),
        ("ended", 2),
        ("waiting", 3),
    ]


def test_a_round_that_is_being_played_is_not_ended_by_a_stale_page():
    leader, pupils = school()
    rounds.start(lesson := open_lesson(leader, *pupils), leader.player)
    answer = device(leader).post(f"{leader.club.get_absolute_url()}lessons/", {"deck": "times"})
    assert (answer["Location"], fresh(lesson).status) == (lesson.get_absolute_url(), "playing")


def test_a_name_is_taken_until_a_leader_frees_it_and_that_signs_its_tablet_out():
    leader, pupils = school()
    lesson = open_lesson(leader)
    wrong = tap(lesson, pupils[0])
    assert (who(wrong), on_roll(lesson)) == (pupils[0].player, ["Child 1", "Child 2"])
    assert tap(lesson, pupils[0]).answer.json()["error"] == "taken"
    tap(lesson, pupils[1]).post("/accounts/next-player/")
    assert on_roll(lesson) == ["Child 2"]
    for member in lesson.members.all():
        device(leader).post(f"{lesson.get_absolute_url()}free/", {"member": member.pk})
    right = tap(lesson, pupils[0])
    assert [each.get(lesson.get_absolute_url(), **JSON).json()["name"] for each in (wrong, right)] == [None, "Child 0"]
    assert (who(wrong).pk, lesson.members.count(), on_roll(lesson)) == (None, 2, ["Child 1", "Child 2"])


def test_a_tap_whose_answer_was_lost_can_be_repeated():
    leader, pupils = school()
    lesson, tablet = open_lesson(leader), device()
    cookies = deepcopy(tablet.cookies)
    tap(lesson, pupils[0], tablet).cookies = cookies
    assert tap(lesson, pupils[0], tablet).get(lesson.get_absolute_url(), **JSON).json()["name"] == "Child 0"


@pytest.mark.parametrize("how", ["locked", "ended", "forgotten"])
def test_the_roll_is_shown_only_while_the_lesson_is_open(how):
    leader, pupils = school()
    lesson = open_lesson(leader)
    change = {"locked": {"locked": True}, "ended": {"status": "ended"}}
    Classroom.objects.update(**change.get(how, {"changed_at": timezone.now() - timedelta(hours=13)}))
    assert (on_roll(lesson), tap(lesson, pupils[0]).answer.status_code) == ([], 409)
    assert "Child" not in device().get(lesson.get_absolute_url()).text


def test_only_this_clubs_children_can_be_tapped():
    leader, _ = school()
    lesson, [elsewhere] = open_lesson(leader), children_of(club_led_by("Cy"), "Kim")
    for place in (leader, member_of(leader), elsewhere):
        tablet = tap(lesson, place)
        assert (tablet.answer.status_code, who(tablet).pk) == (404, None)


def test_a_tap_opens_nothing_else_of_the_childs_and_ends_with_the_lesson():
    leader, pupils = school()
    at_home, home = device(pupils[0]), leader.club.get_absolute_url()
    lesson = open_lesson(leader, pupils[1], planned=1)
    tablet = tap(lesson, pupils[0])
    for path in (f"{home}progress/", "/accounts/data.json", "/me/"):
        assert tablet.get(path, **JSON).json()["error"] == "needs_card"
    assert tablet.post("/animal/", {"animal": "cat"}, **JSON).status_code == 403
    [table] = tables(play_round(lesson))
    assert "Child 0" in tablet.get(table.get_absolute_url()).text
    assert tablet.get(home).status_code == 404
    assert tablet.get(table.get_absolute_url()).status_code == 403
    assert at_home.get(home).status_code == 200


def test_a_tablet_from_last_week_offers_the_roll_again_and_a_card_outlasts_a_tap():
    leader, pupils = school()
    last_week = open_lesson(leader)
    tablet, own = tap(last_week, pupils[0]), tap(last_week, pupils[1])
    own.post(pupils[1].card_path)
    lesson = open_lesson(leader, planned=2)
    assert "Tap your name" in tablet.get(lesson.get_absolute_url()).text
    assert who(tap(lesson, pupils[2], tablet)) == pupils[2].player
    assert f'data-lesson="{lesson.code}"' in own.get(leader.club.get_absolute_url()).text


def test_a_tablet_with_the_card_of_another_club_gets_the_roll_but_no_plain_class():
    leader, pupils = school()
    lesson, [elsewhere] = open_lesson(leader), children_of(club_led_by("Cy"), "Kim")
    tablet = device(elsewhere)
    assert tablet.get(class_of(1).get_absolute_url()).status_code == 403
    assert tablet.post(f"{lesson.get_absolute_url()}join/").status_code == 403
    assert who(tap(lesson, pupils[0], tablet)) == pupils[0].player


def test_two_on_a_tablet_each_get_their_own_progress_name_and_erasure():
    leader, pupils = school()
    lesson = open_lesson(leader)
    tablet = tap(lesson, pupils[1], tap(lesson, pupils[0]), shared="on")
    assert tap(lesson, pupils[2], tablet, shared="on").answer.json()["error"] == "device_full"
    play_round(lesson)
    assert {row["name"]: row["median_ms"] for row in progress_file(leader) if row["median_ms"]} == {
        "Child 0": "300",
        "Child 1": "350",
    }
    children.rename(leader, pupils[1].pk, "Zoë")
    parting.remove(leader, pupils[0].pk)
    assert list(lesson.members.values_list("name", flat=True)) == ["Player", "Zoë"]
    assert on_roll(lesson) == ["Child 2", "Zoë"]
    parting.remove(leader, pupils[1].pk)
    assert list(lesson.members.values_list("name", flat=True)) == ["Player", "Player"]


def test_keeping_a_class_makes_a_club_of_its_players_and_results():
    classroom = class_of(4, planned=1)
    Player.objects.filter(pk=classroom.owner_id).update(is_guest=False)
    first, gone = classroom.members.first(), classroom.members.last()
    roll.join(classroom, first.player, "Child 5", shared=True)
    roll.join(classroom, account("Child 6"))
    roll.remove(classroom, classroom.owner, gone.pk)
    teacher, path = browser(fresh(classroom).owner), f"{classroom.get_absolute_url()}keep/"
    assert teacher.post(path, {"title": "Group 5"}).status_code == 409
    play_round(classroom, lambda name, texts: "7" not in texts and by_number(name, texts))
    assert teacher.post(path, {"title": "Group 5"})["Location"] == teacher.post(path, {"title": "Again"})["Location"]
    club = fresh(classroom).club
    leader = club.people.get(role="leader")
    assert (club.title, club.standings) == ("Group 5", False)
    assert sorted(club.people.exclude(pk=leader.pk).values_list("player__name", "role")) == [
        *((f"Child {number}", "child") for number in (0, 1, 2, 5)),
        ("Child 6", "member"),
    ]
    assert figures_in(progress_file(leader)) == tally(logs_of(leader)) != {}
    assert browser(first.player).get(club.get_absolute_url()).status_code == 404
    teacher.post(f"{club.get_absolute_url()}lessons/")
    lesson = Classroom.objects.latest("pk")
    assert (on_roll(lesson), lesson.options) == (["Child 0", "Child 1", "Child 2", "Child 5"], classroom.options)


def test_a_guest_is_offered_an_account_before_keeping_a_class():
    classroom = play_round(class_of(2, planned=1))
    teacher, path = browser(classroom.owner), f"{classroom.get_absolute_url()}keep/"
    assert f"/accounts/signup/?next={path}" in teacher.get(path).text
    assert (teacher.post(path, {"title": "Mine"}).status_code, fresh(classroom).club) == (403, None)


# `out` is a leader, who opened the lesson, and `gone` a member who was in it. Both have just been removed.
ACCESS = """
                                     visitor stranger rival child member colleague out gone
GET  {club}lessons/                      404      404   404   403    403       200 404  404
POST {club}lessons/                      404      404   404   403    403       302 404  404
GET  {club}set-practice/                 404      404   404   403    403       200 404  404
POST {club}set-practice/?deck=times      404      404   404   403    403       302 404  404
POST {club}practise/                     404      404   404   302    302       302 404  404
GET  {club}progress/                     404      404   404   200    200       200 404  404
GET  {club}progress/{child}/             404      404   404   403    403       200 404  404
GET  {club}progress/{other}/             404      404   404   403    403       404 404  404
GET  {club}progress.csv                  404      404   404   403    403       200 404  404
POST {lesson}join/                       403      403   403   302    302       409 403  403
POST {lesson}join/?member={free}         302      302   302   302    302       409 302  302
POST {lesson}practise/                   403      403   403   302    403       403 403  403
POST {lesson}start/                      403      403   403   403    403       302 403  403
POST {lesson}deck/?deck=times            403      403   403   403    403       302 403  403
POST {lesson}title/?title=Maths          403      403   403   403    403       302 403  403
POST {lesson}free/?member={row}          403      403   403   403    403       302 403  403
POST {lesson}rename/?member={row}        403      403   403   403    403       409 403  403
POST {lesson}keep/                       403      403   403   403    403       302 403  403
POST {lesson}delete/                     403      403   403   403    403       302 403  403
GET  {lesson}report/                     403      403   403   403    403       200 403  403
GET  {lesson}facts.csv                   403      403   403   403    403       200 403  403
GET  {table}log.json                     403      403   403   200    200       200 403  403
"""


def test_every_role_gets_the_answer_in_the_table():
    leader, pupils = school()
    rival, colleague, gone = club_led_by("Cy"), colleague_of(leader), member_of(leader, "Child 7")
    lesson = play_round(open_lesson(leader, *pupils[:2], gone))
    device(leader).post(f"{leader.club.get_absolute_url()}set-practice/", {"deck": "bonds10"})
    places = {"visitor": None, "rival": rival, "child": pupils[0], "member": member_of(leader), "colleague": colleague}
    clients = {role: device(place) for role, place in (places | {"out": leader, "gone": gone}).items()}
    clients["stranger"] = browser(guest())
    for place in (leader, gone):
        parting.remove(colleague, place.pk)
    names = {"club": leader.club, "lesson": lesson, "table": tables(lesson)[0]}
    names = {name: row.get_absolute_url() for name, row in names.items()}
    names |= {"child": pupils[0].pk, "free": pupils[2].pk, "other": rival.pk, "row": Member.objects.first().pk}
    roles, *rows = [line.split() for line in ACCESS.strip().splitlines()]
    surprises = []
    for method, route, *expected in rows:
        path, _, fields = route.format(**names).partition("?")
        for role, status in zip(roles, expected, strict=True):
            client, cookies = clients[role], deepcopy(clients[role].cookies)
            with transaction.atomic():
                got = client.generic(method, path, fields, "application/x-www-form-urlencoded").status_code
                transaction.set_rollback(True)
            client.cookies = cookies
            surprises += [f"{method} {route} as {role}: {got}"] * (str(got) != status)
    assert surprises == []
