"""The one door to a club, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from games.models import Club, ClubMember, Player, codes
from games.services.common import limits
from games.services.common.refusals import Refused
from games.services.matches.access import require_not_banned

Row = TypeVar("Row", bound=Model)


def open_club(key: str, person: Player | AnonymousUser, address: str) -> ClubMember:
    """This person's place in the club, with its `club` and `player`. A stranger cannot tell whether there is one."""
    require_not_banned(person)
    people = ClubMember.objects.filter(club__key=codes.tidy(key)).select_related("club", "player")
    if person.pk and (me := people.filter(player=person.pk).first()):
        return me
    limits.spend_on_wrong_code(address, codes.tidy(key))
    raise not_yours()


def require_leader(me: ClubMember) -> ClubMember:
    if not me.is_leader:
        raise Refused("not_leader", _("Only a leader of this club can do that."), HTTPStatus.FORBIDDEN)
    return me


@contextmanager
def changing(me: ClubMember, *, as_leader: bool = True, is_news: bool = True) -> Iterator[Club]:
    """Their club, fresh and locked, if they are still in it. If it `is_news`, its open pages are drawn again."""
    with locked(me.club_id, is_news=is_news) as club:
        if (still := club.people.filter(pk=me.pk).first()) is None:
            raise not_yours()
        if as_leader:
            require_leader(still)
        yield club


@contextmanager
def locked(club_id: int, *, is_news: bool = True) -> Iterator[Club]:
    """The same, for somebody who is let in by other means: an invitation, or the admin."""
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
        if club is None:
            raise not_yours()
        yield club
        club.revision += is_news
        club.save(update_fields=["title", "standings", "last_list", "revision"])


def row_with_secret(rows: QuerySet[Row], field: str, secret: str, address: str) -> Row | None:
    """Misses count against their address, as wrong codes do, and a guesser cannot tell a hit from one."""
    limits.require_left("wrong_code", address)
    secret = codes.as_meant(secret)
    found = rows.filter(**{field: secret}).first() if secret.isascii() and secret.isalnum() else None
    if found is None:
        limits.spend_on_wrong_code(address, secret)
    return found


def member_of(club: Club, member_id: int) -> ClubMember:
    if member := club.people.select_related("player").filter(pk=member_id).first():
        return member
    raise Refused("no_member", _("That player is not in this club."), HTTPStatus.NOT_FOUND)


def not_yours() -> Refused:
    message = _("This link is for the people in a club. Use your card, sign in, or ask its leader for an invitation.")
    return Refused("not_in_club", message, HTTPStatus.NOT_FOUND)
