import pytest

from games.engine.frames import newest_frame
from games.engine.log import Log
from games.engine.results import results
from tests.support.tables import Scene


def results_of(scene):
    return results(Log(scene.options, scene.players, scene.events))


def played_to_the_limit(scene):
    while not scene.state.ended:
        scene.step()
    return results_of(scene)


def test_places_go_by_cards_and_then_last_out_first():
    scene = Scene("2C 3C 4C", "5C", "2D", "3D 4D", time_limit_s=10).flip()
    scene.call(1, 300)
    scene.call(2, 400)
    assert [(result.place, result.cards) for result in played_to_the_limit(scene)] == [(1, 5), (4, 0), (3, 0), (2, 2)]


def test_someone_who_left_comes_last_whatever_their_bot_holds():
    scene = Scene("2C 3C 4C", "2D", "3D", time_limit_s=10).flip()
    scene.keep(scene.referee.leave(scene.now, 0))
    assert [result.place for result in played_to_the_limit(scene)] == [3, 1, 1]


def test_a_stopped_match_has_no_places():
    scene = Scene("2C", "2D").flip()
    scene.keep(scene.referee.stop(scene.now, "stopped"))
    assert [result.place for result in results_of(scene)] == [None, None]


def test_reactions_count_late_calls_but_not_mistakes_or_answers_to_an_earlier_card():
    scene = Scene("7H 2C 8C 3C 9C", "7S 3D 8D 2D 4D", time_limit_s=10).flip(2)
    scene.call(0, 400)
    scene.call(1, 650)
    scene.flip().call(1, 200, "pot")
    scene.flip(2).flip().call(0, 150)
    first, second = played_to_the_limit(scene)
    assert (first.races_won, first.mistakes, first.best_ms) == (1, 0, 400)
    assert (second.races_won, second.mistakes, second.best_ms, second.typical_ms) == (0, 1, 650, 650)


def test_what_a_bot_does_for_a_leaver_is_not_theirs_and_wins_them_nothing():
    scene = Scene("7H", "7S").flip()
    scene.keep(scene.referee.leave(scene.now, 0))
    scene.flip().call(0, 400)
    scene.settle()
    leaver, stayer = results_of(scene)
    assert (leaver.place, leaver.races_won, leaver.best_ms, stayer.place) == (2, 0, None, 1)
    last = newest_frame(Log(scene.options, scene.players, scene.events))
    assert (last["event"]["winners"], last["outcome"]) == ((0,), {"ending": "stand_in", "winners": [1]})


@pytest.mark.parametrize(
    ("leavers", "stop_reason", "outcome"),
    [
        ([0], "gave_up", {"ending": "gave_up", "winners": [1]}),
        ([0], "", {"ending": "gave_up", "winners": [1]}),
        ([0], "stopped", {"ending": "moderator", "winners": []}),
        ([0], "owner", {"ending": "owner", "winners": []}),
        ([], "", {"ending": "stopped", "winners": []}),
        ([0, 1], "gave_up", {"ending": "all_left", "winners": []}),
    ],
)
def test_a_stop_is_explained_by_its_reason_or_else_by_the_log(leavers, stop_reason, outcome):
    scene = Scene("2C 3C", "2D").flip()
    for seat in leavers:
        scene.keep(scene.referee.leave(scene.now, seat))
    scene.keep(scene.referee.stop(scene.now, "stopped"))
    assert newest_frame(Log(scene.options, scene.players, scene.events), stop_reason)["outcome"] == outcome
