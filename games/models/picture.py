from base64 import b64encode

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import codes
from games.models.player import Player


class Pictures(models.QuerySet["Picture"]):
    def unused(self) -> "Pictures":
        unheld = self.filter(decks=None, stored_decks=None).exclude(reports__status="open")
        return unheld.exclude(awaited_until__gt=timezone.now())

    def lock(self) -> list[int]:
        """Their ids. None of them is deleted before the caller has pointed at it."""
        return list(self.select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))

    def drop_unused(self) -> None:
        free = self.unused().select_for_update(of=["self"], skip_locked=True).values_list("pk", flat=True)
        # Asked again under the lock.
        Picture.objects.filter(pk__in=list(free)).unused().only("pk").delete()


class Picture(models.Model):
    """An upload, as it was written again. It is a row, so that a backup holds it and every process has it."""

    key = models.CharField(max_length=codes.LONG_LENGTH, unique=True, default=codes.new_long_code, editable=False)
    uploader = models.ForeignKey(Player, models.CASCADE, related_name="pictures")
    digest = models.CharField(max_length=64, editable=False)
    removed = models.BooleanField(default=False, help_text="By a moderator.")
    created_at = models.DateTimeField(default=timezone.now)
    awaited_until = models.DateTimeField(null=True, blank=True, help_text="For a deck that is not saved yet.")
    # What shows it. A key in a face opens nothing without one of these.
    decks = models.ManyToManyField("games.HomeMadeDeck", related_name="pictures")
    stored_decks = models.ManyToManyField("games.StoredDeck", related_name="pictures")
    reports = models.ManyToManyField("games.Report", related_name="pictures")
    webp = models.BinaryField()

    objects = Pictures.as_manager()

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    def get_absolute_url(self) -> str:
        """For its uploader alone. Others get it inside the page of a deck or a match."""
        return reverse("picture", args=[self.key])

    @property
    def source(self) -> str:
        return f"data:image/webp;base64,{b64encode(self.webp).decode()}"
