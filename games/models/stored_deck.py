import hashlib
from functools import lru_cache

import msgspec
from django.db import models

from games.rules.one_pile.deck import Deck


class StoredDecks(models.QuerySet["StoredDeck"]):
    def keep(self, deck: Deck) -> str:
        """Its digest. The row stays locked, so that it is not dropped before the caller has pointed at it."""
        text = msgspec.json.encode(deck)
        digest = hashlib.sha256(text).hexdigest()
        self.select_for_update(no_key=True).defer("json").get_or_create(digest=digest, defaults={"json": text.decode()})
        return digest

    def drop_unused(self) -> None:
        users = (model._default_manager for model in WithDeck.__subclasses__())
        unused = self.filter(*(~models.Exists(rows.filter(stored_deck=models.OuterRef("pk"))) for rows in users))
        # Asked again under the lock.
        unused.filter(pk__in=list(unused.select_for_update(skip_locked=True).values_list("pk", flat=True))).delete()


class StoredDeck(models.Model):
    """A deck as it was when it was played, which no later edit changes. Equal decks share a row."""

    digest = models.CharField(max_length=64, primary_key=True)
    json = models.TextField()

    objects = StoredDecks.as_manager()

    def __str__(self) -> str:
        return self.digest


@lru_cache(maxsize=64)
def _deck_with(digest: str) -> Deck:
    return msgspec.json.decode(StoredDeck.objects.get(pk=digest).json, type=Deck)


class WithDeck(models.Model):
    deck_key = models.CharField("deck", max_length=64, blank=True, default="", db_default="")
    stored_deck = models.ForeignKey(StoredDeck, models.PROTECT, null=True, blank=True)
    _deck: Deck | None = None

    class Meta:
        abstract = True

    @property
    def deck(self) -> Deck | None:
        self.load_deck()
        return self._deck

    @deck.setter
    def deck(self, deck: Deck) -> None:
        """Stores the deck, so it takes a transaction."""
        self._deck, self.deck_key, self.stored_deck_id = deck, deck.key, StoredDeck.objects.keep(deck)

    def load_deck(self) -> None:
        """Ahead of time, for a row that goes to the event loop."""
        if self._deck is None and self.stored_deck_id:
            self._deck = _deck_with(self.stored_deck_id)
