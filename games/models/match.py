from typing import TYPE_CHECKING, Self

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import codes
from games.models.player import Player
from games.play.options import Options

if TYPE_CHECKING:
    from games.models.seat import Seat


class MatchQuerySet(models.QuerySet["Match"]):
    def with_room(self) -> Self:
        """Fetch all that says who sits where and who may do what."""
        return self.select_related("creator", "paused_by", "rematch").prefetch_related("seats", "removed")

    def listed(self) -> Self:
        return self.filter(visibility=Match.Visibility.PUBLIC, hidden=False)


class Match(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        PAUSED = "paused", _("Paused")
        ENDED = "ended", _("Ended")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        LINK = "link", _("Anyone with the link")
        PRIVATE = "private", _("Private")

    class Mode(models.TextChoices):
        CALL = "call", _("Call")
        SLAP = "slap", _("Slap")

    class Origin(models.TextChoices):
        PLAYED = "played", _("Played here")
        SIMULATED = "simulated", _("Simulated")
        IMPORTED = "imported", _("Imported")

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.LINK)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PLAYED)
    hidden = models.BooleanField(default=False, help_text="Only staff can open a hidden match.")

    # The fields of `Options`.
    mode = models.CharField(max_length=4, choices=Mode, default=Mode.CALL)
    tie_ms = models.PositiveSmallIntegerField(default=Options().tie_ms)
    pace_ms = models.PositiveSmallIntegerField(default=Options().pace_ms)
    flip_timeout_ms = models.PositiveIntegerField(default=Options().flip_timeout_ms)
    time_limit_s = models.PositiveSmallIntegerField(default=Options().time_limit_s)
    ranks = models.PositiveSmallIntegerField(default=Options().ranks)
    comeback = models.BooleanField(default=False)
    even = models.BooleanField(default=False)

    # The room.
    size = models.PositiveSmallIntegerField("seats", default=4)
    creator = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="created_matches")
    locked = models.BooleanField(default=False)
    removed = models.ManyToManyField(Player, blank=True, related_name="removed_from")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="previous")
    watchers = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When somebody was last in its waiting room.")
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes to the room, to show up a lost notice.")

    # What the host is asked to do. A pause that nobody asked for is one for absence.
    paused_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    paused_at = models.DateTimeField(null=True, blank=True)
    stop_reason = models.CharField(max_length=10, blank=True)

    # Which process may append, and until when, by the database's clock.
    host_token = models.CharField(max_length=32, blank=True)
    lease_until = models.DateTimeField(null=True, blank=True)
    last_seq = models.PositiveIntegerField("events", default=0)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    end_reason = models.CharField(max_length=10, blank=True)
    duration_ms = models.PositiveIntegerField(default=0)
    rated = models.BooleanField(default=False)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["status", "visibility", "-ended_at"], name="match_by_status")]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def options(self) -> Options:
        return msgspec.convert(self, Options, from_attributes=True)

    def seats_of(self, person: Player | AnonymousUser) -> list["Seat"]:
        """The seats that this person plays from: not those that they have left."""
        return [seat for seat in self.seats.all() if person.pk and seat.player_id == person.pk and not seat.left]

    def is_run_by(self, person: Player | AnonymousUser) -> bool:
        return person.pk is not None and person.pk == self.creator_id

    def is_open_to(self, person: Player | AnonymousUser) -> bool:
        """The one rule for who may see a match: on its pages, its socket and its log."""
        if person.is_staff:
            return True
        if self.hidden or any(person.pk == removed.pk for removed in self.removed.all()):
            return False
        if self.visibility != self.Visibility.PRIVATE or self.status == self.Status.WAITING:
            return True
        return self.is_run_by(person) or any(person.pk and seat.player_id == person.pk for seat in self.seats.all())
