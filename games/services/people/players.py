"""Changes to a player that reach into their matches: a new name, a merge, a deletion.

Each locks the player's unfinished matches before the player, the order in which a match's ending takes them.
"""

from collections.abc import Iterator
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.db.models import CharField, F, ForeignKey, ManyToOneRel, Q, Value
from django.db.models.functions import Cast, Concat

from games.models import Match, Player, Seat
from games.services import notify
from games.services.matches import interruptions
from games.services.people import history

DELETED_NAME = "Player"


def references() -> Iterator[tuple[Any, "ForeignKey[Any, Any]"]]:
    """Every model and field that points at a player, many-to-many tables included. None can be forgotten."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            yield relation.related_model, relation.field


@transaction.atomic
def rename(player: Player, name: str, *, every_seat: bool = True) -> None:
    """Without `every_seat`, the others who shared the player's device keep their own names."""
    unfinished = _lock_unfinished_matches(player)
    player.name = name
    player.save(update_fields=["name"])
    (player.seats.all() if every_seat else history.own_seats(player)).update(name=name)
    for match in unfinished:
        notify.match_changed(match)


@transaction.atomic
def merge(guest: Player, into: Player) -> None:
    """Hand over all that is the guest's, the bad with the good, and delete the guest."""
    unfinished = _lock_unfinished_matches(guest, into)
    locked = Player.objects.select_for_update().filter(pk__in=[guest.pk, into.pk]).order_by("pk")
    rows = {player.pk: player for player in locked}
    # A second press of the button finds the guest gone.
    if len(rows) < 2 or not rows[guest.pk].is_guest:
        return
    for match in unfinished:
        _settle_shared_match(match, guest, into)
    for model, field in references():
        _repoint(model, field.name, guest, into)
    _keep_longer_ban(rows[guest.pk], rows[into.pk])
    into.refresh_from_db(fields=["banned_until", "ban_reason"])
    rows[guest.pk].delete()
    for match in unfinished:
        notify.match_changed(match)
    notify.close_sockets_of_player(guest.pk)


@transaction.atomic
def delete(player: Player) -> None:
    """Other people's replays stay whole, with "Player 2" where this name stood."""
    for match in _lock_unfinished_matches(player):
        if match.seats_of(player) or match.is_run_by(player):
            interruptions.leave(match, player)
        notify.match_changed(match)
    player.seats.update(name=Concat(Value(f"{DELETED_NAME} "), Cast(F("number") + 1, CharField())))
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)).update(
        object_repr=f"Deleted player {player.pk}", change_message=""
    )
    notify.close_sockets_of_player(player.pk)
    Player.objects.filter(pk=player.pk).delete()


def _lock_unfinished_matches(*people: Player) -> list[Match]:
    unfinished = Match.objects.filter(status__in=[Match.Status.WAITING, *interruptions.UNDER_WAY])
    seated = Seat.objects.filter(player__in=people).values("match")
    return list(unfinished.filter(Q(pk__in=seated) | Q(creator__in=people)).select_for_update().order_by("pk"))


def _settle_shared_match(match: Match, guest: Player, into: Player) -> None:
    """Decide what holds at a table that knows both. After the deal, two seats stay two: one device then plays both."""
    if match.removed.filter(pk=into.pk).exists():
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


def _keep_longer_ban(guest: Player, into: Player) -> None:
    if guest.banned_until and (into.banned_until is None or into.banned_until < guest.banned_until):
        into.banned_until, into.ban_reason = guest.banned_until, guest.ban_reason
        into.save(update_fields=["banned_until", "ban_reason"])
        if into.is_banned:
            notify.close_sockets_of_player(into.pk)
