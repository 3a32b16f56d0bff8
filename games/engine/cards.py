"""A card is two characters, its rank and its suit: "7H", "TS"."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
MIN_PLAYERS = 2
MAX_PLAYERS = 12


def deck(ranks: int = len(RANKS)) -> list[Card]:
    return [rank + suit for rank in RANKS[:ranks] for suit in SUITS]


def rank_of(card: Card) -> str:
    return card[0]


def deal(cards: list[Card], players: int, dealer: int) -> tuple[Pile, ...]:
    """Every card, one at a time, starting on the dealer's left."""
    return tuple(tuple(cards[(seat - dealer - 1) % players :: players]) for seat in range(players))
