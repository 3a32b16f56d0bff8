"""What a club's people know. It is added up as each match ends, since it outlasts the matches."""

from statistics import median

from django.db import models

from games.engine import facts
from games.models.club import Club, ClubMember
from games.models.stored_options import WithOptions


class ClubDeck(WithOptions):
    """A deck that a club has played or set, as it last was."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="decks", db_index=False)
    title = models.TextField(help_text="So that a list of them need open none.")
    used_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "deck_key"], name="deck_once_in_a_club")]

    def __str__(self) -> str:
        return f"Club deck {self.pk}"


class FactProgress(models.Model):
    member = models.ForeignKey(ClubMember, models.CASCADE, related_name="facts", db_index=False)
    fact = models.CharField(max_length=24, help_text="Its key, which is made from its faces.")
    deck_key = models.CharField(max_length=64, help_text="The deck in which they last met it.")
    text = models.TextField()
    seen = models.PositiveIntegerField(default=0)
    mistakes = models.PositiveIntegerField(default=0)
    times_ms = models.JSONField(default=list, help_text="Of the pairs that were found.")
    recent = models.CharField(max_length=facts.SHOWINGS_JUDGED, blank=True)
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "fact"], name="fact_once_a_member")]

    def __str__(self) -> str:
        return f"Progress {self.pk}"

    @property
    def found(self) -> int:
        return len(self.times_ms)

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times_ms)) if self.times_ms else None

    @property
    def state(self) -> facts.State:
        return facts.state_of(self.recent)


class WeekProgress(models.Model):
    """A week in which somebody played a deck."""

    member = models.ForeignKey(ClubMember, models.CASCADE, related_name="weeks", db_index=False)
    deck_key = models.CharField(max_length=64)
    monday = models.DateField()
    seen = models.PositiveIntegerField(default=0)
    found = models.PositiveIntegerField(default=0)
    mistakes = models.PositiveIntegerField(default=0)
    known_before = models.PositiveSmallIntegerField(help_text="How many of the deck's facts, before its first match.")
    known = models.PositiveSmallIntegerField(default=0, help_text="And after its last.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "deck_key", "monday"], name="week_once_a_member")]

    def __str__(self) -> str:
        return f"Week {self.pk}"
