import json
import re
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import log
from games.engine.deck import PICTURES, PLAYING_CARDS
from games.engine.frames import next_frame
from games.engine.races import story
from games.engine.results import results
from games.engine.simulation import SIMULATED_LEVELS, bot_entrants, simulate
from games.engine.verifier import verify
from games.variants import PRESETS
from games.variants.one_pile.options import OnePileOptions
from tests.support.logs import accept
from tests.support.ordeals import SEAT, Ordeal
from tests.support.tables import LETTERS, PileScene


def test_everybody_in_time_gets_a_star_and_the_quickest_a_second():
    scene = PileScene(seats=5, allowances=[0, 0, 0, 0, 100]).flip(2)
    verdicts = [scene.call(seat, ms).verdict for seat, ms in enumerate([400, 420, 421, 1200, 1201])]
    assert verdicts == ["right", "right", "right", "right", "late"]
    scored = scene.settle()
    assert (scored.quickest, scored.stars, scene.state.pile) == ((0, 1), (2, 2, 1, 1, 0), ())


def test_the_quickest_eye_wins_from_far_away():
    scene = PileScene(allowances=[60, 360]).flip(2)
    scene.call(0, 400)
    scene.call(1, 360, delay_ms=300)
    assert scene.settle().quickest == (1,)


def test_a_handicap_counts_only_for_the_second_star():
    scene = PileScene(handicaps=[2000, 0]).flip(2)
    scene.call(0, 300)
    scene.call(1, 1100)
    assert scene.settle().stars == (1, 2)


def test_a_lone_player_gets_no_second_star_and_waits_for_nobody():
    scene = PileScene(seats=1).flip(2)
    slap = scene.call(0, 300)
    scored = scene.settle()
    assert (scored.quickest, scored.stars, scored.at_ms) == ((), (1,), slap.at_ms)


def test_every_card_gets_the_same_look_and_a_missed_pair_is_cleared():
    scene = PileScene("a b B", allowances=[60, 200]).flip(3)
    scene.call(0, 300)
    scene.settle()
    scene.flip(2)
    assert scene.settle().stars == (2, 0)
    assert [event.at_ms for event in scene.events if event.type != "called"] == [
        0,
        1200,
        2600,
        4000,
        5400,
        6600,
        8000,
        9400,
    ]


def test_a_mistake_costs_a_star_at_once_and_nobody_goes_below_none():
    scene = PileScene("a A b c").flip(2)
    scene.call(0, 300)
    scene.settle()
    scene.flip(2)
    assert [scene.call(seat, 500).verdict for seat in (0, 1)] == ["wrong", "wrong"]
    assert scene.state.stars == (1, 0)


def test_a_slow_answer_is_free_and_a_guess_before_the_card_is_not():
    scene = PileScene("a A b B", seats=3, pace_ms=500).flip(2)
    scene.settle()
    assert scene.call(0, 700).verdict == "late"
    assert scene.flip().call(1, 300).verdict == "late"
    scene.flip()
    assert scene.call(2, 99).verdict == "wrong"
    assert scene.call(2, 300) is None


def test_a_restart_leaves_the_pair_open_for_those_who_were_cut_off():
    scene = PileScene().flip(2)
    scene.call(0, 300)
    assert [event.type for event in scene.restart()] == ["resumed"]
    scene.call(1, 900)
    assert scene.settle().stars == (2, 1)


def test_even_makes_up_for_the_median_and_charges_for_stars():
    scene = PileScene(seats=3, even=True, pace_ms=2500).flip(2)
    scene.call(0, 600)
    scene.call(1, 1400)
    assert scene.settle().handicaps == (1000, 100, 0)
    scene.flip(2)
    for seat, ms in [(0, 800), (1, 1400), (2, 2000)]:
        scene.call(seat, ms)
    scored = scene.settle()
    assert (scored.stars, scored.handicaps) == ((3, 3, 1), (1500, 800, 0))
    assert scene.state.rematch_handicaps == (0, 0, 0)


