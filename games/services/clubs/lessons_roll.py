"""Who is in a lesson: people whose devices are signed in, and children who tap their names.

A tap signs a browser in as the child. Its session holds a `Tap`, which is good only while the lesson is open, and
afterwards for nothing but that lesson's own pages.
"""

from enum import Enum, auto
from http import HTTPStatus
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Classroom, ClubMember, Member, Player, Role, codes
from games.services.classes import access, roll
from games.services.common import locks, notify, spelling
from games.services.common.refusals import Refused
from games.services.matches import interruptions
from games.services.matches.changing import locked_player

TAP_KEY = "tap"


class Tap(NamedTuple):
    member: int
    browser: str


class Reach(Enum):
    """Of a tap, at one address."""

    ITS_LESSON = auto()
    ELSEWHERE = auto()
    SPENT = auto()


def offered(lesson: Classroom) -> list[dict[str, Any]]:
    """To anybody who has the code."""
    return awaited(lesson) if lesson.is_in_use and not lesson.locked else []


def awaited(lesson: Classroom) -> list[dict[str, Any]]:
    """The children whose names are free, with their ids in the club."""
    taken = {member.person_id for member in lesson.members.all() if _is_taken(member)}
    people = _people(lesson).filter(role=Role.CHILD).select_related("player")
    free = [each for each in people if each.player_id not in taken and not each.player.is_banned]
    free.sort(key=lambda each: spelling.sort_key(each.player.name))
    return [{"id": each.pk, "name": each.player.name, "animal": each.player.face} for each in free]


def place_of(lesson: Classroom, person: Player | AnonymousUser) -> ClubMember | None:
    return _people(lesson).filter(player=person.pk).first() if person.pk else None


def own_row(lesson: Classroom, player_id: int) -> Member | None:
    return lesson.members.filter(Q(player=player_id, shared=False) | Q(sibling=player_id)).first()


def join(lesson: Classroom, person: Player | AnonymousUser) -> None:
    """As who the device is signed in as. That outranks a tap on their name as somebody's second player."""
    with access.changing(lesson) as lesson:
        roll.require_not_owner(lesson, person)
        if (place := place_of(lesson, person)) is None:
            raise Refused("not_in_club", _("Tap your name."), HTTPStatus.FORBIDDEN)
        member = own_row(lesson, place.player_id)
        if member and member.removed:
            raise access.kept_out(member)
        if member is None or member.left or member.shared:
            _require_open(lesson)
            _seat(lesson, member, locked_player(place.player))


def take(lesson: Classroom, person: Player | AnonymousUser, place_id: int, browser: str) -> Member:
    """The caller signs the browser in. A repeat from that browser, whose answer may have been lost, gets in again."""
    with access.changing(lesson) as lesson:
        roll.require_not_owner(lesson, person)
        child = _child(lesson, place_id)
        member = own_row(lesson, child.pk)
        if member and member.tap == browser and not member.removed and not member.left and lesson.is_in_use:
            return member
        _require_free(lesson, member)
        return _seat(lesson, member, locked_player(child), tap=browser)


def add_second(lesson: Classroom, person: Player | AnonymousUser, place_id: int) -> None:
    with access.changing(lesson) as lesson:
        access.require_member(lesson, person)
        child = _child(lesson, place_id)
        device = list(lesson.members.playing().filter(player=person.pk or 0))
        if any(member.person_id == child.pk for member in device):
            return
        if len(device) >= roll.MAX_MEMBERS_A_DEVICE:
            raise Refused("device_full", _("Two are playing on this device already."))
        _require_free(lesson, member := own_row(lesson, child.pk))
        locks.players([person.pk, child.pk])
        _seat(lesson, member, locked_player(child), holder_id=person.pk)


def free(lesson: Classroom, owner: Player, member: int) -> None:
    """Put a name back on the roll, with that of its device's second player. A bot finishes their round."""
    with access.changing(lesson, owner) as lesson:
        pupil = roll.member_of(lesson, member)
        if not lesson.club_id:
            raise Refused("no_roll", _("Only a club’s lesson has a roll."))
        going = lesson.members.filter(Q(pk=pupil.pk) if pupil.shared else Q(player=pupil.player_id or 0))
        for each in going:
            for seat in each.seats.filter(match__ended_at=None).select_related("match", "player").order_by("match"):
                if seat.player:
                    interruptions.give_up(seat.match, seat.player, seat.pk)
        going.update(left=True, freed=True, tap="")
        if pupil.tap and pupil.player_id:
            notify.close_sockets_of_player(pupil.player_id)


def reach(tap: Tap, code: str) -> tuple[Reach, Classroom | None]:
    """`code` is that of the class or the match which is asked for, if any."""
    member = Member.objects.filter(pk=tap.member, tap=tap.browser).select_related("classroom").first()
    if member is None:
        return Reach.SPENT, None
    lesson = member.classroom
    if code and (codes.tidy(code) == lesson.code or lesson.matches.with_code(code).exists()):
        return Reach.ITS_LESSON, lesson
    return Reach.ELSEWHERE if lesson.is_in_use else Reach.SPENT, lesson


def _seat(
    lesson: Classroom, member: Member | None, person: Player, *, tap: str = "", holder_id: int | None = None
) -> Member:
    """A child has one row in a lesson, whichever devices they use."""
    member = member or Member(classroom=lesson)
    member.player_id, member.shared = holder_id or person.pk, holder_id is not None
    member.sibling = person if member.shared else None
    member.name, member.animal, member.tap = person.name, person.face, tap
    member.left = member.freed = False
    member.seen_at = timezone.now()
    member.save()
    return member


def _is_taken(member: Member) -> bool:
    return member.removed or not (member.freed or member.player_id is None)


def _require_free(lesson: Classroom, member: Member | None) -> None:
    if member and _is_taken(member):
        raise Refused("taken", _("Somebody has that name already. Is it yours? Ask your teacher."))
    _require_open(lesson)


def _require_open(lesson: Classroom) -> None:
    if not lesson.is_in_use:
        raise Refused("ended", _("This class has finished."))
    roll.require_room(lesson)


def _child(lesson: Classroom, place_id: int) -> Player:
    """Nobody is signed in as a member or a leader by a tap."""
    if place := _people(lesson).filter(pk=place_id, role=Role.CHILD).select_related("player").first():
        return place.player
    raise Refused("no_member", _("That name is not on the roll."), HTTPStatus.NOT_FOUND)


def _people(lesson: Classroom) -> QuerySet[ClubMember]:
    return ClubMember.objects.filter(club=lesson.club_id or 0)
