"""Tells hosts and sockets, in every process, to read a row again. A notice may be lost; the sweep repairs that."""

import asyncio
import hashlib
import logging

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import F
from redis import RedisError

from games.models import Match
from games.services.common.notices import SITE_GROUP, Changed, SignedOut, Tagged, match_group, pack

logger = logging.getLogger(__name__)

SEND_TIMEOUT_S = 2


def session_digest(session_key: str) -> str:
    """Names a session without handing its key to Redis."""
    return hashlib.sha256(session_key.encode()).hexdigest()


def match_changed(match: Match) -> None:
    Match.objects.filter(pk=match.pk).update(revision=F("revision") + 1)
    _send_on_commit(match_group(match.code), Changed())


def series_changed(match: Match) -> None:
    """The earlier results of its series say what this match has to offer. The sweep tells the few that are open."""
    if match.series:
        earlier = Match.objects.filter(series=match.series, pk__lt=match.pk)
        unlocked = earlier.select_for_update(no_key=True, skip_locked=True).values("pk")
        Match.objects.filter(pk__in=unlocked).update(revision=F("revision") + 1)


def close_sockets_of_player(player_id: int) -> None:
    _send_on_commit(SITE_GROUP, SignedOut(player=player_id))


def close_sockets_of_session(session_key: str) -> None:
    _send_on_commit(SITE_GROUP, SignedOut(session=session_digest(session_key)))


def _send_on_commit(group: str, message: Tagged) -> None:
    async def send() -> None:
        layer = get_channel_layer()
        assert layer is not None
        try:
            async with asyncio.timeout(SEND_TIMEOUT_S):
                await layer.group_send(group, pack(group, message))
        except (RedisError, OSError) as error:
            logger.warning("a notice to %s was lost: %r", group, error)

    transaction.on_commit(async_to_sync(send))
