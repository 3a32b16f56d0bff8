"""How many matches may be in play: on the whole site, and of one person's."""

from http import HTTPStatus

from django.conf import settings
from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from games.models import Match, Process
from games.services.refusals import Refused

# A class of thirty in pairs needs fifteen.
MAX_IN_PLAY_A_PLAYER = 40


def require_capacity(matches: int = 1) -> None:
    capacity = Process.objects.alive().aggregate(total=Sum("capacity"))["total"] or settings.SNAP_CAPACITY
    if Match.objects.filter(status=Match.Status.PLAYING).count() + matches > capacity:
        message = _("Every table is in use right now. Please try again in a minute or two.")
        raise Refused("full", message, HTTPStatus.SERVICE_UNAVAILABLE, retry_after_s=60)


def require_own_share(match: Match) -> None:
    """Before a match goes into play. It counts against its owner or, if it has none, its creator."""
    if (player_id := match.owner_id or match.creator_id) is None:
        return
    own = Match.objects.filter(Q(owner=player_id) | Q(owner=None, creator=player_id), status=Match.Status.PLAYING)
    if own.count() >= MAX_IN_PLAY_A_PLAYER:
        message = _("One person can have %(number)s matches in play at once. Let one of them end first.")
        raise Refused(
            "too_many_matches",
            message % {"number": MAX_IN_PLAY_A_PLAYER},
            HTTPStatus.TOO_MANY_REQUESTS,
            match=match,
            retry_after_s=60,
        )
