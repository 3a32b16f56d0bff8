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
    # A child is a guest whom a club's leader made. `may_enter` says what that changes.
    child_of = models.ForeignKey("games.Club", models.PROTECT, null=True, blank=True, related_name="children")
    seen_at = models.DateTimeField(default=timezone.now, help_text="When they last took a seat, to within a day.")
    recovery_hash = models.CharField(max_length=64, blank=True, editable=False)
    banned_until = models.DateTimeField(null=True, blank=True, db_index=True)
    ban_reason = models.CharField(max_length=200, blank=True)
    name_fixed_until = models.DateTimeField(null=True, blank=True, help_text="Set when a moderator renames them.")

    on_leaderboard = models.BooleanField(default=False, help_text="Only if they asked. It opens their profile too.")
    has_rivals = models.BooleanField(
        default=False, editable=False, help_text="Only then do their pages look for a kept seat."
    )
    turned_down = models.ManyToManyField(
        "self", symmetrical=False, blank=True, editable=False, related_name="turned_down_by"
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"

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

    def may_enter(self, club_id: int | None) -> bool:
        """The one rule for a child: nothing outside their own club. None stands for the rest of the site."""
        return self.child_of_id in (None, club_id)

    @property
    def face(self) -> str:
        return self.animal or nth_animal(self.pk)

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def has_fixed_name(self) -> bool:
        return self.name_fixed_until is not None and self.name_fixed_until > timezone.now()
