from django.db import models

USUAL_NAME = "Snap"


class SiteSettings(models.Model):
    """What the host has chosen. There is one row at most, and without it the defaults hold."""

    class DeckMakers(models.TextChoices):
        ANYBODY = "on"
        STAFF = "staff"

    class Uploaders(models.TextChoices):
        ACCOUNTS = "on"
        STAFF = "staff"
        NOBODY = "off"

    name = models.CharField(max_length=60, default=USUAL_NAME)
    contact = models.CharField(max_length=200, blank=True)
    notice = models.CharField(max_length=500, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    sign_up = models.BooleanField(default=True)
    strangers = models.BooleanField(default=True)
    typed_names = models.BooleanField(default=True)
    leaders_type_names = models.BooleanField(default=False, help_text="For children, though nobody else may.")
    own_decks = models.CharField(max_length=5, choices=DeckMakers, default=DeckMakers.ANYBODY.value)
    pictures = models.CharField(max_length=5, choices=Uploaders, default=Uploaders.ACCOUNTS.value)
    keep_days = models.PositiveSmallIntegerField(default=0)

    first_run_secret = models.CharField(max_length=32, blank=True, help_text="While there is no administrator.")
    changed_at = models.DateTimeField(null=True, blank=True)
    backed_up_at = models.DateTimeField(null=True, blank=True)
    backup_problem = models.TextField(blank=True, help_text="Why the daily backup failed, if it did.")

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        default_permissions = ["change"]

    def __str__(self) -> str:
        return "Site settings"

    @property
    def names_children(self) -> bool:
        """Whether a club's leaders can type its children's names."""
        return self.typed_names or self.leaders_type_names

    @property
    def own_name(self) -> str:
        """Empty until the host names the site."""
        return "" if self.name == USUAL_NAME else self.name
