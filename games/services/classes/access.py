"""The one door to a class, and the one way to change its row. A class is locked before its matches and players."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Classroom, Player, codes
from games.services import limits
from games.services.refusals import Refused


def open_class(code: str, person: Player | AnonymousUser, address: str) -> Classroom:
    """Codes that lead nowhere count against their address, as a match's do."""
    classroom = Classroom.objects.filter(code=codes.tidy(code)).first()
    if classroom is None:
        limits.spend("wrong_code", address)
        raise _not_found()
    if not classroom.is_owned_by(person):
        own = list(classroom.members.filter(player=person.pk).values_list("removed", flat=True)) if person.pk else []
        if not own:
            limits.require_left("wrong_code", address)
        elif all(own):
            raise removed()
    return classroom


def require_owner(classroom: Classroom, person: Player | AnonymousUser) -> None:
    if not classroom.is_owned_by(person):
        raise Refused("not_owner", _("Only the person who opened this class can do that."), HTTPStatus.FORBIDDEN)


def require_member(classroom: Classroom, person: Player | AnonymousUser) -> None:
    if person.pk is None or not classroom.members.playing().filter(player=person.pk).exists():
        raise Refused("not_member", _("Join the class first."), HTTPStatus.FORBIDDEN)


def require_not_removed(classroom: Classroom, player_ids: Collection[int]) -> None:
    theirs = classroom.members.filter(player__in=player_ids)
    if theirs.exclude(player__in=theirs.filter(removed=False).values("player")).exists():
        raise removed()


@contextmanager
def changing(classroom: Classroom, owner: Player | None = None) -> Iterator[Classroom]:
    """The row, fresh and locked. With `owner`, nobody else gets it."""
    with transaction.atomic():
        fresh = Classroom.objects.select_for_update().filter(pk=classroom.pk).first()
        if fresh is None:
            raise _not_found()
        if owner:
            require_owner(fresh, owner)
        yield fresh
        fresh.revision, fresh.changed_at = fresh.revision + 1, timezone.now()
        fresh.save()


def removed() -> Refused:
    return Refused("removed", _("You cannot join this class. Please ask your teacher."), HTTPStatus.FORBIDDEN)


def _not_found() -> Refused:
    return Refused("not_found", _("There is no class with that code."), HTTPStatus.NOT_FOUND)
