import csv
import io

import pytest
from django.test import Client

from games.models import Classroom, Player
from games.services.classes import roll, rounds
from games.services.people import players
from games.services.people.names import is_made_up
from tests.support.classes import class_of, play_round, tables
from tests.support.matches import guest

pytestmark = pytest.mark.django_db
JSON = {"Accept": "application/json"}


def browser(player=None):
    client = Client()
    if player:
        client.force_login(player)
    return client


def said(client, path, **fields):
    answer = client.post(path, fields, headers=JSON).json()
    return answer.get("url") or answer["error"]


def test_a_teacher_opens_a_class_and_children_get_safe_names_and_their_tables():
    teacher, children = browser(), [browser() for _ in range(3)]
    path = said(teacher, "/c/new/", deck="times", tables=[2, 5], rounds=2, once="a")
    assert said(teacher, "/c/new/", deck="times", tables=[2, 5], rounds=2, once="a") == path
    assert (Classroom.objects.get().options.deck.key, Classroom.objects.get().options.pace_ms) == ("times-2-5", 4000)
    assert said(teacher, f"{path}start/") == "too_few"
    assert said(teacher, f"{path}join/") == "owner"
    assert browser().get("/go/", {"code": path.split("/")[2].lower()}).url == path
    for child in children * 2:
        assert said(child, f"{path}join/", name="x" * 99) == path
    for _ in range(2):
        said(children[0], f"{path}join/", shared="on")
    standing = children[1].get(path, headers=JSON).json()
    assert standing | {"status": "waiting", "round": 0, "players": 4, "match": None} == standing
    assert is_made_up(standing["name"])
    assert Player.objects.filter(name=standing["name"]).count() >= 1

    said(teacher, f"{path}start/")
    [match] = tables(Classroom.objects.get())
    assert [child.get(path, headers=JSON).json()["match"] for child in [*children, browser()]] == [match.code] * 3 + [
        None
    ]
    players.choose_name(match.seats.first().player, "Typed")
    assert "Typed" not in [seat.name for seat in match.seats.all()]


def test_a_hundred_fit_each_with_a_name_of_their_own():
    classroom = class_of(100, naming="made_up")
    assert len({member.name for member in classroom.members.all()}) == 100
    assert said(browser(), f"/c/{classroom.code}/join/") == "class_full"
    assert Player.objects.count() == 101


def test_only_the_owner_has_the_controls_the_report_and_every_table():
    classroom = class_of(6)
    rounds.start(classroom, classroom.owner)
    mine, other = tables(classroom)
    child, stranger, owner = browser(mine.seats.first().player), browser(guest()), browser(classroom.owner)
    path, member = classroom.get_absolute_url(), classroom.members.last().pk
    for client in (child, stranger, browser()):
        for control in (
            "start",
            "pause",
            "resume",
            "end",
            "end-round",
            "lock",
            "rename",
            "remove",
            "let-back",
            "delete",
        ):
            assert said(client, f"{path}{control}/", member=member) == "not_owner"
        for page in (f"{path}report/", f"{path}report.csv", f"{path}facts.csv", other.get_absolute_url()):
            assert client.get(page).status_code == 403
        for page in (path, f"{path}screen/"):
            assert other.code not in client.get(page, headers=JSON).text
    for action in ("pause", "resume", "rematch", "end", "lock", "join", "race", "start"):
        assert said(child, f"/m/{mine.code}/{action}/") == "class_table"
    assert [owner.get(match.get_absolute_url()).status_code for match in (mine, other)] == [200, 200]


def test_the_owner_renames_removes_lets_back_and_locks():
    classroom = class_of(3)
    rounds.start(classroom, classroom.owner)
    [match], member = tables(classroom), classroom.members.first()
    path, owner, child = classroom.get_absolute_url(), browser(classroom.owner), browser(member.player)
    said(owner, f"{path}rename/", member=member.pk, name="child 1")
    assert member.seats.get().name == child.get(path, headers=JSON).json()["name"] == "child 1 2"
    said(owner, f"{path}remove/", member=member.pk)
    assert [child.get(page, headers=JSON).status_code for page in (path, match.get_absolute_url())] == [403, 403]
    assert (member.seats.get().left, said(child, f"{path}join/")) == (True, "removed")
    said(owner, f"{path}lock/", locked="on")
    said(owner, f"{path}let-back/", member=member.pk)
    assert (said(child, f"{path}join/"), said(browser(), f"{path}join/")) == (path, "locked")


def test_a_latecomer_practises_until_the_next_round_takes_them():
    classroom = play_round(class_of(3))
    roll.join(classroom, late := guest("Late"))
    path = said(browser(late), f"/c/{classroom.code}/practise/")
    assert said(browser(late), f"/c/{classroom.code}/practise/") == path
    rounds.start(classroom, classroom.owner)
    practice = classroom.matches.get(round=None)
    assert (practice.size, practice.stop_reason, tables(classroom)[0].size) == (1, "owner", 4)


def test_both_files_keep_names_and_facts_as_text():
    classroom = play_round(class_of(2))
    roll.rename(classroom, classroom.owner, classroom.members.first().pk, "=1+1, Zoë")
    report, facts = (
        browser(classroom.owner).get(f"/c/{classroom.code}/{name}.csv").content.decode("utf-8-sig")
        for name in ("report", "facts")
    )
    assert report.startswith("name,rounds,stars,pairs_seen,pairs_found,mistakes,median_ms\r\n")
    first = next(csv.DictReader(io.StringIO(report)))
    assert (first["name"], first["pairs_seen"], first["pairs_found"], first["median_ms"]) == (
        "'=1+1, Zoë",
        "5",
        "5",
        "300",
    )
    rows = list(csv.DictReader(io.StringIO(facts)))
    assert sum(int(row["pairs_seen"]) for row in rows) == 10
    assert all(row["fact"].endswith(" = 10") for row in rows)
