"""What this site stores. Its page is made from the settings, and from the constants that the code goes by."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import SiteSettings
from games.services.common import site
from games.services.matches import interruptions
from games.services.retention import pruning
from games.services.storage import daily_backups
from games.web.common import identity


def this_site(request: HttpRequest) -> dict[str, SiteSettings]:
    """A context processor. The 500 and 503 pages are drawn without a request, so they do not ask the database."""
    return {"this_site": site.current()}


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "sends_email": settings.SNAP_SENDS_EMAIL,
        "room_days": pruning.ROOM_STALE_AFTER.days,
        "pause_days": interruptions.ABANDON_AFTER.days,
        "guest_days": pruning.GUEST_IDLE_AFTER.days,
        "backup_days": daily_backups.days_kept(),
        "known_days": identity.KNOWN_FOR.days,
    }
    return render(request, "site/privacy.html", context)
