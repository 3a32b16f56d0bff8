"""An award for everybody, true of their own play."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from games.engine.results import BaseResult

FLASH_MS = 1000


def awards(seats: Sequence[BaseResult], bots: Collection[int] = (), left: Collection[int] = ()) -> list[str]:
    """In the order of `seats`, and as many different ones as can be."""
    earned = _earned(seats, left)
    given = dict.fromkeys(earned.pop("winner"), "winner")

    def give(award: str, asked: set[int]) -> bool:
        """If all who earned it have another, one of them swaps, provided that theirs finds a new holder."""
        for number in sorted(earned[award], key=lambda number: (number in given, number in bots)):
            if number not in asked:
                asked.add(number)
                if number not in given or (given[number] != "winner" and give(given[number], asked)):
                    given[number] = award
                    return True
        return False

    for award in earned:
        give(award, set())
    for number, seat in enumerate(seats):
        if number not in given:
            own = [award for award, numbers in earned.items() if number in numbers]
            given[number] = min(own, key=Counter(given.values()).__getitem__, default=_for_taking_part(seat))
    return [given[number] for number in range(len(seats))]


def _earned(seats: Sequence[BaseResult], left: Collection[int]) -> dict[str, list[int]]:
    """Who could have each award, the finest first. A lone player is best at nothing."""

    def who(did: Callable[[BaseResult], object], *, among: int = 1) -> list[int]:
        return [number for number, seat in enumerate(seats) if len(seats) >= among and did(seat)]

    best_ms = min((seat.best_ms for seat in seats if seat.best_ms is not None), default=-1)
    most_races, most_pairs = max(seat.races_won for seat in seats), max(seat.pairs_found for seat in seats)
    return {
        "winner": who(lambda seat: seat.place == 1, among=2),
        # Somebody who left has not found every pair, however many they found until then.
        "every_pair": [
            number for number in who(lambda seat: 0 < seat.pairs_found == len(seat.answers)) if number not in left
        ],
        "quickest": who(lambda seat: seat.best_ms == best_ms, among=2),
        "most_races": who(lambda seat: 0 < seat.races_won == most_races, among=2),
        "most_pairs": who(lambda seat: 0 < seat.pairs_found == most_pairs, among=2),
        "no_mistakes": who(lambda seat: seat.best_ms is not None and not seat.mistakes),
        "won_a_race": who(lambda seat: seat.races_won),
        "flash": who(lambda seat: seat.best_ms is not None and seat.best_ms < FLASH_MS),
        "spotted": who(lambda seat: seat.best_ms is not None),
    }


def _for_taking_part(seat: BaseResult) -> str:
    return "had_a_go" if seat.mistakes else "never_fooled"
