"""Changes to a player that reach into their matches: a new name, a merge, a deletion."""

from collections.abc import Iterator
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import CharField, F, ForeignKey, ManyToOneRel, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, Player, Seat
from games.services.common import locks, notify, site
from games.services.common.durations import time_left
from games.services.common.refusals import Refused
from games.services.matches import access, interruptions
from games.services.people import animals, dossier, history, leaders, sharers
from games.services.storage import progress

NAME_FIXED_FOR = timedelta(days=7)
DELETED_NAME = "Player"
# For a seat: "Player 2".
NAMELESS = Concat(Value(f"{DELETED_NAME} "), Cast(F("number") + 1, CharField()))


def references() -> Iterator[tuple[Any, "ForeignKey[Any, Any]"]]:
    """Every model and field that points at a player, many-to-many tables included. None can be forgotten."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            yield relation.related_model, relation.field


@transaction.atomic
def rename(player: Player, name: str, *, every_seat: bool = True) -> None:
    """The others who shared the player's device keep their names. `every_seat` takes in the player's classes."""
    locks.player_with_all_theirs(player)
    player.name = name
    player.save(update_fields=["name"])
    # In a class, only its owner or a moderator changes a name.
    seats = history.own_seats(player)
    (seats if every_seat else seats.filter(match__classroom=None)).update(name=name)
    if every_seat:
        player.memberships.filter(shared=False).update(name=name)
        sharers.tell_classes(player)
    player.shared_seats.update(name=name)
    player.shared_memberships.update(name=name)
    change_ghosts(player.ghosts.filter(shared=False), name=name)
    leaders.tell_clubs(player)
    for match in Match.objects.naming(player, also=["seats__sibling"]).unfinished():
        notify.match_changed(match)


@transaction.atomic
def choose_name(player: Player, name: str) -> None:
    """A player's own change of name."""
    fresh = locks.player_with_all_theirs(player)
    if name != fresh.name:
        access.require_not_banned(fresh)
        require_free_to_rename(fresh)
        rename(player, name, every_seat=False)


@transaction.atomic
def impose_name(player: Player, name: str) -> None:
    """A moderator's change of name, which the player cannot undo for a while."""
    # A second seat that was given no name of its own bears a copy of this one.
    sharers.rename(player, player.name, name)
    rename(player, name)
    Player.objects.filter(pk=player.pk).update(name_fixed_until=timezone.now() + NAME_FIXED_FOR)


def why_name_is_fixed(player: Player) -> str:
    if not player.may_enter(None):
        return _("Your club’s leader chooses your name.")
    if player.name_fixed_until is None or not player.has_fixed_name:
        return ""
    message = _("A moderator chose your name. You can change it %(in_a_while)s.")
    return message % {"in_a_while": time_left(player.name_fixed_until)}


def require_free_to_rename(player: Player) -> None:
    if why := why_name_is_fixed(player):
        raise Refused("name_fixed", why, HTTPStatus.FORBIDDEN)


@transaction.atomic
def merge(guest: Player, into: Player) -> None:
    """Hand over all that is the guest's, and delete the guest. A banned one stays apart: it may be somebody else."""
    rows = locks.players_with_all_theirs(guest, into, deleting=True)
    # A second press of the button finds the guest gone.
    if len(rows) < 2 or not rows[guest.pk].is_guest or rows[guest.pk].is_banned:
        return
    site.require_may_enter(rows[guest.pk])
    leaders.tell_clubs(guest)
    unfinished = list(Match.objects.naming(guest, into).unfinished())
    for match in unfinished:
        _settle_shared_match(match, guest, rows[into.pk])
    # Nobody is shut out of a finished match that they played in or ran.
    for one, other in [(guest, into), (into, guest)]:
        one.removed_from.remove(*Match.objects.naming(other).filter(status=Match.Status.ENDED, removed=one))
    # An account is not a class's to delete.
    guest.memberships.update(made_guest=False)
    for staying in into.in_clubs.filter(club__people__player=guest):
        progress.hand_over(guest.in_clubs.get(club=staying.club_id), staying)
    for model, field in references():
        _repoint(model, field.name, guest, into)
    into.turned_down.remove(into)
    if rows[guest.pk].has_rivals:
        Player.objects.filter(pk=into.pk).update(has_rivals=True)
    if animal := rows[into.pk].animal or rows[guest.pk].animal:
        animals.give(into, animal)
    dossier.history_of(guest).update(object_id=str(into.pk))
    rows[guest.pk].delete()
    for match in unfinished:
        notify.match_changed(match)
    notify.close_sockets_of_player(guest.pk)


@transaction.atomic
def delete(player: Player) -> None:
    """Other people's replays stay whole, with "Player 2" where this name stood."""
    fresh = locks.players_with_all_theirs(player, deleting=True).get(player.pk)
    if fresh is None:
        return
    leaders.leave_all(fresh)
    for match in Match.objects.naming(player, also=["seats__sibling"]).unfinished():
        if match.status == Match.Status.WAITING:
            match.seats.filter(sibling=player).delete()
        if match.seats_of(player) or match.is_run_by(player):
            interruptions.leave(match, player)
        notify.match_changed(match)
    sharers.tell_classes(player)
    dossier.keep_without_name(fresh)
    for seats in (player.seats.filter(sibling=None), player.shared_seats.all()):
        seats.update(name=NAMELESS, animal="")
    change_ghosts(player.ghosts.all(), name=NAMELESS, animal="")
    player.memberships.filter(asking=True).delete()
    for members in (player.memberships.filter(sibling=None), player.shared_memberships.all()):
        members.update(name=DELETED_NAME, animal="")
    player.shared_memberships.update(left=True)
    notify.close_sockets_of_player(player.pk)
    fresh.delete()


def change_ghosts(ghosts: QuerySet[Seat], **fields: object) -> None:
    ghosts.update(**fields)
    for match in Match.objects.filter(pk__in=ghosts.values("match"), ended_at=None).order_by("pk"):
        notify.match_changed(match)


def _settle_shared_match(match: Match, guest: Player, into: Player) -> None:
    """Decide what holds at a table that knows both. After the deal, two seats stay two: one device then plays both."""
    if match.removed.filter(pk=into.pk).exists() or (into.is_banned and match.status == Match.Status.WAITING):
        if match.seats_of(guest) or match.is_run_by(guest):
            interruptions.leave(match, guest)
    elif match.seats_of(into) or match.is_run_by(into):
        # They were let in already, perhaps at the very table from which they removed this guest.
        match.removed.remove(guest)
        if match.status == Match.Status.WAITING and match.seats_of(into):
            history.own_seats(guest).filter(match=match).delete()


def _repoint(model: Any, field: str, guest: Player, into: Player) -> None:
    rows = model._base_manager.filter(**{field: guest})
    if _updated(rows, field, into):
        return
    # Some row exists for both, such as a removal from one table, and one of the two is enough.
    for pk in list(rows.values_list("pk", flat=True)):
        if not _updated(rows.filter(pk=pk), field, into):
            rows.filter(pk=pk).delete()


def _updated(rows: Any, field: str, player: Player) -> bool:
    try:
        with transaction.atomic():
            rows.update(**{field: player})
    except IntegrityError:
        return False
    return True
