"""What this site stores. Its page is made from the settings, and from the constants that the code goes by."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from games.services.common import site
from games.services.matches import interruptions
from games.services.retention import erasing, pruning
from games.services.storage import daily_backups
from games.web.common import identity


def this_site(request: HttpRequest) -> dict[str, object]:
    """A context processor. The 500 and 503 pages are drawn without a request, so they do not ask the database."""
    return {"this_site": SimpleLazyObject(lambda: site.for_person(getattr(request, "user", AnonymousUser())))}


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        # Also for a child, to whom the site is more closed than it is.
        "this_site": site.current(),
        "club_days": max(site.current().keep_days, erasing.CLUB_KEPT_DAYS),
        "sends_email": settings.SNAP_SENDS_EMAIL,
        "room_days": pruning.ROOM_STALE_AFTER.days,
        "pause_days": interruptions.ABANDON_AFTER.days,
        "guest_days": pruning.GUEST_IDLE_AFTER.days,
        "backup_days": daily_backups.days_kept(),
        "known_days": identity.KNOWN_FOR.days,
    }
    return render(request, "site/privacy.html", context)
