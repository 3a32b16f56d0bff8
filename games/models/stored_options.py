"""How a match or a class keeps its options. A new one needs no migration."""

import hashlib
from functools import lru_cache

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy

from games.engine.deck import Deck
from games.engine.options import BaseOptions
from games.models.picture import Picture
from games.variants import GAMES


class StoredDecks(models.QuerySet["StoredDeck"]):
    def keep(self, deck: Deck) -> str:
        """Its digest. The row stays locked, so that it is not dropped before the caller has pointed at it."""
        text = msgspec.json.encode(deck)
        digest = hashlib.sha256(text).hexdigest()
        rows = self.select_for_update(no_key=True).defer("json")
        stored, _ = rows.get_or_create(digest=digest, defaults={"json": text.decode()})
        if deck.pictures:
            stored.pictures.add(*Picture.objects.filter(decks__key=deck.key, key__in=deck.pictures).lock())
        return digest

    def drop_unused(self) -> None:
        users = (model._default_manager for model in WithOptions.__subclasses__())
        unused = self.filter(*(~models.Exists(rows.filter(stored_deck=models.OuterRef("pk"))) for rows in users))
        free = list(unused.select_for_update(skip_locked=True).values_list("pk", flat=True))
        pictures = list(Picture.objects.filter(stored_decks__in=free).values_list("pk", flat=True))
        # Asked again under the lock.
        unused.filter(pk__in=free).delete()
        Picture.objects.filter(pk__in=pictures).drop_unused()


class StoredDeck(models.Model):
    """A deck as it was when it was played, which no later edit changes. Equal decks share a row."""

    digest = models.CharField(max_length=64, primary_key=True)
    json = models.TextField()

    objects = StoredDecks.as_manager()

    def __str__(self) -> str:
        return self.digest


@lru_cache(maxsize=64)
def deck_with(digest: str) -> Deck:
    return msgspec.json.decode(StoredDeck.objects.get(pk=digest).json, type=Deck)


def game_choices() -> list[tuple[str, object]]:
    """Named by a migration, which therefore need not change with the list of games."""
    return [(name, gettext_lazy(game.title)) for name, game in GAMES.items()]


class WithOptions(models.Model):
    game = models.CharField(max_length=10, choices=game_choices, default=next(iter(GAMES)))
    stored_options = models.JSONField(default=dict, help_text="The fields of its game's options, but for the deck.")
    deck_key = models.CharField("deck", max_length=64, blank=True, default="")
    stored_deck = models.ForeignKey(StoredDeck, models.PROTECT, null=True, blank=True)
    _deck: Deck | None = None

    class Meta:
        abstract = True

    @property
    def options(self) -> BaseOptions:
        deck = {"deck": self.deck} if self.deck else {}
        return msgspec.convert(self.stored_options | deck, GAMES[self.game].options)

    @options.setter
    def options(self, options: BaseOptions) -> None:
        """Stores their deck, so it takes a transaction."""
        fields = msgspec.structs.asdict(options)
        self.game, self._deck = options.game.name, fields.pop("deck", None)
        self.stored_options = {name: value for name, value in fields.items() if value is not None}
        self.deck_key = self._deck.key if self._deck else ""
        self.stored_deck_id = StoredDeck.objects.keep(self._deck) if self._deck else None

    @property
    def deck(self) -> Deck | None:
        self.load_deck()
        return self._deck

    def load_deck(self) -> None:
        """Ahead of time, for a row that goes to the event loop."""
        if self._deck is None and self.stored_deck_id:
            self._deck = deck_with(self.stored_deck_id)
