"""Opening a class, and who is in it. A name that is given in a class is on its member, and never on the player."""

from collections.abc import Collection
from contextlib import suppress

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.options import BaseOptions
from games.models import Classroom, Match, Member, Player, Role
from games.models.animals import Animal, nth_animal
from games.models.match import MatchQuerySet
from games.services.classes import access
from games.services.classes.access import changing
from games.services.common import locks, notify, site
from games.services.common.refusals import Refused
from games.services.matches import interruptions
from games.services.matches.changing import changing as changing_match
from games.services.matches.changing import locked_player
from games.services.matches.lobby import REPEAT_WITHIN, unused_short_code
from games.services.people import names

MAX_MEMBERS = 100
MAX_MEMBERS_A_DEVICE = 2
# The removed ones stay on the roll, so that they stay out.
MAX_EVER = 300


@transaction.atomic
def open_class(
    owner: Player, preset: str, options: BaseOptions, rounds: int, naming: str, once: str = "", **fields: object
) -> Classroom:
    """A repeat with the same `once` gets the class that the first request opened."""
    site.require_may_enter(owner := locked_player(owner))
    if once and (opened := owner.classes.filter(opened_with=once, created_at__gte=timezone.now() - REPEAT_WITHIN)):
        return opened[0]
    classroom = Classroom(
        code=unused_short_code(), owner=owner, opened_with=once, preset=preset, rounds=rounds, names=naming, **fields
    )
    classroom.options = options.for_a_class()
    classroom.save()
    return classroom


def takes_typed_names(classroom: Classroom) -> bool:
    return not classroom.club_id and classroom.names == Classroom.Names.TYPED and site.current().typed_names


def require_room(classroom: Classroom) -> None:
    if classroom.status == Classroom.Status.ENDED:
        raise Refused("ended", _("This class has finished."))
    if classroom.locked:
        raise Refused("locked", _("This class is locked. Please ask your teacher."))
    if classroom.members.playing().count() >= MAX_MEMBERS or classroom.members.count() >= MAX_EVER:
        raise Refused("class_full", _("This class is full."))


def require_not_owner(classroom: Classroom, person: Player | AnonymousUser) -> None:
    if classroom.is_owned_by(person):
        raise Refused("owner", _("You run this class. To play along, join from another device."))


def join(
    classroom: Classroom,
    player: Player,
    name: str = "",
    *,
    shared: bool = False,
    known_as: Collection[int] = (),
    is_new: bool = False,
) -> None:
    """A repeat does nothing. With `shared`, a device gets its second member. `is_new` is a guest made for this.

    On the device of a removed child, only the owner can tell the next child from that one, so they have to ask.
    """
    with changing(classroom) as classroom:
        player = locked_player(player)
        require_not_owner(classroom, player)
        if classroom.club_id:
            # It has just been kept.
            raise Refused("ended", _("This class has finished."))
        device = list(classroom.members.filter(player=player))
        own = [member for member in device if not member.removed]
        if device and not own:
            raise access.kept_out(device[-1])
        if any(member.left for member in own):
            require_room(classroom)
            classroom.members.filter(player=player).update(left=False)
            return
        if own and (not shared or len(own) >= MAX_MEMBERS_A_DEVICE):
            return
        require_room(classroom)
        asking = not own and classroom.members.filter(player__in=known_as, removed=True).exists()
        member = classroom.members.create(
            player=player,
            name=_name_for(classroom, name, usual="" if own else player.name),
            animal=_spare_animal(player, device) if own else player.face,
            shared=bool(own),
            made_guest=is_new,
            removed=asking,
            asking=asking,
        )
        if is_new and not own and names.is_made_up(member.name):
            Player.objects.filter(pk=player.pk).update(name=member.name)
    if asking:
        raise access.kept_out(member)


def _name_for(classroom: Classroom, typed: str, usual: str) -> str:
    taken = _names_in(classroom)
    if typed and takes_typed_names(classroom):
        return names.unlike(typed, taken)
    if usual and usual not in taken and (names.is_made_up(usual) or takes_typed_names(classroom)):
        return usual
    return names.made_up_name(taken)


def _spare_animal(player: Player, device: list[Member]) -> str:
    taken = {player.face, *(member.animal for member in device if not member.removed)}
    return next(animal for step in range(len(Animal)) if (animal := nth_animal(player.pk + 1 + step)) not in taken)


