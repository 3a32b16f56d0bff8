"""Whether a log is a legal, complete match."""

from games.record.log import Log, parse
from games.record.recorder import recorder_of


def verify(log: Log) -> None:
    """Raise a LogError for the first bad event."""
    recorder_of(log.options).verifier(log.options, log.players).follow(log.events)


def accept(data: bytes) -> Log:
    """Read a file that anybody may have written, and verify it."""
    options, players, events = parse(data)
    return Log(options, players, recorder_of(options).verifier(options, players).follow(events))
