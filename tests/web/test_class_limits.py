import pytest
from limits import parse

from games.models import Match
from games.services.classes import roll, rounds
from games.services.common import limits
from games.services.matches import capacity
from tests.support.classes import BONDS, class_of
from tests.support.matches import guest
from tests.support.people import browser

pytestmark = pytest.mark.django_db
JSON = {"Accept": "application/json"}


def said(player, classroom, action):
    answer = browser(player).post(f"/c/{classroom}/{action}/", headers=JSON)
    return answer.json().get("error", "done")


def another_class(owner, size):
    classroom = roll.open_class(owner, "one_pile", BONDS, 3, "typed")
    for _ in range(size):
        roll.join(classroom, guest())
    return classroom


def test_one_child_cannot_start_practice_without_end():
    classroom = class_of(2)
    child, classmate = (member.player for member in classroom.members.all())
    for _ in range(30):
        assert [said(child, classroom, "practise") for _ in range(2)] == ["done"] * 2
        Match.objects.update(status="ended")
    assert [said(each, classroom, "practise") for each in (child, classmate)] == ["slow_down", "done"]


def test_each_table_of_a_round_counts_against_its_address(limits_on, monkeypatch):
    monkeypatch.setitem(limits.ADDRESS_RATES, "class_table", parse("3/hour"))
    first, second = class_of(8), class_of(8)
    assert [said(each.owner, each, "start") for each in (first, first, second)] == ["done", "done", "slow_down"]
    assert not second.matches.exists()


def test_one_owners_classes_leave_room_for_others(monkeypatch):
    monkeypatch.setattr(capacity, "MAX_IN_PLAY_WITH_CLASSES", 4)
    first = class_of(8)
    owner, second, third = first.owner, another_class(first.owner, 8), another_class(first.owner, 2)
    assert [said(owner, each, "start") for each in (first, second, third)] == ["done", "done", "too_many_matches"]
    assert said(third.members.first().player, third, "practise") == "too_many_matches"
    assert said((other := class_of(2)).owner, other, "start") == "done"

    rounds.pause(first, owner)
    first.matches.update(status="paused")
    assert [said(owner, third, "start"), said(owner, first, "resume")] == ["done", "too_many_matches"]
