from tests.support.tables import Scene

# After two flips the sevens pair; the third flip covers one of them.
SEVENS = ("7H 2C 3C 4C 5C", "7S 3D 4D 5D 2D")


def with_a_pot():
    """Sevens in the pot, and then a seven flipped."""
    scene = Scene("7H 7C 3C 4C", "7S 3D 4D 2D").flip(2)
    scene.call(0, 400)
    scene.call(1, 400)
    scene.settle()
    return scene.flip()


def test_a_call_on_a_pair_is_right():
    assert Scene(*SEVENS).flip(2).call(0, 400).verdict == "right"


def test_a_call_on_no_pair_is_wrong_and_paid_at_once():
    scene = Scene(*SEVENS).flip()
    call = scene.call(1, 400)
    assert (call.verdict, scene.state.why_wrong(call)) == ("wrong", "no_pair")
    assert (scene.last("paid").seat, scene.last("paid").to, scene.last("paid").card) == (1, 0, "7S")


def test_the_wrong_word_is_a_mistake():
    scene = Scene(*SEVENS).flip(2)
    call = scene.call(0, 400, "pot")
    assert (call.verdict, scene.state.why_wrong(call)) == ("wrong", "wrong_word")
    assert with_a_pot().call(0, 400, "snap").verdict == "wrong"


def test_snap_pot_is_right_when_a_pile_pairs_with_the_pot():
    assert with_a_pot().call(1, 400, "pot").verdict == "right"


def test_slap_mode_ignores_the_word():
    assert Scene(*SEVENS, mode="slap").flip(2).call(0, 400, "pot").verdict == "right"


def test_a_pair_that_nobody_called_can_be_called_while_it_shows():
    assert Scene("7H 2C", "7S 2D", "9C 2H").flip(3).call(2, 400).verdict == "right"


def test_being_second_is_late_and_costs_nothing():
    scene = Scene(*SEVENS).flip(2)
    scene.call(0, 400)
    late = scene.call(1, 700)
    assert (late.verdict, scene.types_after(late)) == ("late", [])


def test_a_pair_that_was_covered_while_the_call_travelled_is_late():
    scene = Scene(*SEVENS).flip(2)
    assert scene.call(1, 1050, flip=scene.state.flip).verdict == "late"
    assert scene.state.table.hands[0].top == "2C"


def test_a_slow_answer_to_the_card_before_is_late_for_one_second():
    assert Scene(*SEVENS, pace_ms=2000).flip(3).call(1, 1000).verdict == "late"
    assert Scene(*SEVENS, pace_ms=2000).flip(3).call(1, 1001).verdict == "wrong"


def test_a_call_under_100_ms_cannot_be_an_answer_to_that_card():
    scene = Scene(*SEVENS).flip(2)
    call = scene.call(0, 99)
    assert (call.verdict, scene.state.why_wrong(call)) == ("wrong", "too_quick")
    assert Scene(*SEVENS).flip(2).call(0, 100).verdict == "right"


def test_a_call_under_100_ms_answers_the_table_before_that_card():
    assert Scene("7H 2C", "7S 2D", "9C 2H").flip(3).call(0, 50).verdict == "right"


def test_a_call_under_100_ms_saw_the_table_before_the_shuffle():
    scene = Scene("2C 7H", "3D 7S 2D 2H").flip(5)
    assert scene.events[-2].type == "recycled"
    assert scene.state.sight(scene.state.flip, 50).pairs == {("snap", "7")}


def test_no_call_is_too_quick_for_a_flip_made_before_play_resumed():
    scene = Scene(*SEVENS).flip(2)
    scene.restart()
    assert scene.call(0, 50).verdict == "right"


def test_a_pair_is_not_won_twice_even_if_its_rank_pairs_again():
    scene = Scene("7H 7C 2C", "7S 7D 2D").flip(2)
    first_pair = scene.state.flip
    scene.call(0, 400)
    scene.settle()
    scene.flip(2)
    assert scene.call(1, scene.now - scene.state.flips[first_pair].at_ms, flip=first_pair).verdict == "late"


def test_only_a_players_first_call_on_a_flip_counts():
    scene = Scene(*SEVENS).flip()
    assert scene.call(1, 300).verdict == "wrong"
    assert scene.call(1, 350) is None


def test_calls_before_the_first_flip_or_in_a_pause_are_not_recorded():
    scene = Scene(*SEVENS)
    assert scene.referee.call(10, 0, "snap", 0, 10, 0) == []
    scene.flip(2).referee.pause(scene.now)
    assert scene.call(0, 400) is None


def test_a_player_who_is_out_cannot_call():
    scene = Scene("7H", "7S 2D 3D", "2C 3C").flip(2)
    scene.call(1, 400)
    scene.settle()
    assert scene.last("out").seat == 0
    assert scene.flip().call(0, 400) is None
