"""How many matches get a player flagged, for honest players and for changed clients. Exits 1 on a miss."""

import argparse
import sys
import time
from collections import Counter
from random import Random
from statistics import median

from benchmarks.suspects import CHANGED, HONEST, UNDETECTABLE, play
from games.engine.hands.events import Called
from games.engine.suspicion import MIN_EVEN_CALLS, findings
from games.variants.piles.options import PRESETS

TABLES = [(preset, seats) for preset in PRESETS.values() for seats in (2, 3, 4, 6, 12)]
MOST_HONEST_FLAGGED = 0.005
FEWEST_CHANGED_FLAGGED = 0.5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=300, help="for each kind of player (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    missed, costs_ms = False, []
    for heading, subjects in (("Honest", HONEST), ("Changed", CHANGED), ("Beyond the criteria", UNDETECTABLE)):
        print(heading)
        for name, subject in subjects.items():
            random, flagged, short, kinds = Random(f"{arguments.seed} {name}"), 0, 0, Counter[str]()
            for number in range(arguments.matches):
                log = play(subject, *TABLES[number % len(TABLES)], random)
                started = time.process_time()
                found = findings(log, [0])
                costs_ms.append((time.process_time() - started) * 1000)
                flagged += bool(found)
                calls = sum(isinstance(event, Called) and event.seat == 0 for event in log.events)
                short += not found and calls < MIN_EVEN_CALLS
                kinds.update(finding.kind for finding in found)
            share = flagged / arguments.matches
            missed |= subjects is HONEST and share > MOST_HONEST_FLAGGED
            missed |= subjects is CHANGED and share < FEWEST_CHANGED_FLAGGED
            why = f"  missed for too few calls: {short}" if subjects is CHANGED else ""
            print(f"  {name:50} {flagged:5} of {arguments.matches} {share:7.1%}  {dict(kinds) or ''}{why}")
    costs_ms.sort()
    print(f"Checking a match: median {median(costs_ms):.1f} ms, p99 {costs_ms[len(costs_ms) * 99 // 100]:.1f} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
