"""What belonging to a class changes about a match."""

from typing import NamedTuple


class Policy(NamedTuple):
    # Whether somebody at the table runs it: starts it, ends it, and asks for a rematch.
    is_run_from_table: bool = True
    players_may_pause: bool = True
    # Whether it ends when all but one have given up. If not, bots stand in for them.
    ends_when_given_up: bool = True
    # Its tables are dealt together, so long after their common start. Every device has to hear of it, and load.
    dealt_after_s: float = 0
    # Whether its players all come at once, from one address.
    is_crowded: bool = False
    may_be_rated: bool = True


USUAL = Policy()
PRACTICE = Policy(is_run_from_table=False, may_be_rated=False)
ROUND = Policy(
    is_run_from_table=False,
    players_may_pause=False,
    ends_when_given_up=False,
    dealt_after_s=6,
    is_crowded=True,
    may_be_rated=False,
)
