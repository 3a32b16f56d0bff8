"""What else can count as a pair. Each is an option of the same name."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.cards import RANKS
from games.engine.options import Choice
from games.engine.options import gettext_noop as _


class HouseRule(NamedTuple):
    # Its picture has as many cards as the rule looks at.
    choice: Choice
    # For the waiting room.
    line: str
    # Given the ranks of those cards, the newest last.
    holds: Callable[[str], bool]


HOUSE_RULES = [
    HouseRule(
        Choice(
            "sandwich",
            "rules",
            _("Sandwich"),
            _("Two the same, with one card between them."),
            picture=("7H", "4C", "7S"),
        ),
        _("A sandwich counts too"),
        lambda ranks: ranks[0] == ranks[2],
    ),
    HouseRule(
        Choice("jacks", "rules", _("Any jack"), _("A jack on top. It needs 11 ranks or more."), picture=("JD",)),
        _("A jack counts too"),
        lambda ranks: ranks == "J",
    ),
    HouseRule(
        Choice("tens", "rules", _("Make ten"), _("Two that add up to ten. An ace is one."), picture=("4D", "6C")),
        _("Two that make ten count too"),
        lambda ranks: sum(RANKS.index(rank) + 1 for rank in ranks) == 10,
    ),
]
