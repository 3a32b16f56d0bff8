import pytest

from games.admin.display import page_of
from games.models import Classroom, Match, Player
from tests.support.classes import class_of, fresh, play_round, tables

pytestmark = pytest.mark.django_db


def test_a_class_is_found_ended_by_a_moderator_and_deleted_by_an_administrator(moderator, administrator):
    classroom, other = play_round(class_of(3)), class_of(1)
    for words in (classroom.code.lower(), "child+2"):
        found = moderator.get(f"/admin/games/classroom/?q={words}").text
        assert (page_of(classroom) in found, page_of(other) in found) == (True, False)
    page = moderator.get(page_of(classroom)).text
    assert "Child 2" in page
    assert page_of(tables(classroom)[0]) in page
    moderator.post(page_of(classroom, "end"))
    assert fresh(classroom).status == "ended"
    administrator.post(page_of(classroom, "delete"))
    assert (list(Classroom.objects.all()), Match.objects.count()) == ([other], 0)
    assert not Player.objects.filter(name="Child 2").exists()
