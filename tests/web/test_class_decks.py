"""A class's name, and a deck that changes between its rounds."""

import csv
import io

import pytest

from games.models import Classroom, StoredDeck
from games.services.classes import report
from tests.support.classes import class_of, fresh, play_round, tables
from tests.support.lessons import JSON
from tests.support.people import account, browser

pytestmark = pytest.mark.django_db


def test_a_class_can_be_named_and_only_a_guest_is_offered_an_account():
    for teacher, is_guest in [(browser(), True), (browser(account()), False)]:
        path = teacher.post("/c/new/", {"title": " <b>Group\u202e  5", "deck": "times"})["Location"]
        page = teacher.get(path).text
        assert "&lt;b&gt;Group 5 · Times tables" in page
        assert ("Only this browser" in page, f"/accounts/signup/?next={path}" in page) == (is_guest, is_guest)
    assert teacher.post(f"{path}title/", {"title": "x" * 41}).status_code == 400
    teacher.post(f"{path}title/", {"title": "Group 6"})
    assert "Group 6" in teacher.get("/me/").text
    assert browser().get(f"{path}screen/", **JSON).json()["title"] == "Group 6 · Times tables"
    teacher.post(f"{path}end/")
    assert "Group 6" not in browser().get(f"{path}screen/").text


def test_the_report_and_its_files_have_every_deck_and_a_round_dwells_on_any():
    classroom = play_round(class_of(2, planned=2), lambda *_: None)
    teacher, path = browser(classroom.owner), classroom.get_absolute_url()
    for deck in ("clocks", "times"):
        teacher.post(f"{path}deck/", {"deck": deck, "tables": [7]})
    assert (fresh(classroom).options.pace_ms, StoredDeck.objects.count()) == (4000, 2)
    classroom = play_round(classroom, lambda *_: None)
    found = report.report(classroom)
    assert [deck.key for deck in found.decks] == ["bonds10", "times-7"]
    rows = list(csv.DictReader(io.StringIO(teacher.get(f"{path}facts.csv").content.decode("utf-8-sig"))))
    for deck, sign in [("bonds10", "+"), ("times-7", "×")]:
        assert sum(int(row["pairs_seen"]) for row in rows if row["deck"] == deck and sign in row["fact"]) == 10
    assert teacher.get(f"{path}report/").text.count("Play a round on these") == 2

    teacher.post(f"{path}start/", {"dwell": "on", "deck": "bonds10"})
    assert (tables(classroom)[0].deck_key, tables(classroom)[0].options.pace_ms) == ("bonds10", 2500)
    assert teacher.post(f"{path}deck/", {"deck": "clocks"}, **JSON).json()["error"] == "under_way"


def test_a_pace_that_was_chosen_stays_and_a_game_without_a_deck_takes_none():
    teacher = browser()
    path = teacher.post("/c/new/", {"deck": "bonds10", "pace_ms": 900})["Location"]
    assert [teacher.post(f"{path}deck/", {"deck": key}).status_code for key in ("", "nothing", "times")] == [
        400,
        400,
        302,
    ]
    assert Classroom.objects.get().options.pace_ms == 900
    assert (
        teacher.post(teacher.post("/c/new/", {"preset": "quick"})["Location"] + "deck/", {"deck": "times"}).status_code
        == 409
    )
