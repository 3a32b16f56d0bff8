from random import Random

import pytest

from games.services.classes.seating import tables


@pytest.mark.parametrize("sharing", [0, 1, 2, 3, 7, 25, 50])
def test_tables_have_three_or_four_unless_that_cannot_be_and_sharers_stay_together(sharing):
    for alone in range(max(0, 2 - 2 * sharing), 101 - 2 * sharing):
        devices = [[f"{number}a", f"{number}b"] for number in range(sharing)] + [[str(each)] for each in range(alone)]
        Random(alone).shuffle(devices)
        seated = tables(devices)
        assert sorted(who for table in seated for who in table) == sorted(who for each in devices for who in each)
        assert all(any(set(device) <= set(table) for table in seated) for device in devices)
        players = alone + 2 * sharing
        possible = any(3 * threes <= players and (players - 3 * threes) % 4 == 0 for threes in range(alone + 1))
        assert {len(table) for table in seated} <= ({3, 4} if possible else {2, 3, 4})
        assert sum(len(table) == 2 for table in seated) == (not possible)


def test_neighbours_sit_together():
    assert tables([[each] for each in range(10)]) == [[0, 1, 2, 3], [4, 5, 6], [7, 8, 9]]
