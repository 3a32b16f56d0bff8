"""What each game of `games.play.game` makes of its events. Its functions take that game's own state."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from games.play.options import AnyOptions, OnePileOptions, Options
from games.record.base_verifier import BaseVerifier
from games.record.log import Log
from games.record.one_pile import results as one_pile_results
from games.record.one_pile import story as one_pile_story
from games.record.one_pile import verifier as one_pile_verifier
from games.record.one_pile import view as one_pile_view
from games.record.piles import results, story, verifier, view
from games.record.races import Story
from games.rules.events import BaseEvent

AnyResult: TypeAlias = results.Result | one_pile_results.Result
RESULT_FIELDS = tuple(dict.fromkeys(results.Result._fields + one_pile_results.Result._fields))


class Recorder(NamedTuple):
    verifier: type[BaseVerifier]
    # A frame's `table`, and the game's own part of its `state`.
    view: Callable[[Any], tuple[dict[str, Any], dict[str, Any]]]
    # What a frame adds about an event, from the state just before it.
    explain: Callable[[Any, BaseEvent], dict[str, Any]]
    # For a replay: each seat's hidden cards, if seats hold any.
    face_down: Callable[[Any], list[str]]
    # From the final state, a seat, its place and its own moves. The fields are those of a Seat's row.
    result: Callable[[Any, int, int | None, list[BaseEvent]], AnyResult]
    # From the log and a state before the deal.
    story: Callable[[Log, Any], Story]


_RECORDERS = {
    Options.game: Recorder(verifier.Verifier, view.view, view.explain, view.face_down, results.result, story.story),
    OnePileOptions.game: Recorder(
        one_pile_verifier.Verifier,
        one_pile_view.view,
        one_pile_view.explain,
        lambda _: [],
        one_pile_results.result,
        one_pile_story.story,
    ),
}


def recorder_of(options: AnyOptions) -> Recorder:
    return _RECORDERS[options.game]
