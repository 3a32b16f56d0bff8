"""Names: the only text that one player can show to another."""

import secrets

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.models.player import MAX_NAME_LENGTH


def clean_name(typed: str) -> str:
    """The name as it will be shown, or a ValidationError. Empty stays empty."""
    name = " ".join(typed.split())
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(_("A name can be 24 letters at most."))
    return name


def made_up_name() -> str:
    return secrets.choice([_("Brave Panda"), _("Sunny Koala"), _("Jolly Tiger")])
