"""What waits for a moderator: reports from people, and flags from the referee's figures."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import codes
from games.models.deck import KEY_LENGTH
from games.models.match import Match
from games.models.player import MAX_NAME_LENGTH, Player


class Concern(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", "Open"
        HANDLED = "handled", "Handled"
        DISMISSED = "dismissed", "Dismissed"

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # A waiting room is deleted when it closes, and what was said about it must outlast that.
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True)
    times = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    closed_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["status", "id"], name="%(class)s_by_status")]

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Report(Concern):
    """Who reported is not stored. `times` counts the browsers that said the same."""

    class Reason(models.TextChoices):
        NAME = "name", _("A rude or unkind name")
        CARDS = "cards", _("Rude or unkind cards")
        CHEATING = "cheating", _("Cheating")
        SPOILING = "spoiling", _("Spoiling the game on purpose")
        OTHER = "other", _("Something else that feels wrong")

    reason = models.CharField(max_length=10, choices=Reason)
    code = models.CharField(
        max_length=codes.LONG_LENGTH, blank=True, help_text="Empty if it came from a profile or a deck."
    )
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="reports")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="At the table. Empty for a whole match.")
    shared = models.BooleanField(default=False, help_text="About somebody else on the same device.")
    deck_key = models.CharField(max_length=KEY_LENGTH, blank=True, default="")
    # Its maker can edit or delete the deck itself.
    deck_seen = models.JSONField(null=True, blank=True, help_text="The deck's title and groups, as they were reported.")

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def subject(self) -> str:
        return "A deck" if self.deck_key else self.name or "The whole match"


class Flag(Concern):
    """The evidence is that of the latest match. `times` counts the matches since the flag opened."""

    class Kind(models.TextChoices):
        QUICK = "quick", "Inhumanly quick"
        EVEN = "even", "Inhumanly even"
        RAISED = "raised", "Claims usually raised"

    kind = models.CharField(max_length=10, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="flags")
    summary = models.CharField(max_length=200)
    calls = models.JSONField(default=list, help_text="The `called` events behind the summary.")

    class Meta(Concern.Meta):
        constraints = [
            models.UniqueConstraint(fields=["player", "kind"], condition=models.Q(status="open"), name="one_open_flag")
        ]

    def __str__(self) -> str:
        return f"Flag {self.pk}"
