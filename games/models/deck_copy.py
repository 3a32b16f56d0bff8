from functools import lru_cache

import msgspec
from django.db import models

from games.rules.one_pile.deck import Deck


@lru_cache(maxsize=64)
def _decoded_deck(copy: str) -> Deck:
    return msgspec.json.decode(copy, type=Deck)


class DeckCopy(models.Model):
    """A row with a deck of its own, which no later edit changes."""

    deck_key = models.CharField("deck", max_length=64, blank=True, default="", db_default="")
    deck_copy = models.TextField(blank=True, default="", db_default="")

    class Meta:
        abstract = True

    @property
    def deck(self) -> Deck | None:
        return _decoded_deck(self.deck_copy) if self.deck_copy else None

    @deck.setter
    def deck(self, deck: Deck) -> None:
        self.deck_key, self.deck_copy = deck.key, msgspec.json.encode(deck).decode()
