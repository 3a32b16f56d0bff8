"""What set practice spends its cards on, beside runs that are drawn as usual. The learners are a model.

python -m benchmarks.learners
"""

import os
from collections import Counter

import django

LEARNERS, RUNS = 200, 12


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.services.decks.built_in import DECKS
    from tests.support import learners

    for deck in (DECKS["times"], DECKS["bonds20"], DECKS["clocks"]):
        for is_set in (False, True):
            runs = learners.totals(deck, LEARNERS, RUNS, is_set=is_set)
            # In the first run, everything is new.
            cards = sum(runs[1:], Counter[str]())
            shares = ", ".join(
                f"{kind} {cards[kind] / cards['cards']:.0%}" for kind in ("learning", "new", "known", "unknown")
            )
            left = len(deck.groups) - runs[-1]["really_known"] / LEARNERS
            print(f"{deck.key:8} {'set' if is_set else 'usual':6} {shares}; {left:.1f} of {len(deck.groups)} unlearned")


if __name__ == "__main__":
    main()
