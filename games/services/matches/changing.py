"""How people change a match. Those who act at the same moment are served one after the other."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Match, Player
from games.services.common import locks, notify
from games.services.common.refusals import Refused
from games.services.matches import access


@contextmanager
def changing(match: Match) -> Iterator[Match]:
    """The match's row, fresh and locked. It is saved afterwards, and its host and sockets are told."""
    with transaction.atomic():
        fresh = locked_match(match)
        yield fresh
        fresh.save()
        notify.match_changed(fresh)


def locked_match(match: Match) -> Match:
    if (fresh := Match.objects.select_for_update(no_key=True).filter(pk=match.pk).first()) is None:
        raise Refused("not_found", _("This table is gone."), HTTPStatus.NOT_FOUND)
    return fresh


def locked_player(player: Player) -> Player:
    """The row of somebody who is taking a seat, which a rename, ban or deletion now waits for. Lock the match first."""
    if (fresh := locks.players([player.pk]).get(player.pk)) is None:
        raise locks.signed_out()
    access.require_not_banned(fresh)
    return fresh