def test_a_snap_time_charges_the_pace_for_a_miss_and_a_second_for_a_mistake():
    scene = PileScene("a A b c C").flip(2)
    scene.call(0, 400)
    scene.call(1, 500)
    scene.settle()
    scene.flip(2).call(0, 300)
    scene.flip().call(0, 603)
    played = scene.play_out()
    verify(played)
    first, second = results(played)
    assert (first.snap_ms, second.snap_ms) == (round((400 + 603 + 3 * 1200 + 1000) / 5), (500 + 4 * 1200) / 5)
    assert (first.place, first.stars, first.pairs_found, first.races_won, first.mistakes) == (1, 3, 2, 2, 1)
    assert (played.events[-1].reason, [race.winners for race in story(played).races]) == ("last_pair", [[0], [0]])


def test_a_leaver_comes_last_without_a_snap_time_whatever_their_bot_does():
    scene = PileScene().flip(2)
    scene.keep(scene.referee.leave(scene.now, 0))
    scene.call(0, 400)
    leaver, stayer = results(scene.play_out())
    assert (leaver.place, leaver.pairs_found, leaver.races_won, leaver.snap_ms, stayer.place) == (2, 0, 0, None, 1)


def shares(preset, *levels, matches):
    won, fewest_stars = [0.0] * len(levels), 99
    for seed in range(matches):
        chosen = [SIMULATED_LEVELS[level] for level in levels]
        *_, scored, ended = simulate(PRESETS[preset], bot_entrants(len(levels)), chosen, Random(seed))
        fewest_stars = min(fewest_stars, *scored.stars)
        for seat in ended.winners:
            won[seat] += 1 / len(ended.winners) / matches
    return won, fewest_stars


def test_pressing_on_every_card_does_not_pay():
    assert shares("one_pile", "masher", "quick", "quick", matches=30)[0][0] < 0.1


def test_in_junior_a_slow_child_wins_half_and_everybody_ends_with_stars():
    won, fewest_stars = shares("junior_pile", "gentle", "quick", matches=200)
    assert 0.4 < won[0] < 0.6
    assert fewest_stars > 5


OPTIONS = st.builds(
    OnePileOptions,
    pairs=st.integers(5, 12),
    pace_ms=st.sampled_from([100, 500, 1200, 5000]),
    tie_ms=st.sampled_from([0, 20, 200]),
    even=st.booleans(),
    deck=st.sampled_from([PLAYING_CARDS, PICTURES, LETTERS]),
)


@settings(max_examples=50)
@given(OPTIONS, st.lists(SEAT, min_size=1, max_size=12), st.integers(0, 2**32))
def test_a_match_keeps_its_run_secret_and_ends_in_a_log_that_proves_its_stars(options, seats, seed):
    ordeal = Ordeal(options, seats, seed)
    ordeal.play()
    written = log.dump(log.Log(options, ordeal.players, ordeal.stored))
    kept = accept(written)
    assert log.dump(kept) == written

    state, stars, turned = kept.options.game.state(kept.options, kept.players), [0] * len(seats), []
    for event in kept.events:
        frame = next_frame(state, event)
        turned += [event.card] if event.type == "flipped" else []
        assert set(re.findall(r'"(c\d+)"', json.dumps(frame))) <= set(turned)
        if event.type == "called" and event.verdict == "wrong":
            stars[event.seat] = max(0, stars[event.seat] - 1)
        elif event.type == "scored":
            calls = frame["race"]["calls"]
            assert all(call["press_ms"] <= options.pace_ms for call in calls)
            for call in calls:
                stars[call["seat"]] += 1 + (
                    len(seats) > 1 and call["moment_ms"] - calls[0]["moment_ms"] <= options.tie_ms
                )
        assert list(frame["state"]["stars"]) == stars
    assert (turned, state.races_settled) == (list(kept.events[0].run), options.pairs)
    assert all(race.lanes for race in story(kept).races)