def leave_all(player: Player) -> None:
    """They are seated no more, and stay in the report."""
    for classroom in Classroom.objects.filter(pk__in=player.memberships.filter(left=False).values("classroom")):
        # It may just have been deleted.
        with suppress(Refused), changing(classroom, is_use=False):
            classroom.members.filter(player=player, asking=True).delete()
            classroom.members.filter(player=player).update(left=True)


def running_class(player: Player, *, even_if_removed: bool = False) -> Classroom | None:
    """The unfinished class that they run or play in, if it was in use today."""
    joined = player.memberships.filter(left=False) if even_if_removed else player.memberships.playing()
    theirs = Classroom.objects.filter(Q(pk__in=opened_by(player)) | Q(pk__in=joined.values("classroom")))
    return theirs.in_use().order_by("-changed_at").first()


def opened_by(player: Player) -> QuerySet[Classroom]:
    """Without the lessons of a club that they no longer lead."""
    return player.classes.filter(Q(club=None) | Q(club__in=player.in_clubs.filter(role=Role.LEADER).values("club")))


def set_title(classroom: Classroom, owner: Player, title: str) -> None:
    with changing(classroom, owner) as classroom:
        classroom.title = title


def hand_on(classroom: Classroom, successor: Player) -> None:
    with changing(classroom, is_use=False) as classroom:
        if classroom.members.playing().filter(player=locked_player(successor)).exists():
            raise Refused("owner", _("This account plays in the class, so it cannot run it."))
        notify.close_sockets_of_player(classroom.owner_id)
        classroom.owner = successor


def set_locked(classroom: Classroom, owner: Player, locked: bool | None) -> None:
    with changing(classroom, owner) as classroom:
        classroom.locked = bool(locked)


def rename(classroom: Classroom, owner: Player, member: int, name: str) -> None:
    """Without a name, or on a site that takes none, they get a new made-up one."""
    with changing(classroom, owner) as classroom:
        pupil = member_of(classroom, member)
        if classroom.club_id:
            raise Refused("lesson", _("A lesson takes its names from its club."))
        taken = _names_in(classroom)
        is_given = name and names.is_allowed(name)
        name = names.unlike(name, taken - {pupil.name}) if is_given else names.made_up_name(taken)
        locks.hold(_matches_of(pupil))
        pupil.seats.update(name=name)
        Member.objects.filter(pk=pupil.pk).update(name=name)
        for match in _matches_of(pupil).unfinished():
            notify.match_changed(match)


def remove(classroom: Classroom, owner: Player, member: int) -> None:
    """A bot finishes their round. What they played stays in the report."""
    with changing(classroom, owner) as classroom:
        pupil = member_of(classroom, member)
        Member.objects.filter(pk=pupil.pk).update(removed=True)
        if pupil.player is None:
            return
        is_last = not classroom.members.filter(player=pupil.player, removed=False).exists()
        for seat in pupil.seats.filter(match__ended_at=None).order_by("match"):
            interruptions.give_up(seat.match, pupil.player, seat.pk)
            if is_last:
                with changing_match(seat.match) as match:
                    match.removed.add(pupil.player)


def let_back(classroom: Classroom, owner: Player, member: int) -> None:
    """They play from the next round."""
    with changing(classroom, owner) as classroom:
        pupil = member_of(classroom, member)
        if pupil.removed and not pupil.left:
            playing = classroom.members.playing()
            if playing.count() >= MAX_MEMBERS:
                raise Refused("class_full", _("This class is full."))
            if playing.filter(player=pupil.player_id or 0).count() >= MAX_MEMBERS_A_DEVICE:
                raise Refused("device_full", _("Two others are playing on their device now."))
        Member.objects.filter(pk=pupil.pk).update(removed=False, asking=False)
        barred = classroom.matches.filter(removed=pupil.player_id or 0)
        Match.removed.through.objects.filter(match__in=locks.hold(barred), player=pupil.player_id or 0).delete()


def _names_in(classroom: Classroom) -> set[str]:
    return set(classroom.members.values_list("name", flat=True))


def _matches_of(member: Member) -> MatchQuerySet:
    return Match.objects.filter(pk__in=member.seats.values("match"))


def member_of(classroom: Classroom, member_id: int) -> Member:
    if member := classroom.members.filter(pk=member_id).first():
        return member
    raise Refused("no_member", _("That player is not in this class."))
