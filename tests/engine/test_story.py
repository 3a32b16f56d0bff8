from games.engine.races import Highlight, Lane, Slip, story
from tests.support.logs import Script, kept_log


def pair(**options):
    return Script("AC 3C", "AD 4C", "2C 4D", **options).flip(0, "AC").flip(1, "AD")


def test_a_lane_has_the_press_the_handicap_and_the_arrival():
    [race] = story(pair(handicaps=[100]).call(0, 350).call(1, 400, lag_ms=300).won(1, "AC AD").ended()).races
    assert (race.opened, race.last_call, race.settled, race.winners, race.margin_ms) == (4, 5, 6, [1], 50)
    assert race.lanes == [
        Lane(5, 1, "right", press_ms=400, handicap_ms=0, moment_ms=400, arrival_ms=700),
        Lane(4, 0, "right", press_ms=350, handicap_ms=100, moment_ms=450, arrival_ms=350),
    ]


def test_a_runner_up_who_is_heard_after_the_race_still_has_a_lane():
    told = story(pair().call(0, 400).won(0, "AC AD").call(2, 470, "late").ended())
    assert [(lane.seat, lane.moment_ms) for lane in told.races[0].lanes] == [(0, 400), (2, 470)]
    assert (told.races[0].margin_ms, told.slips) == (70, [])


def test_a_ties_margin_spans_all_who_tie():
    script = pair().call(0, 400).call(1, 405).call(2, 418).add("tied", seats=[0, 1, 2], cards=["AC", "AD"])
    assert story(script.ended()).races[0].margin_ms == 18


def test_a_slow_answer_that_names_the_next_flip_is_timed_from_the_pair_and_is_not_the_quickest():
    told = story(pair().call(0, 400).won(0, "AC AD").flip(2, "2C", after_ms=900).call(1, 150, "late").ended())
    assert [lane.press_ms for lane in told.races[0].lanes] == [400, 1050]
    assert told.quickest == Highlight(seq=4, seat=0, figure=400)


def test_a_late_call_for_a_covered_pair_belongs_to_no_race():
    script = pair().flip(2, "2C").flip(0, "3C").call(1, 200, "late").flip(1, "4C").flip(2, "4D")
    told = story(script.call(0, 500).won(0, "AD 4C 2C 4D").ended())
    assert told.slips == [Slip(call=6, saw=5, why="gone")]
    assert (len(told.races[0].lanes), told.races[0].margin_ms, told.closest) == (1, None, None)


def test_the_wrong_word_has_a_last_lane_and_a_slip_that_knows_its_penalty():
    script = pair().call(0, 400).call(2, 300, "wrong", word="pot", lag_ms=110).won(0, "AC AD")
    told = story(script.add("paid", seat=2, to=1, card="2C").ended())
    assert [(lane.seat, lane.verdict) for lane in told.races[0].lanes] == [(0, "right"), (2, "wrong")]
    assert (told.slips, told.races[0].margin_ms) == ([Slip(call=5, saw=3, why="wrong_word", paid=7)], None)


def test_a_call_that_was_too_quick_saw_the_table_before_the_card():
    assert story(pair().call(2, 40, "wrong").ended()).slips == [Slip(call=4, saw=2, why="too_quick")]


def test_the_highlights_are_the_closest_race_the_quickest_snap_and_the_biggest_haul():
    told = story(kept_log("all-cards"))
    assert (told.closest, told.quickest, told.biggest.figure) == (Highlight(47, 1, 3), Highlight(39, 1, 347), 13)


def test_the_quickest_snap_need_not_have_won():
    assert story(pair(handicaps=[500]).call(0, 300).call(1, 700).won(1, "AC AD").ended()).quickest.seat == 0


def test_a_call_that_is_heard_after_the_race_has_the_head_start_from_before_it():
    script = pair(even=True, mode="slap", handicaps=[0, 500]).call(0, 600).won(0, "AC AD", handicaps=[400, 0, 0])
    [race] = story(script.call(1, 450, "late", lag_ms=200, handicap_ms=0).ended()).races
    assert (race.lanes[1].handicap_ms, race.margin_ms) == (500, 350)


def test_a_call_that_found_the_pair_covered_is_not_in_the_race_when_its_rank_pairs_again():
    script = Script("AC 3C", "AD AH", "2C AS").flip(0, "AC").flip(1, "AD").flip(2, "2C", 100).flip(0, "3C", 100)
    script.call(1, 300, "late", flip=3).flip(1, "AH", 400).flip(2, "AS", 100)
    told = story(script.call(0, 900, flip=3).won(0, "AD AH 2C AS").ended())
    assert ([lane.seat for lane in told.races[0].lanes], told.slips) == ([0], [Slip(call=6, saw=3, why="gone")])
