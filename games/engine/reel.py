"""All that the replay viewer needs of a finished match, as JSON. It holds the face-down cards.

Its frames are the live ones, less what each repeats of the one before. The viewer's reel.js makes them whole again.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from games.engine.frames import Frame, next_frame
from games.engine.log import Log
from games.engine.races import Story, story
from games.engine.results import results


def reel(log: Log, stop_reason: str = "", told: Story | None = None) -> bytes:
    """Encoded a frame at a time, so that live matches get their turn. It has no "<", so it can lie inside a page."""
    head = {
        "options": log.options.settings,
        "junior": log.options.junior,
        "deck": log.options.deck and log.options.deck.shown,
        "players": log.players,
        "results": results(log, stop_reason),
        "story": told or story(log),
    }
    changes = b",".join(_encode(change) for change in _changes(log, stop_reason))
    return _encode(head)[:-1] + b',"changes":[' + changes + b"]}"


def _encode(value: object) -> bytes:
    return msgspec.json.encode(value).replace(b"<", rb"\u003c")


def _changes(log: Log, stop_reason: str) -> Iterator[Frame]:
    state, face_down = log.options.game.state(log.options, log.players), log.options.game.face_down
    before: Frame = {"table": {}, "state": {}}
    hands_before: dict[int, Frame] = {}
    for event in log.events:
        frame = next_frame(state, event, stop_reason)
        piles = zip(frame["table"].pop("seats", ()), face_down(state), strict=True)
        hands = {seat: shown | {"hidden": hidden} for seat, (shown, hidden) in enumerate(piles)}
        change = frame | {part: _differences(before[part], frame[part]) for part in ("table", "state")}
        change["seats"] = _differences(hands_before, hands)
        yield {name: value for name, value in change.items() if value and name not in ("type", "seq")}
        before, hands_before = frame, hands


def _differences(before: dict[Any, Any], after: dict[Any, Any]) -> dict[Any, Any]:
    return {name: value for name, value in after.items() if name not in before or value != before[name]}
