"""Who is in a class, under which name, and who gets to see it."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Classroom, Match, Player
from games.services.classes import roll, rounds
from games.services.people.names import is_made_up
from games.services.storage import store
from tests.support.classes import class_of, fresh, play_round, tables
from tests.support.matches import guest, waiting_match
from tests.support.people import browser, who

pytestmark = pytest.mark.django_db
JSON = {"Accept": "application/json"}


def said(client, classroom, action, **fields):
    answer = client.post(f"/c/{classroom}/{action}/", fields, headers=JSON).json()
    return answer.get("error", "done")


def state(client, classroom, page=""):
    return client.get(f"/c/{classroom}/{page}", headers=JSON).json()


def column(classroom, file="report", number=0):
    lines = browser(classroom.owner).get(f"/c/{classroom}/{file}.csv").content.decode("utf-8-sig").splitlines()
    return [line.split(",")[number].strip('"') for line in lines[1:]]


def test_a_removed_child_keeps_the_rounds_that_they_played():
    classroom = play_round(class_of(3))
    roll.join(classroom, guest("Intruder"))
    for name in ("Child 1", "Intruder"):
        roll.remove(classroom, classroom.owner, classroom.members.get(name=name).pk)
    assert column(classroom) == list(dict.fromkeys(column(classroom, "facts"))) == ["Child 0", "Child 1", "Child 2"]
    assert column(classroom, number=1) == ["1"] * 3


def test_a_child_who_handed_the_device_on_can_still_be_renamed_and_removed():
    classroom = play_round(class_of(3))
    member, owner = classroom.members.first(), browser(classroom.owner)
    browser(member.player).post("/accounts/next-player/")
    assert said(owner, classroom, "rename", member=member.pk, name="Sam") == "done"
    assert said(owner, classroom, "remove", member=member.pk) == "done"
    shown = state(owner, classroom)
    assert [(each["name"], each["removed"]) for each in shown["members"] if each["left"]] == [("Sam", True)]
    assert shown["players"] == 2


@pytest.mark.parametrize("given_by", ["teacher", "child"])
def test_a_name_given_in_a_class_stays_in_that_class(given_by):
    classroom, child = class_of(0), browser()
    said(child, classroom, "join", name="Zoë Quill" if given_by == "child" else "")
    if given_by == "teacher":
        said(browser(classroom.owner), classroom, "rename", member=classroom.members.get().pk, name="Zoë Quill")
    assert state(child, classroom)["name"] == "Zoë Quill"
    assert "Zoë Quill" in child.get("/accounts/next-player/").text
    child.post("/tables/find/")
    said(child, other := class_of(0), "join")
    assert is_made_up(name := who(child).name)
    assert name in (listed := browser().get("/tables/").text)
    assert "Quill" not in listed + str(state(browser(), other, "screen/"))


def test_the_owner_overrules_the_name_filter_and_nobody_else_does():
    classroom = class_of(1)
    assert said(browser(), classroom, "join", name="Dick Shit") == "bad_form"
    assert said(browser(classroom.owner), classroom, "rename", member=classroom.members.get().pk, name="Dick Shit")
    assert classroom.members.get().name == "Dick Shit"


def test_the_report_is_in_the_order_of_a_register():
    classroom = class_of(0)
    for name in ["Zoë", "Child 10", "Émile", "Child 2", "emma"]:
        roll.join(classroom, guest(name))
    assert column(classroom) == ["Child 2", "Child 10", "Émile", "emma", "Zoë"]


@pytest.mark.parametrize("how", ["ended", "left between rounds"])
def test_the_projector_shows_strangers_names_only_during_the_lesson(how):
    classroom = play_round(class_of(4))
    classroom.members.first().seats.update(stored_result={"stars": 99})
    assert "Child 0" in browser().get(f"/c/{classroom}/screen/").text
    if how == "ended":
        rounds.end(classroom, classroom.owner)
    else:
        Classroom.objects.update(changed_at=timezone.now() - timedelta(1))
    assert "Child 0" not in browser().get(f"/c/{classroom}/screen/").text
    assert {each["name"] for each in state(browser(), classroom, "screen/")["podium"]} == {""}
    assert state(browser(classroom.owner), classroom, "screen/")["podium"][0]["name"] == "Child 0"


def stop_tables(classroom):
    """As their hosts would, during the countdown."""
    for match in classroom.matches.filter(ended_at=None):
        Match.objects.filter(pk=match.pk).update(host_token="test")
        assert store.end_if_stopped("test", match.code)
    rounds.move_on(classroom.pk)


@pytest.mark.parametrize("played", [0, 1])
def test_a_round_that_is_ended_before_its_deal_was_not_played(played):
    classroom = class_of(3, planned=played + 1)
    for _ in range(played):
        play_round(classroom)
    rounds.start(classroom, classroom.owner)
    [table] = tables(classroom)
    rounds.end_round(classroom, classroom.owner)
    stop_tables(classroom)
    assert (fresh(classroom).round, fresh(classroom).status) == (played, "between")
    assert column(classroom, number=1) == [str(played)] * 3
    assert "Never fooled" not in browser(table.seats.first().player).get(f"/m/{table}/").text
    assert play_round(classroom, number=played + 1).status == "ended"


def test_nor_was_the_round_of_a_class_that_is_ended_before_its_deal():
    rounds.start(classroom := class_of(2), classroom.owner)
    rounds.end(classroom, classroom.owner)
    stop_tables(classroom)
    assert column(classroom, number=1) == ["0", "0"]


def test_the_second_on_a_tablet_keeps_her_animal_and_can_have_company_again():
    classroom, tablet = class_of(0), browser()
    owner = browser(classroom.owner)
    for name in ("First", "Second"):
        said(tablet, classroom, "join", name=name, shared="on")
    first, second = classroom.members.all()
    said(owner, classroom, "remove", member=first.pk)
    faces = tablet.get(f"/c/{classroom}/").text.partition("pupil-faces")[2].partition("pupil-next")[0]
    assert re.findall(r'data-animal="(\w+)"', faces) == [second.animal]
    said(tablet, classroom, "join", name="Third", shared="on")
    now = state(tablet, classroom)["you"]
    assert ([each["name"] for each in now], len({each["animal"] for each in now})) == (["Second", "Third"], 2)
    assert said(owner, classroom, "let-back", member=first.pk) == "device_full"


def removed_childs_tablet():
    classroom, tablet = class_of(0), browser()
    said(tablet, classroom, "join", name="Rude")
    roll.remove(classroom, classroom.owner, classroom.members.get().pk)
    return classroom, tablet


def test_the_next_child_on_a_removed_childs_tablet_asks_the_teacher_and_is_let_in():
    classroom, tablet = removed_childs_tablet()
    owner = browser(classroom.owner)
    assert "/accounts/next-player/" in tablet.get(f"/c/{classroom}/").text.partition("<main")[2].partition("</main")[0]
    for name in ("Rude again", "Sam", "Sam"):
        assert tablet.post("/accounts/next-player/").url == f"/c/{classroom}/"
        assert said(tablet, classroom, "join", name=name) == "removed"
    assert "Sam" in state(tablet, classroom)["message"]
    shown = state(owner, classroom)
    assert [(each["name"], each["asking"]) for each in shown["members"]] == [("Rude", False), ("Sam", True)]
    assert shown["players"] == 0
    said(owner, classroom, "let-back", member=shown["members"][1]["id"])
    assert (said(tablet, classroom, "join"), state(tablet, classroom)["name"]) == ("done", "Sam")


def test_deleting_everything_does_not_undo_a_removal():
    classroom, tablet = removed_childs_tablet()
    for _ in range(2):
        tablet.post("/accounts/delete/")
        assert said(tablet, classroom, "join") == "removed"
    assert not classroom.members.playing().exists()
    assert not classroom.members.filter(name="Rude").exists()
    browser(classroom.owner).post(f"/c/{classroom}/delete/")
    assert list(Player.objects.all()) == [classroom.owner]


def test_a_page_that_says_no_to_somebody_removed_waits_for_them_to_be_let_back():
    classroom, tablet = removed_childs_tablet()
    table = waiting_match(owner := guest(), who(tablet))
    browser(owner).post(f"/m/{table}/remove/", {"seat": 1})
    for path in (f"/c/{classroom}/", f"/m/{table}/"):
        assert f'data-wait-at="{path}"' in tablet.get(path).text
    assert "data-wait-at" not in tablet.get("/m/B2B2B2B2/").text
