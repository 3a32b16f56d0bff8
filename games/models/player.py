import unicodedata
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.animals import Animal, nth_animal

MAX_NAME_LENGTH = 24
MAX_USERNAME_LENGTH = 150
# Where openskill starts a newcomer, and how its scale becomes the points that players see.
FIRST_MU = 25.0
FIRST_SIGMA = FIRST_MU / 3
POINTS_A_MU = 40
PROVISIONAL_MATCHES = 10
# For an account made at the command line. It is one of the made-up names, which every site allows.
UNCHOSEN_NAME = "Helpful Hero"


def validate_username(username: str) -> None:
    """Django's own rule refuses the vowel signs of Hindi, Thai and many other scripts."""
    if not all(unicodedata.category(char)[0] in "LMN" or char in " @.+-_'" for char in username):
        raise ValidationError(_("A username can have letters, numbers and these signs: @ . + - _"), code="invalid")


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=Player.normalize_username(username or ""))

    def account_named(self, username: str) -> "Player | None":
        return self.filter(username=Player.normalize_username(username), is_guest=False, is_active=True).first()

    def shown_in_public(self) -> models.QuerySet["Player"]:
        """Those who have a profile that anyone may open."""
        return self.filter(is_guest=False, is_active=True, on_leaderboard=True).exclude(banned_until__gt=timezone.now())


class Player(AbstractUser):
    """A person. A guest has no password and a username that nobody sees; signing up keeps the row."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("username"), max_length=MAX_USERNAME_LENGTH, unique=True, validators=[validate_username]
    )
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    animal = models.CharField(
        max_length=10, choices=Animal, blank=True, default="", help_text="Empty until they choose."
    )
    is_guest = models.BooleanField(default=False)
    # A child is a guest whom a club's leader made. `games.services.common.site.for_person` says what that changes.
    child_of = models.ForeignKey("games.Club", models.PROTECT, null=True, blank=True, related_name="children")
    seen_at = models.DateTimeField(default=timezone.now, help_text="When they last took a seat, to within a day.")
    recovery_hash = models.CharField(max_length=64, blank=True, editable=False)
    banned_until = models.DateTimeField(null=True, blank=True, db_index=True)
    ban_reason = models.CharField(max_length=200, blank=True)
    name_fixed_until = models.DateTimeField(null=True, blank=True, help_text="Set when a moderator renames them.")

    # Only `games.services.storage.ratings` writes these three.
    rating_mu = models.FloatField(default=FIRST_MU, editable=False)
    rating_sigma = models.FloatField(default=FIRST_SIGMA, editable=False)
    rated_matches = models.PositiveIntegerField(default=0, editable=False)
    on_leaderboard = models.BooleanField(default=False, help_text="Only if they asked. It opens their profile too.")

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        indexes = [
            models.Index(fields=["-rating_mu", "id"], condition=models.Q(rated_matches__gt=0), name="player_by_rating")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args, **kwargs) -> None:  # type: ignore[no-untyped-def]
        self.name = self.name or UNCHOSEN_NAME
        self.username = self.normalize_username(self.username)
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Usernames are stored in this form, so the unique index ignores letter case and spaces on every database."""
        folded = unicodedata.normalize("NFKC", username).casefold()
        return unicodedata.normalize("NFKC", "".join(folded.split()))

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def face(self) -> str:
        return self.animal or nth_animal(self.pk)

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def has_fixed_name(self) -> bool:
        return self.name_fixed_until is not None and self.name_fixed_until > timezone.now()

    @property
    def rating(self) -> int:
        return round(self.rating_mu * POINTS_A_MU)

    @property
    def is_provisional(self) -> bool:
        return self.rated_matches < PROVISIONAL_MATCHES
