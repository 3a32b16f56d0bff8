import pytest

from games.models import Match, Player, codes
from games.services.common.refusals import Refused
from games.services.matches import finding, interruptions, lobby
from games.services.people import history
from games.variants.piles.options import PilesOptions
from tests.support.matches import guest, waiting_match

pytestmark = pytest.mark.django_db


def seated(match):
    return [(seat.number, seat.name) for seat in match.seats.all()]


def refusal(action, *arguments, **named):
    with pytest.raises(Refused) as refused:
        action(*arguments, **named)
    return refused.value.code


def test_joining_twice_takes_one_seat():
    match, bo = waiting_match(guest(), size=4), guest("Bo")
    lobby.join(match, bo)
    lobby.join(match, bo, "Bo again")
    assert seated(match) == [(0, "Ada"), (1, "Bo")]


def test_a_device_holds_four_seats_at_most():
    match = waiting_match(ada := guest(), size=6)
    for name in "BCD":
        lobby.join(match, ada, name, shared=True)
    assert refusal(lobby.join, match, ada, "E", shared=True) == "device_full"


def test_nobody_joins_a_full_a_locked_or_a_started_table():
    ada = guest()
    full, locked, started = waiting_match(ada, bots=1), waiting_match(ada, size=4), waiting_match(ada, bots=1, size=4)
    lobby.set_locked(locked, ada, True)
    lobby.start(started, ada)
    assert [refusal(lobby.join, match, guest()) for match in (full, locked, started)] == [
        "table_full",
        "locked",
        "started",
    ]


def test_the_start_drops_the_empty_seats():
    match = waiting_match(ada := guest(), guest("Bo"), bots=2, size=12)
    lobby.start(match, ada)
    match.refresh_from_db()
    assert (match.size, seated(match)) == (4, [(0, "Ada"), (1, "Bo"), (2, "Otter"), (3, "Heron")])


def test_starting_needs_two_seats():
    assert refusal(lobby.start, waiting_match(ada := guest(), size=4), ada) == "too_few"


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        (lobby.start, ()),
        (lobby.add_bot, ("quick",)),
        (lobby.remove, (0,)),
        (lobby.set_handicap, (0, 500)),
        (lobby.set_locked, (True,)),
        (lobby.step_back, ()),
    ],
)
def test_only_the_creator_arranges_the_table(action, arguments):
    match = waiting_match(guest(), bo := guest("Bo"), size=4)
    assert refusal(action, match, bo, *arguments) == "not_creator"


def test_bots_come_and_go_under_names_of_their_own():
    match = waiting_match(ada := guest(), bots=2, size=4)
    lobby.remove(match, ada, 2)
    lobby.add_bot(match, ada, "quick")
    lobby.add_bot(match, ada, "gentle")
    assert seated(match) == [(0, "Ada"), (1, "Badger"), (2, "Otter"), (3, "Heron")]


def test_removing_a_player_frees_every_seat_of_their_device():
    match = waiting_match(ada := guest(), bo := guest("Bo"), size=4)
    lobby.join(match, bo, "Kit", shared=True)
    lobby.remove(match, ada, 2)
    assert (seated(match), refusal(lobby.join, match, bo)) == ([(0, "Ada")], "removed")


def test_one_seat_of_a_shared_device_is_removed_alone_and_only_once():
    match = waiting_match(ada := guest(), bo := guest("Bo"), size=4)
    lobby.join(match, bo, "Kit", shared=True)
    occupant = match.seats.get(name="Bo").pk
    lobby.remove(match, ada, None, occupant)
    lobby.join(match, guest("Cy"))
    lobby.remove(match, ada, 1, occupant)
    assert (seated(match), match.removed.count()) == ([(0, "Ada"), (1, "Cy"), (2, "Kit")], 0)
    assert not history.own_seats(bo).exists()


def test_a_removal_is_undone_even_at_a_locked_table():
    match = waiting_match(ada := guest(), bo := guest("Bo"))
    lobby.remove(match, ada, None, bo.seats.get().pk)
    assert refusal(lobby.join, match, bo) == "removed"
    lobby.set_locked(match, ada, True)
    for _ in range(2):
        lobby.let_back(match, ada, bo.pk)
    lobby.join(match, bo)
    assert [(seat.name, seat.held) for seat in match.seats.all()] == [("Ada", False), ("Bo", False)]


def test_the_owner_cannot_be_removed_and_takes_the_controls_back():
    match = waiting_match(ada := guest(), bo := guest("Bo"), size=3)
    lobby.pass_on_role(match, bo.pk)
    assert refusal(lobby.remove, match, bo, 0) == "owner"
    lobby.add_bot(match, ada, "quick")
    assert refusal(lobby.start, match, bo) == "not_creator"


def test_an_owner_who_has_left_is_not_called_back_but_may_come_back_past_a_lock():
    match = waiting_match(ada := guest(), bo := guest("Bo"))
    interruptions.give_up(match, ada)
    lobby.set_locked(match, bo, True)
    lobby.return_role(match)
    assert (finding.running_match(ada), Match.objects.get().creator) == (None, bo)
    lobby.join(match, ada)
    assert Match.objects.get().creator == ada


def test_the_number_of_seats_changes_but_never_unseats_anybody():
    match = waiting_match(ada := guest(), guest("Bo"), bots=1, size=8)
    assert refusal(lobby.set_size, match, ada, 2) == "too_few_seats"
    lobby.set_size(match, ada, 3)
    assert seated(match) == [(0, "Ada"), (1, "Bo"), (2, "Otter")]
    assert refusal(lobby.join, match, guest()) == "table_full"


def test_a_seat_takes_the_name_of_this_moment_and_none_is_made_for_somebody_who_is_gone():
    match, bo = waiting_match(guest(), size=3), guest("Bo")
    Player.objects.filter(pk=bo.pk).update(name="Robin")
    lobby.join(match, bo)
    assert [seated(each)[-1][1] for each in (match, waiting_match(bo, size=2))] == ["Robin", "Robin"]
    Player.objects.filter(pk=(cy := guest("Cy")).pk).delete()
    assert refusal(lobby.join, match, cy) == refusal(lobby.play_now, cy) == "signed_out"
    assert refusal(finding.find_players, cy) == "signed_out"


def test_a_teacher_gives_up_their_seat_and_keeps_the_controls():
    match = waiting_match(teacher := guest(), guest("Bo"), guest("Cy"))
    lobby.step_back(match, teacher)
    lobby.set_handicap(match, teacher, 2, 400)
    lobby.start(match, teacher)
    assert [(seat.name, seat.handicap_ms) for seat in match.seats.all()] == [("Bo", 0), ("Cy", 400)]


def test_a_code_that_is_taken_is_drawn_again(monkeypatch):
    taken = waiting_match(guest(), size=2).short_code
    draws = iter(taken + "B2" * 8)
    monkeypatch.setattr(codes.secrets, "choice", lambda _: next(draws))
    assert lobby.new_match(PilesOptions()).code == "B2" * 8


def test_codes_cannot_spell_words():
    for code in (codes.new_code() for _ in range(500)):
        assert code[::2].isalpha() and code[1::2].isdigit()  # noqa: PT018
        assert not set(code) & set("AEIOUY0134")
