import re
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.deck import MAX_TITLE_LENGTH, Cell, Deck, face_length, make_deck
from games.models import codes
from games.models.player import Player

KEY_LENGTH = codes.LONG_LENGTH
# No built-in key looks like this, and neither does "new".
KEY = re.compile(f"(?:[{codes.LETTERS}][{codes.DIGITS}]){{{KEY_LENGTH // 2}}}", re.IGNORECASE | re.ASCII)
PACE_MS, LONG_PACE_MS = 3000, 4000
LONG_FACE = 16


def new_key() -> str:
    """A released migration names it."""
    return codes.new_long_code()


def cover_of(groups: list[list[Cell]]) -> dict[str, Any]:
    cards = make_deck("", "", groups).cards
    texts = (face.text for face in cards.values() if not face.picture and len(face.text) > LONG_FACE)
    is_long = any(face_length(text) > LONG_FACE for text in texts)
    pair = [cell for group in groups[:1] for cell in group[:2]]
    return {"pair": pair, "size": len(cards), "pace_ms": LONG_PACE_MS if is_long else PACE_MS}


class HomeMadeDeck(models.Model):
    """A deck that somebody made. Its key is all that it takes to see it."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    maker = models.ForeignKey(Player, models.CASCADE, related_name="decks")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    groups = models.JSONField(help_text="The faces of each group.")
    cover = models.JSONField(default=dict, editable=False, help_text="All that a list of decks needs of the groups.")
    removed = models.BooleanField(default=False, help_text="By a moderator.")
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "deck"

    def __str__(self) -> str:
        """Not its title, which would live on in the admin's History."""
        return f"Deck {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.cover = cover_of(self.groups)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("deck", args=[self.key])

    @property
    def deck(self) -> Deck:
        return make_deck(self.key, self.title, self.groups, pace_ms=self.cover["pace_ms"])

    @property
    def sample(self) -> Deck:
        """With its first pair alone."""
        return make_deck(self.key, self.title, [self.cover["pair"]], pace_ms=self.cover["pace_ms"])
