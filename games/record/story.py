"""The story of a finished match."""

from games.play.game import new_state
from games.record.log import Log
from games.record.races import Highlight, Lane, Race, Slip, Story
from games.record.recorder import recorder_of

__all__ = ["Highlight", "Lane", "Race", "Slip", "Story", "story"]


def story(log: Log) -> Story:
    return recorder_of(log.options).story(log, new_state(log.options, log.players))
