"""What goes with a class, by each of the ways to erase one, and what its pages said would go."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import Classroom, Match, Member, Player
from games.services.classes import roll, rounds
from games.services.common import site
from tests.support.classes import class_of, play_round
from tests.support.erasing import everything_stored, prune
from tests.support.matches import ended_match, guest
from tests.support.people import account, browser, who

pytestmark = pytest.mark.django_db


def age(days):
    then = timezone.now() - timedelta(days)
    Classroom.objects.update(changed_at=then)
    Player.objects.update(seen_at=then)


def counted(page):
    return {label: int(count) for label, count in re.findall(r'<th scope="row">([^<]+)</th><td>(\d+)</td>', page.text)}


def by_its_owner(classroom):
    browser(classroom.owner).post(f"/c/{classroom}/delete/")


def with_its_owner(classroom):
    browser(classroom.owner).post("/accounts/delete/")


def by_an_administrator(classroom):
    rounds.end(classroom, classroom.owner)
    browser(account(is_staff=True, is_superuser=True)).post(f"/admin/games/classroom/{classroom.pk}/delete/")


def with_its_owner_by_an_administrator(classroom):
    browser(account(is_staff=True, is_superuser=True)).post(f"/admin/games/player/{classroom.owner_id}/delete/")


def for_never_starting(classroom):
    age(8)
    prune()


def by_keep_days(classroom):
    site.change(keep_days=3)
    age(4)
    prune()


WAYS = [
    by_its_owner,
    with_its_owner,
    by_an_administrator,
    with_its_owner_by_an_administrator,
    for_never_starting,
    by_keep_days,
]


@pytest.mark.parametrize("erase", WAYS)
def test_a_class_takes_its_names_and_only_the_guests_who_have_nothing_else(erase):
    classroom, children = class_of(0), [browser() for _ in range(3)]
    for number, child in enumerate(children):
        child.post(f"/c/{classroom}/join/", {"name": f"Quill {number}"})
    maker, player, _ = map(who, children)
    deck, match = maker.decks.create(title="Mine", groups=[]), ended_match(player, bots=1)
    erase(classroom)
    assert not Classroom.objects.exists()
    assert [who(child).is_authenticated for child in children] == [True, True, False]
    assert (maker.decks.get(), player.seats.get().match) == (deck, match)
    assert "Quill" not in everything_stored()


def test_each_page_that_erases_a_class_counts_what_then_goes():
    classroom = play_round(play_round(class_of(6)))
    owner, admin = browser(classroom.owner), browser(account(is_staff=True, is_superuser=True))
    classroom.members.first().player.decks.create(title="Hers", groups=[])
    classroom.owner.decks.create(title="Mine", groups=[])
    rounds.end(classroom, classroom.owner)
    of_class = {"Classes, with their reports": 1, "Matches played in class": 4, "Guests with nothing else": 5}
    assert counted(owner.get(f"/c/{classroom}/delete/")) == of_class
    assert counted(admin.get(f"/admin/games/classroom/{classroom.pk}/delete/")) == of_class
    assert counted(owner.get("/accounts/delete/")) == of_class | {"Decks": 1}
    assert counted(admin.get(f"/admin/games/player/{classroom.owner_id}/delete/")) == of_class | {"Decks": 1}
    assert browser(guest()).get(f"/c/{classroom}/delete/").status_code == 403
    before = Player.objects.count()
    owner.post("/accounts/delete/")
    assert (Match.objects.count(), before - Player.objects.count()) == (0, 5 + 1)


def test_keep_days_counts_from_a_classes_last_use_whether_or_not_it_was_finished():
    between, finished, planned = play_round(class_of(2)), play_round(class_of(2, planned=1)), class_of(0)
    site.change(keep_days=3)
    age(4)
    # Neither is a use of the class.
    roll.join(finished, finished.members.first().player)
    rounds.move_on(between.pk)
    call_command("prune")
    assert (list(Classroom.objects.all()), Member.objects.count(), Match.objects.count()) == ([planned], 0, 0)


def test_equal_decks_are_stored_once_and_go_with_their_last_match():
    one, other = play_round(class_of(6)), play_round(class_of(3))
    assert everything_stored().count("Make 10") == 1
    by_its_owner(one)
    assert Match.objects.get().deck.title == "Make 10"
    by_its_owner(other)
    assert "Make 10" not in everything_stored()
