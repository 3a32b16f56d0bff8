"""Made-up learners, who play runs by chance. No child was measured for any number here."""

from collections import Counter
from itertools import pairwise
from random import Random

from games.engine import facts
from games.engine.facts import Showing
from games.services.clubs import practice

# The chance of finding a pair whose fact is, or is not, really known; and of learning one from a showing.
FINDS_KNOWN, FINDS_UNKNOWN, LEARNS = 0.95, 0.15, 0.2


def practise(deck, seed, runs, *, is_set, known_share=0.7):
    """For each run: its cards by their facts' state, those not really known, and the facts known after."""
    random, options = Random(seed), practice.options_for(deck)
    knows = set(random.sample(list(deck.groups), round(known_share * len(deck.groups))))
    recents = {}
    for _ in range(runs):
        run = (practice.draw(options, recents, random) if is_set else options.drawn(random)).run
        groups = [deck.cards[card].group for card in run]
        counts = Counter(facts.state_of(recents.get(group, "")).value for group in groups)
        counts |= {"cards": len(run), "unknown": sum(group not in knows for group in groups)}
        for group in [one for one, other in pairwise(groups) if one == other]:
            is_found = random.random() < (FINDS_KNOWN if group in knows else FINDS_UNKNOWN)
            recents[group] = facts.after(recents.pop(group, ""), [Showing("", 1 if is_found else None, False)])
            if random.random() < LEARNS:
                knows.add(group)
        counts["really_known"] = len(knows)
        yield counts


def totals(deck, learners, runs, *, is_set):
    """The same, added up over so many learners."""
    each = [list(practise(deck, seed, runs, is_set=is_set)) for seed in range(learners)]
    return [sum(run, Counter()) for run in zip(*each, strict=True)]
