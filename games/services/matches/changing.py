"""The one way to change a match's row. People who act at the same moment are served one after the other."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Match
from games.services import notify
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
