"""The one door to a class, and the one way to change its row."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Classroom, Member, Player, codes
from games.services.common import limits, site
from games.services.common.refusals import Refused


def open_class(code: str, person: Player | AnonymousUser, address: str) -> Classroom:
    """Codes that lead nowhere count against their address, as a match's do."""
    classroom = Classroom.objects.filter(code=codes.tidy(code)).first()
    if classroom is None:
        limits.spend_on_wrong_code(address, codes.tidy(code))
        raise _not_found()
    # A tablet that holds another club's card is still shown a lesson's roll.
    if not classroom.club_id:
        site.require_may_enter(person)
    if not classroom.is_owned_by(person):
        own = list(classroom.members.filter(player=person.pk)) if person.pk else []
        if not own:
            limits.require_left("wrong_code", address)
        elif all(member.removed for member in own):
            raise kept_out(own[-1])
    return classroom


def require_owner(classroom: Classroom, person: Player | AnonymousUser) -> Player:
    if not isinstance(person, Player) or not classroom.is_owned_by(person):
        raise Refused("not_owner", _("Only the person who opened this class can do that."), HTTPStatus.FORBIDDEN)
    return person


def require_member(classroom: Classroom, person: Player | AnonymousUser) -> None:
    if person.pk is None or not classroom.members.playing().filter(player=person.pk).exists():
        raise Refused("not_member", _("Join the class first."), HTTPStatus.FORBIDDEN)


@contextmanager
def changing(classroom: Classroom, owner: Player | None = None, *, is_use: bool = True) -> Iterator[Classroom]:
    """The row, fresh and locked. With `owner`, nobody else gets it.

    A class is kept for some time after its last use. Nothing that is done to a finished one puts that off.
    """
    with transaction.atomic():
        fresh = Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk).first()
        if fresh is None:
            raise _not_found()
        if owner:
            require_owner(fresh, owner)
        was = fresh.status
        yield fresh
        if is_use and not was == fresh.status == Classroom.Status.ENDED:
            fresh.changed_at = timezone.now()
        fresh.revision += 1
        fresh.save()


def kept_out(member: Member) -> Refused:
    if member.asking:
        message = _("Please ask your teacher to let %(name)s in.") % {"name": member.name}
    else:
        message = _("You cannot join this class. Please ask your teacher.")
    return Refused("removed", message, HTTPStatus.FORBIDDEN, wait_at=member.classroom.get_absolute_url())


def _not_found() -> Refused:
    return Refused("not_found", _("There is no class with that code."), HTTPStatus.NOT_FOUND)
