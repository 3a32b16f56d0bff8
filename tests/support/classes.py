"""A class with its members, and rounds played out by hand."""

from random import Random

from games.engine.sitting import Sitting
from games.models import Classroom, Match
from games.services.classes import roll, rounds
from games.services.decks.built_in import DECKS
from games.services.storage import store
from games.variants import PRESETS
from games.variants.one_pile.options import OnePileOptions
from tests.support.matches import guest

BONDS = OnePileOptions(pairs=5, deck=DECKS["bonds10"], pace_ms=2500)


def class_of(size, *, preset="one_pile", options=BONDS, planned=3, naming="typed"):
    """Its members are called "Child 0" and so on."""
    options = options if preset == "one_pile" else PRESETS[preset]
    classroom = roll.open_class(guest("Teacher"), preset, options, planned, naming)
    for number in range(size):
        roll.join(classroom, guest(f"Child {number}"), is_new=True)
    return fresh(classroom)


def fresh(classroom):
    return Classroom.objects.get(pk=classroom.pk)


def tables(classroom):
    return list(classroom.matches.filter(round=fresh(classroom).round).order_by("pk"))


def play_table(match, press, away=()):
    """`press(name, cards)` gives the time of that child's slap on the pile, or None. Those `away` are not connected."""
    Match.objects.filter(pk=match.pk).update(host_token="test")
    here = [seat for seat in match.seats.all() if seat.name not in away]
    state = match.options.game.state(match.options, [seat.entrant for seat in match.seats.all()])
    sitting = Sitting(state, {}, Random(match.code))
    sitting.connect({seat.number: 0 for seat in here})
    events = sitting.start(0)
    while (deadline := sitting.deadline) is not None:
        events += sitting.advance(max(deadline, state.at_ms))
        if events[-1].type == "flipped":
            texts = [match.deck.cards[card].text for card in state.pile] if match.deck else bool(state.pairs)
            for ms, seat in sorted((ms, seat.number) for seat in here if (ms := press(seat.name, texts))):
                events += sitting.call(state.flip_at_ms + ms, seat, "snap", state.flip, ms, 0)
    assert store.append_all("test", [store.Append(match.pk, events)]) == [True]


def makes_ten(texts):
    return len(texts) == 2 and sum(map(int, texts)) == 10


def by_number(name, texts):
    """Child 0 is the quickest."""
    return makes_ten(texts) and 300 + 50 * int(name.split()[1])


def play_round(classroom, press=by_number, away=(), **how):
    rounds.start(classroom, classroom.owner, **how)
    for match in tables(classroom):
        play_table(match, press, away)
    rounds.move_on(classroom.pk)
    return fresh(classroom)
