from datetime import timedelta
from functools import cached_property
from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import codes
from games.models.club import MAX_TITLE_LENGTH, Club, ClubMember, Role
from games.models.player import MAX_NAME_LENGTH, Player
from games.models.stored_options import WithOptions

SCHOOL_DAY = timedelta(hours=12)


class Classrooms(models.QuerySet["Classroom"]):
    def in_use(self) -> Self:
        return self.filter(changed_at__gte=timezone.now() - SCHOOL_DAY).exclude(status=Classroom.Status.ENDED)


class Classroom(WithOptions):
    """A class: up to a hundred players behind one code, who play in rounds. Python has taken the shorter word."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        BETWEEN = "between", _("Between rounds")
        ENDED = "ended", _("Ended")

    class Names(models.TextChoices):
        MADE_UP = "made_up", _("Made-up names")
        TYPED = "typed", _("Players type their names")

    code = models.CharField(max_length=codes.LENGTH, unique=True, editable=False)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="classes")
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="lessons")
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True, help_text="Without one, it goes by its deck.")
    opened_with = models.CharField(max_length=32, blank=True, help_text="Tells a repeat of the request that opened it.")
    preset = models.CharField(max_length=16)
    rounds = models.PositiveSmallIntegerField()
    names = models.CharField(max_length=8, choices=Names, default=Names.MADE_UP)

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    round = models.PositiveSmallIntegerField(default=0)
    deadline = models.DateTimeField(null=True, blank=True, help_text="Of the round that is being played.")
    paused_at = models.DateTimeField(null=True, blank=True)
    locked = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes, so that its sockets are told of each.")
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, help_text="When somebody last used it.")

    objects = Classrooms.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = "class", "classes"

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.code])

    def is_owned_by(self, person: Player | AnonymousUser) -> bool:
        """A lesson is its club's leaders', whichever of them opened it."""
        return person.pk in self.owner_ids

    @cached_property
    def owner_ids(self) -> frozenset[int]:
        if self.club_id is None:
            return frozenset([self.owner_id])
        leaders = ClubMember.objects.filter(club=self.club_id, role=Role.LEADER)
        return frozenset(leaders.values_list("player", flat=True))

    @property
    def is_in_use(self) -> bool:
        return self.status != self.Status.ENDED and self.changed_at >= timezone.now() - SCHOOL_DAY


class Members(models.QuerySet["Member"]):
    def playing(self) -> "Members":
        in_club = ClubMember.objects.filter(club=models.OuterRef("classroom__club"), player=models.OuterRef("player"))
        here = self.filter(removed=False, left=False, player__isnull=False)
        return here.filter(models.Q(classroom__club=None) | models.Exists(in_club))


class Member(models.Model):
    """A player in a class. Two who share a device are one Player, and two of these."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="memberships")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    animal = models.CharField(max_length=10, blank=True)
    shared = models.BooleanField(default=False, help_text="Somebody else, on the player's device.")
    sibling = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="shared_memberships", help_text="In a lesson: who."
    )
    tap = models.CharField(max_length=32, blank=True, help_text="Names the browser that chose them from the roll.")
    freed = models.BooleanField(default=False, help_text="A leader has put their name back on the roll.")
    made_guest = models.BooleanField(default=False, help_text="Joining made this guest, who goes with the class.")
    removed = models.BooleanField(default=False)
    asking = models.BooleanField(
        default=False, help_text="Came from a removed player's device, and waits to be let in."
    )
    left = models.BooleanField(default=False, help_text="Handed their device to the next player.")
    seen_at = models.DateTimeField(default=timezone.now)

    objects = Members.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def person_id(self) -> int | None:
        """Who they are, where `player` is whose device it is."""
        return self.sibling_id if self.shared else self.player_id
