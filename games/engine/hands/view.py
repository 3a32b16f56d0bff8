"""What replays and teachers are told."""

from collections import Counter
from collections.abc import Sequence

from games.engine.events import BaseEvent
from games.engine.hands.events import Won
from games.engine.hands.options import HandsOptions
from games.engine.hands.state import HandsState


def face_down(state: HandsState) -> list[str]:
    return ["".join(state.face_down(seat)) for seat in range(len(state.handicaps))]


def progress(options: HandsOptions, events: Sequence[BaseEvent]) -> tuple[float, Counter[int]]:
    """A race that is won counts as a star."""
    share = events[-1].at_ms / 1000 / options.time_limit_s if events else 0
    return share, Counter(event.seat for event in events if isinstance(event, Won))
