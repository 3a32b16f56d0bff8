from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_NAME_LENGTH = 24


class Player(AbstractUser):
    """A person. A guest has no password and a username that nobody sees; signing up keeps the row."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    is_guest = models.BooleanField(default=False)
    banned_until = models.DateTimeField(null=True, blank=True, db_index=True)
    ban_reason = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.name

    def save(self, *args, **kwargs) -> None:  # type: ignore[no-untyped-def]
        self.name = self.name or self.username[:MAX_NAME_LENGTH]
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()
