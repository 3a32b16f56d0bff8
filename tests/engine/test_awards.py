"""Every award is true of its player. The truth is worked out from the events, and not from the stored figures."""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.awards import awards
from games.engine.log import Log
from games.engine.results import results
from games.variants.one_pile.options import OnePileOptions
from games.variants.one_pile.result import OnePileResult
from games.variants.piles.options import PilesOptions
from tests.support.ordeals import SEAT, Ordeal


def figures(**own):
    return OnePileResult(place=own.pop("place", 9), answers=[("a", "b", None)] * 5, **own)


def deeds(log, seat):
    gone = next((event.seq for event in log.events if event.type == "left" and event.seat == seat), None)
    events, state = log.events[:gone], log.final_state()
    calls = [event for event in events if event.type == "called" and event.seat == seat]
    return SimpleNamespace(
        stayed=gone is None,
        came=sum(event.type == "scored" and seat not in event.away for event in events),
        score=state.scores[seat],
        right=sum(call.verdict == "right" for call in calls),
        wrong=sum(call.verdict == "wrong" for call in calls),
        times=[call.credited_ms for call in calls if state.answers_its_flip(call)],
        races=sum(
            event.seat == seat if event.type == "won" else seat in getattr(event, "quickest", ()) for event in events
        ),
    )


TRUE_IF = {
    "winner": lambda me, rest, _: rest and me.stayed and all(me.score >= each.score for each in rest if each.stayed),
    "every_pair": lambda me, _, pairs: pairs and me.stayed and me.right == me.came,
    "quickest": lambda me, rest, _: rest and all(min(me.times) <= ms for each in rest for ms in each.times),
    "most_races": lambda me, rest, _: me.races and me.races >= max(each.races for each in rest),
    "most_pairs": lambda me, rest, pairs: pairs and me.right and me.right >= max(each.right for each in rest),
    "no_mistakes": lambda me, *_: me.times and not me.wrong,
    "won_a_race": lambda me, *_: me.races,
    "flash": lambda me, *_: min(me.times) < 1000,
    "spotted": lambda me, *_: me.times,
    "had_a_go": lambda me, *_: me.wrong,
    "never_fooled": lambda me, *_: not me.wrong,
}
PACES = st.sampled_from([100, 500, 2000])
MATCHES = st.tuples(
    st.builds(PilesOptions, pace_ms=PACES, time_limit_s=st.sampled_from([10, 60]), ranks=st.just(6)),
    st.lists(SEAT, min_size=2, max_size=12),
) | st.tuples(st.builds(OnePileOptions, pairs=st.just(5), pace_ms=PACES), st.lists(SEAT, min_size=1, max_size=12))


@settings(max_examples=100)
@given(MATCHES, st.integers(0, 2**32))
def test_every_award_is_true_of_its_player(match, seed):
    ordeal = Ordeal(*match, seed)
    ordeal.play()
    log = Log(ordeal.options, ordeal.players, ordeal.stored)
    pairs, did = getattr(log.options, "pairs", None), [deeds(log, seat) for seat in range(len(log.players))]
    given_out = awards(results(log), left=log.final_state().left)
    for seat, (me, award) in enumerate(zip(did, given_out, strict=True)):
        assert TRUE_IF[award](me, did[:seat] + did[seat + 1 :], pairs), award


def test_a_player_with_two_merits_leaves_one_to_somebody_who_has_no_other():
    seats = [
        figures(place=1, races_won=9, best_ms=1300),
        figures(pairs_found=5, best_ms=1200, mistakes=1),
        figures(pairs_found=5, best_ms=1400, mistakes=1),
        figures(mistakes=2),
        figures(),
    ]
    assert awards(seats) == ["winner", "quickest", "every_pair", "had_a_go", "never_fooled"]


def test_a_person_comes_before_a_bot_and_nobody_is_fobbed_off_for_the_sake_of_variety():
    slow = {"best_ms": 1500, "mistakes": 1}
    assert awards([figures(**slow)] * 3, bots=[0, 2]) == [
        "spotted",
        "quickest",
        "quickest",
    ]
