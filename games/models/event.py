from django.db import models

from games.models.match import Match


class Event(models.Model):
    """One stored fact. Only `games.services.storage.store` writes these, and nothing changes them."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=10)
    # Text, since the database never looks inside and msgspec reads it several times faster than a JSONField does.
    json = models.TextField(help_text="The event as the log has it, face-down cards included.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_event_a_seq")]

    def __str__(self) -> str:
        return f"{self.seq} {self.type}"
