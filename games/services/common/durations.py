"""How long something still lasts, in words that are true in every time zone."""

from datetime import datetime
from math import ceil

from django.utils import timezone
from django.utils.translation import ngettext


def time_left(until: datetime) -> str:
    minutes = max(1, ceil((until - timezone.now()).total_seconds() / 60))
    if minutes < 120:
        return ngettext("in %(count)s minute", "in %(count)s minutes", minutes) % {"count": minutes}
    if (hours := round(minutes / 60)) < 48:
        return ngettext("in %(count)s hour", "in %(count)s hours", hours) % {"count": hours}
    days = round(hours / 24)
    return ngettext("in %(count)s day", "in %(count)s days", days) % {"count": days}
