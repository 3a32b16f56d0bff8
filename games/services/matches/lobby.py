"""Opening a room and filling its seats: all that happens before the deal."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from http import HTTPStatus

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, Player, Process, Seat
from games.play.options import Options
from games.play.simulation import BOT_NAMES
from games.rules.cards import MIN_PLAYERS
from games.services.matches.changing import changing
from games.services.refusals import Refused

MAX_SEATS_A_DEVICE = 4


def new_match(options: Options, **fields: object) -> Match:
    """Insert a match under a code that no other has."""
    while True:
        match = Match(**msgspec.structs.asdict(options), **fields)
        try:
            with transaction.atomic():
                match.save()
        except IntegrityError:
            if not Match.objects.filter(code=match.code).exists():
                raise
        else:
            return match


def require_capacity() -> None:
    capacity = Process.objects.alive().aggregate(total=Sum("capacity"))["total"] or settings.SNAP_CAPACITY
    if Match.objects.filter(status=Match.Status.PLAYING).count() >= capacity:
        message = _("Every table is in use right now. Please try again in a minute or two.")
        raise Refused("full", message, HTTPStatus.SERVICE_UNAVAILABLE, retry_after_s=60)


@transaction.atomic
def open_room(
    creator: Player,
    options: Options,
    *,
    size: int,
    bots: int = 0,
    bot_level: str = Seat.Level.STEADY,
    visibility: str = Match.Visibility.LINK,
    name: str = "",
) -> Match:
    require_capacity()
    match = new_match(options, creator=creator, size=size, visibility=visibility)
    match.seats.create(number=0, player=creator, name=name or creator.name)
    for index in range(bots):
        match.seats.create(number=size - bots + index, name=BOT_NAMES[index], bot_level=bot_level)
    return match


def join(match: Match, player: Player, name: str = "", *, shared: bool = False, known_as: Collection[int] = ()) -> None:
    """Seat a player. `known_as` are the other players that this browser has been, whose removals count too."""
    with changing(match) as match:
        if match.removed.filter(pk__in=[player.pk, *known_as]).exists():
            raise Refused("removed", _("You cannot join this table."), HTTPStatus.FORBIDDEN)
        own = match.seats_of(player)
        match.seats.filter(player=player, held=True).update(held=False)
        if own and not shared:
            return
        _require_waiting(match)
        if match.locked and not own and not match.is_run_by(player):
            raise Refused("locked", _("This table is locked. You can still watch."), match=match)
        if len(own) >= MAX_SEATS_A_DEVICE:
            raise Refused("device_full", _("Four players is the most for one device."), match=match)
        match.seats.create(number=_free_numbers(match)[0], player=player, name=name or player.name)
        match.creator_id = match.creator_id or player.pk


def add_bot(match: Match, player: Player, level: str) -> None:
    with _arranging(match, player) as match:
        taken = {seat.name for seat in match.seats.all()}
        number = _free_numbers(match)[-1]
        match.seats.create(number=number, name=next(name for name in BOT_NAMES if name not in taken), bot_level=level)


def remove(match: Match, player: Player, number: int) -> None:
    with _arranging(match, player) as match:
        seat = _seat(match, number)
        if seat.player_id is None or seat.player_id == player.pk:
            seat.delete()
            return
        # Freeing a seat that was only being kept is no verdict on its player.
        if not seat.held:
            match.removed.add(seat.player_id)
        match.seats.filter(player=seat.player_id).delete()


def set_handicap(match: Match, player: Player, number: int, handicap_ms: int) -> None:
    with _arranging(match, player) as match:
        match.seats.filter(pk=_seat(match, number).pk).update(handicap_ms=handicap_ms)


def set_locked(match: Match, player: Player, locked: bool | None) -> None:
    with _arranging(match, player) as match:
        match.locked = bool(locked)


def step_back(match: Match, player: Player) -> None:
    with _arranging(match, player) as match:
        match.seats.filter(player=player).delete()


def start(match: Match, player: Player) -> None:
    with changing(match) as match:
        _require_creator(match, player)
        if match.status != Match.Status.WAITING:
            return
        match.seats.filter(held=True).exclude(player=player).delete()
        seats = list(match.seats.all())
        if len(seats) < MIN_PLAYERS:
            raise Refused("too_few", _("Snap needs two players. Invite someone, or add a bot."), match=match)
        for number, seat in enumerate(seats):
            match.seats.filter(pk=seat.pk).update(number=number, held=False)
        match.size, match.status, match.started_at = len(seats), Match.Status.PLAYING, timezone.now()


def take_held_seats(match: Match, player_ids: Collection[int]) -> None:
    with changing(match) as match:
        match.seats.filter(player__in=player_ids).update(held=False)


def pass_on_role(match: Match, player_id: int) -> None:
    """Make a seated player the creator, unless the role has changed hands since `match` was read."""
    with changing(match) as fresh:
        if fresh.creator_id == match.creator_id and fresh.seats.filter(player=player_id).exists():
            fresh.creator_id = player_id


@contextmanager
def _arranging(match: Match, player: Player) -> Iterator[Match]:
    with changing(match) as match:
        _require_creator(match, player)
        _require_waiting(match)
        yield match


def _require_creator(match: Match, player: Player) -> None:
    # The role goes to a connected player within moments of falling vacant. Until then, any player may pick it up.
    if match.creator_id is None and match.seats_of(player):
        match.creator = player
    if not match.is_run_by(player):
        raise Refused(
            "not_creator", _("Only the person who runs this table can do that."), HTTPStatus.FORBIDDEN, match=match
        )


def _require_waiting(match: Match) -> None:
    if match.status != Match.Status.WAITING:
        raise Refused("started", _("This match has already started."), match=match)


def _free_numbers(match: Match) -> list[int]:
    free = sorted(set(range(match.size)) - {seat.number for seat in match.seats.all()})
    if not free:
        raise Refused("table_full", _("Every seat at this table is taken. You can still watch."), match=match)
    return free


def _seat(match: Match, number: int) -> Seat:
    seat = match.seats.filter(number=number).first()
    if seat is None:
        raise Refused("empty_seat", _("Nobody is in that seat."), match=match)
    return seat
