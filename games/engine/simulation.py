"""Whole matches between bots, on a virtual clock."""

from collections.abc import Sequence
from random import Random

from games.engine.bots import LEVELS, Level
from games.engine.events import BaseEvent
from games.engine.options import BaseOptions, Entrant
from games.engine.sitting import Sitting

# A player who presses on every card without looking. No table offers this one.
MASHER = Level(250, miss=0, blunder=1)
SIMULATED_LEVELS = LEVELS | {"masher": MASHER}

BOT_NAMES = ("Otter", "Heron", "Badger", "Fox", "Robin", "Hare", "Owl", "Seal", "Mole", "Wren", "Frog", "Swan")


def bot_entrants(count: int) -> list[Entrant]:
    return [Entrant(name, bot=True) for name in BOT_NAMES[:count]]


def simulate(
    options: BaseOptions, players: Sequence[Entrant], levels: Sequence[Level], random: Random
) -> list[BaseEvent]:
    """Play one match. The levels go round the seats."""
    seated = {seat: levels[seat % len(levels)] for seat in range(len(players))}
    sitting = Sitting(options.game.state(options, players), seated, random)
    events = sitting.start(0)
    while (deadline := sitting.deadline) is not None:
        events += sitting.advance(max(deadline, sitting.state.at_ms))
    return events
