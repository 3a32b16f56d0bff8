"""Whether it pays to press without looking when many cards lie face up. Simulated, between three steady players."""

import argparse
from math import sqrt
from random import Random

from games.engine import bots
from games.engine.hands.events import Flipped
from games.engine.hands.options import HandsOptions
from games.engine.hands.state import HandsState
from games.engine.simulation import bot_entrants
from games.engine.sitting import Sitting
from games.variants import PRESETS
from games.variants.piles.state import PilesState

WITH_HANDS = {name: options for name, options in PRESETS.items() if isinstance(options, HandsOptions)}
LEVEL = bots.LEVELS["steady"]
# Somebody who keeps time with the flips, and so is never too quick to count.
BLIND = bots.Press("snap", 150)


def at_stake(state: HandsState) -> int:
    return sum(len(hand.up) for hand in state.table.hands) if isinstance(state, PilesState) else len(state.prize)


def share_of_win(options: HandsOptions, stake: int | None, random: Random, *, wary: bool) -> float:
    """Seat 0 presses blind on each flip that finds `stake` cards at stake, and otherwise plays like the others."""
    state = options.game.state(options, bot_entrants(3))
    assert isinstance(state, HandsState)
    sitting = Sitting(state, {1: LEVEL, 2: LEVEL}, random)
    sitting.connect({0: 0})
    sitting.start(0)
    presses: list[tuple[int, int, bots.Press]] = []
    while True:
        sitting.referee.ask_flip(0, state.flip)
        if (deadline := sitting.deadline) is None:
            break
        if presses and presses[0][0] <= deadline:
            at_ms, flip, due = presses.pop(0)
            sitting.call(max(at_ms, state.at_ms), 0, due.word, flip, due.reaction_ms, 0)
            continue
        blind = stake is not None and at_stake(state) >= stake
        events = sitting.advance(max(deadline, state.at_ms))
        if events and isinstance(events[-1], Flipped):
            blind &= not wary or state.scores[0] > 0
            moving = any(state.flips[flip].after.pairs & state.pairs for _, flip, _ in presses)
            if press := BLIND if blind else None if moving else bots.react(LEVEL, state.pairs, random):
                presses = sorted([*presses, (state.at_ms + press.reaction_ms, state.flip, press)])
    winners = state.ended.winners if state.ended else ()
    return (0 in winners) / max(1, len(winners))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="for each figure (default: %(default)s)")
    parser.add_argument(
        "--stakes", type=int, nargs="+", default=[6, 12, 15, 18, 20, 22, 28, 36], help="cards at stake, to press from"
    )
    parser.add_argument("--presets", nargs="+", choices=WITH_HANDS, default=list(WITH_HANDS))
    parser.add_argument("--wary", action="store_true", help="never press blind without a card to pay")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for preset in arguments.presets:
        for stake in (None, *arguments.stakes):
            random, matches = Random(arguments.seed), arguments.matches
            won = (
                sum(share_of_win(WITH_HANDS[preset], stake, random, wary=arguments.wary) for _ in range(matches))
                / matches
            )
            way = "always looks" if stake is None else f"blind from {stake} cards"
            print(f"{preset:11} {way:20} wins {won:6.1%} ± {1.96 * sqrt(won * (1 - won) / matches):.1%}", flush=True)


if __name__ == "__main__":
    main()
