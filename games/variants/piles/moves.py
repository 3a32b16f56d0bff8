"""What the rules make of a table: its pairs, a race's prize, a mistake's penalty, and whether the match is over."""

from typing import NamedTuple

from games.engine.cards import Card, Pile, rank_of
from games.engine.events import Reason
from games.engine.state import Pair
from games.variants.piles.table import Table


class Prize(NamedTuple):
    seats: tuple[int, ...]
    pot: bool


class Penalty(NamedTuple):
    to: int
    card: Card


def pairs(table: Table) -> frozenset[Pair]:
    pot_rank = rank_of(table.pot[-1]) if table.pot else None
    found: list[Pair] = []
    seen: set[str] = set()
    for hand in table.hands:
        if hand.up:
            rank = rank_of(hand.up[-1])
            if rank in seen:
                found.append(Pair("snap", rank))
            if rank == pot_rank:
                found.append(Pair("pot", rank))
            seen.add(rank)
    return frozenset(found)


def prize(table: Table) -> Prize:
    """Every pile, the pot included, whose top card pairs with another."""
    showing = pairs(table)
    ranks = {pair.rank for pair in showing}
    seats = tuple(seat for seat, hand in enumerate(table.hands) if hand.top and rank_of(hand.top) in ranks)
    return Prize(seats, pot=any(pair.word == "pot" for pair in showing))


def cards_tied(table: Table) -> Pile:
    """The players' piles in the prize. The last card tops one of them, so it is a paired card."""
    return tuple(card for seat in prize(table).seats for card in table.hands[seat].up)


def cards_won(table: Table) -> Pile:
    return (table.pot if prize(table).pot else ()) + cards_tied(table)


def penalty(table: Table, offender: int) -> Penalty | None:
    """What a mistake costs, or None when there is no card to pay or nobody to receive it."""
    hand = table.hands[offender]
    to = table.flipper
    if to == offender or not table.hands[to].size:
        to = table.nearest_holder(offender, step=-1, default=offender)
    if to == offender or not hand.size:
        return None
    return Penalty(to, hand.down[0] if hand.down else hand.up[0])


def ending(table: Table) -> Reason | None:
    """Why the cards alone end the match, if they do."""
    holders = table.holders
    if not holders:
        return "draw"
    if len(holders) == 1:
        return "all_cards"
    seen = {rank_of(table.pot[-1])} if table.pot else set()
    for hand in table.hands:
        ranks = {rank_of(card) for card in hand.down + hand.up}
        if ranks & seen:
            return None
        seen |= ranks
    return "stalemate"


def leaders(table: Table) -> tuple[int, ...]:
    most = max(hand.size for hand in table.hands)
    return tuple(seat for seat, hand in enumerate(table.hands) if hand.size == most)
