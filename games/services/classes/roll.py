"""Opening a class, who is in it, and erasing it."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Classroom, Match, Member, Player, Seat, codes
from games.models.animals import nth_animal
from games.play.options import AnyOptions
from games.services import notify, site
from games.services.classes import access
from games.services.classes.access import changing
from games.services.matches import interruptions
from games.services.matches.changing import changing as changing_match
from games.services.matches.changing import locked_player
from games.services.matches.lobby import REPEAT_WITHIN
from games.services.people import erasing, names, players
from games.services.refusals import Refused

MAX_MEMBERS = 100
MAX_MEMBERS_A_DEVICE = 2
# The removed ones stay on the roll, so that they stay out.
MAX_EVER = 300
FORGOTTEN_AFTER = timedelta(days=7)
WORTH_RETURNING_WITHIN = timedelta(hours=12)


@transaction.atomic
def open_class(owner: Player, preset: str, options: AnyOptions, rounds: int, naming: str, once: str = "") -> Classroom:
    """A repeat with the same `once` gets the class that the first request opened."""
    owner = locked_player(owner)
    if once and (opened := owner.classes.filter(opened_with=once, created_at__gte=timezone.now() - REPEAT_WITHIN)):
        return opened[0]
    code = codes.new_code()
    while Match.objects.filter(code=code).exists() or Classroom.objects.filter(code=code).exists():
        code = codes.new_code()
    classroom = Classroom(
        code=code, owner=owner, opened_with=once, preset=preset, pace_ms=options.pace_ms, rounds=rounds, names=naming
    )
    if options.deck:
        classroom.deck, classroom.pairs = options.deck, options.settings["pairs"]
    classroom.save()
    return classroom


def takes_typed_names(classroom: Classroom) -> bool:
    return classroom.names == Classroom.Names.TYPED and site.current().typed_names


def require_room(classroom: Classroom) -> None:
    if classroom.status == Classroom.Status.ENDED:
        raise Refused("ended", _("This class has finished."))
    if classroom.locked:
        raise Refused("locked", _("This class is locked. Please ask your teacher."))
    if classroom.members.playing().count() >= MAX_MEMBERS or classroom.members.count() >= MAX_EVER:
        raise Refused("class_full", _("This class is full."))


def join(
    classroom: Classroom,
    player: Player,
    name: str = "",
    *,
    shared: bool = False,
    known_as: Collection[int] = (),
    is_new: bool = False,
) -> None:
    """A repeat does nothing. With `shared`, a device gets its second member. `is_new` is a guest made for this."""
    with changing(classroom) as classroom:
        player = locked_player(player)
        if classroom.is_owned_by(player):
            raise Refused("owner", _("You run this class. To play along, join from another device."))
        access.require_not_removed(classroom, [player.pk, *known_as])
        if (returning := classroom.members.filter(player=player, left=True)).exists():
            require_room(classroom)
            returning.update(left=False)
            return
        own = classroom.members.filter(player=player).count()
        if own and (not shared or own >= MAX_MEMBERS_A_DEVICE):
            return
        require_room(classroom)
        taken = _names_in(classroom)
        if name and takes_typed_names(classroom):
            name = names.unlike(name, taken)
        elif not own and player.name not in taken and (names.is_made_up(player.name) or takes_typed_names(classroom)):
            name = player.name
        else:
            name = names.made_up_name(taken)
        animal = nth_animal(player.pk + 1 + (nth_animal(player.pk + 1) == player.face)) if own else player.face
        classroom.members.create(player=player, name=name, animal=animal, shared=bool(own), made_guest=is_new)
        if is_new and not own:
            Player.objects.filter(pk=player.pk).update(name=name)


def leave_all(player: Player) -> None:
    """They are seated no more, and stay in the report."""
    for classroom in Classroom.objects.filter(pk__in=player.memberships.playing().values("classroom")).order_by("pk"):
        # Not through `changing`, which would put off the day when a finished class is erased.
        with transaction.atomic():
            Classroom.objects.filter(pk=classroom.pk).update(revision=F("revision") + 1)
            classroom.members.filter(player=player).update(left=True)


def running_class(player: Player) -> Classroom | None:
    """The unfinished class that they run or play in, if it was in use today."""
    theirs = Classroom.objects.filter(Q(owner=player) | Q(pk__in=player.memberships.playing().values("classroom")))
    lately = theirs.filter(changed_at__gte=timezone.now() - WORTH_RETURNING_WITHIN).defer("deck_copy")
    return lately.exclude(status=Classroom.Status.ENDED).order_by("-changed_at").first()


def set_locked(classroom: Classroom, owner: Player, locked: bool | None) -> None:
    with changing(classroom, owner) as classroom:
        classroom.locked = bool(locked)


def rename(classroom: Classroom, owner: Player, member_id: int, name: str) -> None:
    """Without a name, or on a site that takes none, they get a new made-up one."""
    with changing(classroom, owner) as classroom:
        member = _member(classroom, member_id)
        taken = _names_in(classroom)
        is_given = name and names.is_allowed(name)
        name = names.unlike(name, taken - {member.name}) if is_given else names.made_up_name(taken)
        for match in _unfinished(member).select_for_update(of=["self"]):
            notify.match_changed(match)
        member.seats.update(name=name)
        if member.made_guest and not member.shared:
            Player.objects.filter(pk=member.player_id or 0, is_guest=True, name=member.name).update(name=name)
        Member.objects.filter(pk=member.pk).update(name=name)


def remove(classroom: Classroom, owner: Player, member_id: int) -> None:
    """A bot finishes their round."""
    with changing(classroom, owner) as classroom:
        member = _member(classroom, member_id)
        Member.objects.filter(pk=member.pk).update(removed=True)
        if member.player is None:
            return
        is_last = not classroom.members.filter(player=member.player, removed=False).exists()
        for seat in member.seats.filter(match__in=_unfinished(member)):
            interruptions.give_up(seat.match, member.player, seat.pk)
            if is_last:
                with changing_match(seat.match) as match:
                    match.removed.add(member.player)


def let_back(classroom: Classroom, owner: Player, member_id: int) -> None:
    """They play from the next round."""
    with changing(classroom, owner) as classroom:
        member = _member(classroom, member_id)
        if member.removed and classroom.members.playing().count() >= MAX_MEMBERS:
            raise Refused("class_full", _("This class is full."))
        Member.objects.filter(pk=member.pk).update(removed=False)
        Match.removed.through.objects.filter(match__classroom=classroom, player=member.player_id or 0).delete()


def erase(classroom: Classroom) -> None:
    """A match or a guest to a transaction, so that play elsewhere goes on. If it is cut off, a repeat finishes it."""
    with changing(classroom) as classroom:
        classroom.status, classroom.locked = Classroom.Status.ENDED, True
    for match in classroom.matches.all():
        with transaction.atomic():
            # Locked first, or its host could store an event between the two halves of the deletion.
            erasing.erase_matches(Match.objects.select_for_update().filter(pk=match.pk))
    made = classroom.members.filter(made_guest=True).values("player")
    for guest in Player.objects.filter(pk__in=made, is_guest=True):
        elsewhere = guest.memberships.exclude(classroom=classroom)
        # One who is in another class now goes with that one. A ban has to outlast a class.
        if not elsewhere.update(made_guest=True) and not guest.classes.exists() and not guest.is_banned:
            players.delete(guest)
    Classroom.objects.filter(pk=classroom.pk).delete()


def never_started() -> QuerySet[Classroom]:
    """Like a waiting room that nobody came back to."""
    return Classroom.objects.filter(round=0, changed_at__lt=timezone.now() - FORGOTTEN_AFTER)


def _names_in(classroom: Classroom) -> set[str]:
    return set(classroom.members.values_list("name", flat=True))


def _unfinished(member: Member) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=Seat.objects.filter(member=member).values("match"), ended_at=None).order_by("pk")


def _member(classroom: Classroom, member_id: int) -> Member:
    if member := classroom.members.filter(pk=member_id).first():
        return member
    raise Refused("no_member", _("That player is not in this class."))
