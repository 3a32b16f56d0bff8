"""Progress equals a tally of the logs, whatever happens to the logs, the deck or the child."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from games.models import ClubDeck, FactProgress, Match, StoredDeck, WeekProgress
from games.services.clubs import children, invitations, parting, practice, progress
from games.services.common import site
from games.services.decks.built_in import DECKS
from games.services.matches import alone
from games.services.people import players
from games.services.retention import pruning
from tests.support.classes import BONDS, by_number, makes_ten, play_table
from tests.support.clubs import member_of
from tests.support.lessons import device, figures_in, logs_of, progress_file, school, tally, teach
from tests.support.people import account

pytestmark = pytest.mark.django_db
LONG = replace(BONDS, pairs=24)


def erratic(seed, is_pair=makes_ten):
    random = Random(seed)
    return lambda name, texts: random.random() < (0.7 if is_pair(texts) else 0.2) and random.randrange(300, 2000)


def in_week(monkeypatch, number):
    now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(weeks=number))


def test_a_week_begins_at_the_site_s_midnight(monkeypatch):
    site.change(time_zone="Pacific/Auckland")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2100, 1, 3, 21, tzinfo=UTC))
    teach(school()[0])
    assert {week.monday for week in WeekProgress.objects.all()} == {date(2100, 1, 4)}


def test_it_equals_the_logs_through_an_absence_a_rename_and_keep_days(monkeypatch):
    leader, pupils = school(5)
    teach(leader, erratic(1), options=LONG, away={"Child 2"})
    children.rename(leader, pupils[0].pk, "Zoë")
    teach(leader, erratic(2), options=LONG, present=pupils[:3])
    rows, expected = progress_file(leader), tally(logs_of(leader))
    assert figures_in(rows) == expected
    assert {row["state"] for row in rows} == {"known", "learning"}
    assert ",".join(rows[0]) == "member,name,deck,fact,pairs_seen,pairs_found,mistakes,median_ms,state,last_played"
    assert sum(int(row["pairs_seen"]) for row in rows if row["name"] == "Zoë") == 48
    assert sum(int(row["pairs_seen"]) for row in rows if row["name"] == "Child 2") == 24

    in_week(monkeypatch, 5)
    site.change(keep_days=7)
    pruning.follow_settings()
    assert (Match.objects.count(), leader.club.lessons.count()) == (0, 0)
    assert progress_file(leader) == rows
    assert "3 + 7 = 10" in device(leader).get(f"{leader.club.get_absolute_url()}progress/").text


def test_it_outlives_an_edit_of_the_deck_and_its_deletion():
    leader, _ = school(2)
    made = leader.player.decks.create(title="Words", groups=[[f"{word}1", f"{word}2"] for word in "abcd"])
    press = erratic(3, lambda texts: len(texts) == 2 and texts[0][0] == texts[1][0])
    teach(leader, press, options=replace(LONG, deck=made.deck))
    made.groups = [["e1", "e2"], ["c2", "c1"], ["=b1", "=b2"], ["a1", "a2"]]
    teach(leader, press, options=replace(LONG, deck=made.deck))
    expected = tally(logs_of(leader))
    made.delete()
    rows = progress_file(leader)
    assert "'=b1 = =b2" in [row["fact"] for row in rows]
    assert figures_in([row | {"fact": row["fact"].removeprefix("'")} for row in rows]) == expected
    assert len(rows) == 2 * 6


def test_slapping_every_card_makes_nothing_known():
    leader, _ = school(2)
    teach(leader, lambda name, texts: 400 if name == "Child 0" else by_number(name, texts), options=LONG)
    # One showing makes nothing known, and a fact may have had no more.
    met_twice = [row for row in progress_file(leader) if int(row["pairs_seen"]) > 1]
    assert {(row["name"], row["state"]) for row in met_twice} == {("Child 0", "learning"), ("Child 1", "known")}


def test_practice_counts_and_a_race_on_known_cards_does_not():
    leader, [child] = school(1)
    practice.pin(leader, DECKS["bonds10"])
    assert {row["state"] for row in progress_file(leader)} == {"new"}
    tablet, path = device(child), f"{leader.club.get_absolute_url()}practise/"
    assert tablet.post(path)["Location"] == tablet.post(path)["Location"]
    play_table(match := Match.objects.get(), erratic(4))
    assert f'action="{path}"' in tablet.get(match.get_absolute_url()).text
    expected = tally(logs_of(leader))
    play_table(alone.race(Match.objects.get(), child.player), by_number)
    assert figures_in(progress_file(leader)) == expected != {}
    device(leader).post(f"{leader.club.get_absolute_url()}set-practice/")
    assert tablet.post(path).status_code == 409


def test_the_page_names_who_needs_help_with_what_and_an_absent_child_keeps_what_they_knew(monkeypatch):
    leader, pupils = school(3)
    weak = lambda name, texts: (name != "Child 2" or "5" in texts) and "7" not in texts and by_number(name, texts)  # noqa: E731
    teach(leader, weak, options=replace(BONDS, pairs=60))
    grid = progress.grid(BONDS.deck, progress.learners_of(leader.club))
    assert [learner.member for learner, _missed in grid.needing_help()] == [pupils[2]]
    assert next((fact.text, count) for fact, count in grid.most_missed()) == ("3 + 7 = 10", 3)

    in_week(monkeypatch, 1)
    teach(leader, options=replace(BONDS, pairs=60), present=pupils[1:])
    weeks = progress.weeks(BONDS.deck, progress.grid(BONDS.deck, pupils).learners)
    assert [(week.seen, week.known) for week in weeks] == [(180, (5 + 5 + 1) / 3), (120, (5 + 6 + 6) / 3)]


def test_a_child_sees_only_their_own():
    leader, pupils = school(2)
    teach(leader, lambda name, texts: name == "Child 0" and by_number(name, texts), options=replace(BONDS, pairs=30))
    pages = [device(child).get(f"{leader.club.get_absolute_url()}progress/").text for child in pupils]
    assert ("6/6" in pages[0], "0/6" in pages[1], "Child 0" in pages[1]) == (True, True, False)


def test_no_page_asks_more_as_the_weeks_go_by(monkeypatch):
    leader, pupils = school(2)

    def queries():
        counts = []
        for who, path in [(leader, "progress/"), (leader, f"progress/{pupils[0].pk}/"), (pupils[0], "progress/")]:
            client = device(who)
            with CaptureQueriesContext(connection) as asked:
                assert client.get(leader.club.get_absolute_url() + path).status_code == 200
            counts.append(len(asked))
        return counts

    teach(leader)
    first = queries()
    children.add(leader, ["Child 2", "Child 3"])
    for deck in ("bonds20", "bonds10"):
        in_week(monkeypatch, 1)
        teach(leader, lambda *_: 500, options=replace(BONDS, deck=DECKS[deck]))
    assert queries() == first


def test_it_follows_a_child_to_an_account_that_has_progress_of_its_own():
    leader, [child, _other] = school(2)
    grown = leader.club.people.create(player=account("Child 9"), role="member")
    teach(leader, erratic(5), options=LONG, present=[child, _other, grown])
    before = [row for row in progress_file(leader) if row["name"] != "Child 1"]
    invitations.accept(invitations.invite(leader, "member", child.pk), grown.player, [])
    after = [row for row in progress_file(leader) if row["name"] != "Child 1"]
    assert {row["name"] for row in after} == {"Child 9"}
    for column in ("pairs_seen", "pairs_found", "mistakes"):
        assert sum(int(row[column]) for row in after) == sum(int(row[column]) for row in before)
    data = device(grown).get("/accounts/data.json").json()
    assert (sum(row["seen"] for row in data["progress"]), data["progress_by_week"][0]["seen"]) == (48, 48)


def test_it_follows_a_guest_who_signs_in_to_an_account_in_the_same_club():
    leader, pupils = school(1)
    gran, grown = member_of(leader, "Child 8"), leader.club.people.create(player=account("Child 9"), role="member")
    teach(leader, present=[*pupils, gran])
    players.merge(gran.player, grown.player)
    assert sum(row.seen for row in grown.facts.all()) == 5


def test_it_goes_with_the_child_and_with_the_club():
    leader, pupils = school(2)
    teach(leader)
    parting.remove(leader, pupils[0].pk)
    assert {row["name"] for row in progress_file(leader)} == {"Child 1"}
    practice.pin(leader, DECKS["times"])
    parting.delete(leader)
    assert [model.objects.count() for model in (FactProgress, WeekProgress, ClubDeck, StoredDeck)] == [0] * 4
