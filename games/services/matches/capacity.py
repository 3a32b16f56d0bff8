"""How many matches may be in play: on the whole site, and of one person's."""

from http import HTTPStatus

from django.conf import settings
from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from games.models import Classroom, Match, Process
from games.services.common.refusals import Refused

# A class of thirty in pairs needs fifteen.
MAX_IN_PLAY_A_PLAYER = 40
# Twelve classes of thirty, where a school shares one account.
MAX_IN_PLAY_WITH_CLASSES = 100


def require_capacity(matches: int = 1) -> None:
    capacity = Process.objects.alive().aggregate(total=Sum("capacity"))["total"] or settings.SNAP_CAPACITY
    if Match.objects.filter(status=Match.Status.PLAYING).count() + matches > capacity:
        message = _("Every table is in use right now. Please try again in a minute or two.")
        raise Refused("full", message, HTTPStatus.SERVICE_UNAVAILABLE, retry_after_s=60)


def require_own_share(match: Match) -> None:
    """Before a match goes into play. It counts against its class's owner, its own or, if it has none, its creator."""
    if match.classroom:
        require_class_share(match.classroom)
    elif (player_id := match.owner_id or match.creator_id) and _own(player_id).count() >= MAX_IN_PLAY_A_PLAYER:
        raise _too_many(MAX_IN_PLAY_A_PLAYER, match)


def require_class_share(classroom: Classroom, matches: int = 1) -> None:
    """One person must not fill the site, however many classes they open."""
    tables = Match.objects.filter(classroom__owner=classroom.owner_id, status=Match.Status.PLAYING, stop_reason="")
    if tables.count() + _own(classroom.owner_id).count() + matches > MAX_IN_PLAY_WITH_CLASSES:
        raise _too_many(MAX_IN_PLAY_WITH_CLASSES)


def _own(player_id: int) -> QuerySet[Match]:
    return Match.objects.filter(Q(owner=player_id) | Q(owner=None, creator=player_id), status=Match.Status.PLAYING)


def _too_many(most: int, match: Match | None = None) -> Refused:
    message = _("One person can have %(number)s matches in play at once. Let one of them end first.") % {"number": most}
    return Refused("too_many_matches", message, HTTPStatus.TOO_MANY_REQUESTS, match=match, retry_after_s=60)
