"""The one way to change a match's row. People who act at the same moment are served one after the other."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.db import connection, transaction
from django.utils.translation import gettext as _

from games.models import Match, Player
from games.services import notify
from games.services.matches import access
from games.services.refusals import Refused


@contextmanager
def changing(match: Match) -> Iterator[Match]:
    """The match's row, fresh and locked. It is saved afterwards, and its host and sockets are told."""
    with transaction.atomic():
        fresh = Match.objects.select_for_update().filter(pk=match.pk).first()
        if fresh is None:
            raise Refused("not_found", _("This table is gone."), HTTPStatus.NOT_FOUND)
        yield fresh
        fresh.save()
        notify.match_changed(fresh)


def locked_player(player: Player) -> Player:
    """The row of somebody who is taking a seat, which a rename, ban or deletion now waits for. Lock the match first."""
    fresh = Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    if fresh is None:
        raise Refused("signed_out", _("You have just been signed out. Please try again."), HTTPStatus.FORBIDDEN)
    access.require_not_banned(fresh)
    return fresh


def take_turns(lock: int) -> None:
    """Wait for every other transaction that has named this number. SQLite's writers already queue."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])
