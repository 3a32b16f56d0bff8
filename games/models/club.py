"""A club: people who play again, behind one link that lasts."""

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import codes
from games.models.player import Player

MAX_TITLE_LENGTH = 40
SECRET_LENGTH = 32
INVITATION_LASTS = timedelta(days=7)


def new_secret() -> str:
    """128 bits, in letters that no chat takes for the end of a link."""
    return secrets.token_hex(SECRET_LENGTH // 2)


def in_a_week() -> datetime:
    return timezone.now() + INVITATION_LASTS


class Club(models.Model):
    key = models.CharField(max_length=codes.LONG_LENGTH, unique=True, default=codes.new_long_code, editable=False)
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    standings = models.BooleanField(default=True, help_text="Whether its page shows who has won.")
    last_list = models.CharField(max_length=32, blank=True, help_text="Tells a repeat where names are not kept.")
    last_lesson = models.JSONField(default=dict, blank=True, help_text="The fields with which it was opened.")
    practice_deck = models.CharField(max_length=64, blank=True, help_text="The key of the deck that is set.")
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes, so that its open pages are told.")
    created_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now, help_text="When a match was last opened in it.")

    def __str__(self) -> str:
        """Not its title, which would live on in the admin's History."""
        return f"Club {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.key])


class Role(models.TextChoices):
    LEADER = "leader", _("Leader")
    MEMBER = "member", _("Member")
    CHILD = "child", _("Child")


class ClubMember(models.Model):
    """Somebody in a club, in any role. Routes call its id `member`. The name and the animal are the player's."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="people", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="in_clubs")
    role = models.CharField(max_length=6, choices=Role)
    # Kept as it is, since a leader prints it again.
    card = models.CharField(max_length=SECRET_LENGTH, unique=True, null=True, blank=True, editable=False)
    joined_at = models.DateTimeField(default=timezone.now)
    here_until = models.DateTimeField(null=True, blank=True, help_text="Renewed while they have its page open.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="once_in_a_club")]

    def __str__(self) -> str:
        return f"Club member {self.pk}"

    @property
    def is_leader(self) -> bool:
        return self.role == Role.LEADER

    @property
    def is_child(self) -> bool:
        return self.role == Role.CHILD

    @property
    def card_path(self) -> str:
        return reverse("club_card", args=[self.card])


class Invitation(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    secret = models.CharField(max_length=SECRET_LENGTH, unique=True, default=new_secret, editable=False)
    role = models.CharField(max_length=6, choices=Role)
    child = models.ForeignKey(
        ClubMember, models.CASCADE, null=True, blank=True, related_name="+", help_text="Whose history it gives away."
    )
    expires_at = models.DateTimeField(default=in_a_week)
    used_by = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="+", help_text="For one that has one use."
    )
    barred = models.ManyToManyField(Player, blank=True, related_name="+", help_text="Removed since it was made.")

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club_invitation", args=[self.secret])

    @property
    def has_one_use(self) -> bool:
        return self.role == Role.LEADER or self.child_id is not None


def in_reach_of(player_id: int, path: str = "club") -> models.Q:
    """Leaves out the matches of a club that they have left, which name its children."""
    theirs = ClubMember.objects.filter(player=player_id).values("club")
    return models.Q(**{path: None}) | models.Q(**{f"{path}__in": theirs})
