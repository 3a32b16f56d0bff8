"""Reading a log for a command."""

import sys
from pathlib import Path

from django.core.management import CommandError

from games.engine.log import MAX_BYTES, Log, LogError
from games.engine.verifier import accept
from games.variants import GAMES

FILE_HELP = "a match log, or - for standard input"


def verified_log(file: str) -> Log:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return accept(stream.read(MAX_BYTES + 1), GAMES)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except LogError as error:
        raise CommandError(f"{file}: {error}") from error
