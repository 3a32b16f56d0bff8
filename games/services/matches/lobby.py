"""Opening a room and filling its seats: all that happens before the deal."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.cards import MAX_PLAYERS
from games.engine.options import BaseOptions
from games.engine.simulation import BOT_NAMES
from games.models import Classroom, Club, Match, Player, Seat, codes
from games.services.common import locks, notify, site
from games.services.common.refusals import Refused
from games.services.decks import built_in, home_made
from games.services.matches import access, faces
from games.services.matches.capacity import require_capacity, require_own_share
from games.services.matches.changing import changing, locked_player
from games.variants import PRESETS

MAX_SEATS_A_DEVICE = 4
PLAY_NOW_SIZE = 3
# Any later, the same form means another table: a teacher may go Back to open the next.
REPEAT_WITHIN = timedelta(seconds=30)


@transaction.atomic
def new_match(options: BaseOptions, **fields: object) -> Match:
    home_made.require_not_removed(options.deck)
    # Whichever way a match comes about, strangers are shown only our own decks.
    if fields.get("visibility") == Match.Visibility.PUBLIC and options.deck and not built_in.is_ours(options.deck):
        fields["visibility"] = Match.Visibility.LINK
    match = Match(code=unused_short_code() + codes.new_code(), **fields)
    match.options = options
    _keep_in_club(match)
    match.save()
    return match


def _keep_in_club(match: Match) -> None:
    """However a lesson's or a child's match comes about, it is their club's, and nobody else can open it."""
    owner_club_id = match.owner.child_of_id if match.owner else None
    match.club_id = match.club_id or (match.classroom.club_id if match.classroom else owner_club_id)
    if match.club_id:
        match.visibility = Match.Visibility.PRIVATE
        free = Club.objects.filter(pk=match.club_id).select_for_update(skip_locked=True, no_key=True)
        Club.objects.filter(pk__in=free.values("pk")).update(played_at=timezone.now())


def unused_short_code() -> str:
    """One box takes a match's or a class's."""
    code = codes.new_code()
    while Match.objects.with_code(code).exists() or Classroom.objects.filter(code=code).exists():
        code = codes.new_code()
    return code


@transaction.atomic
def open_room(
    creator: Player,
    options: BaseOptions,
    *,
    size: int,
    bots: int = 0,
    bot_level: str = Seat.Level.STEADY,
    visibility: str = Match.Visibility.LINK,
    name: str = "",
    once: str = "",
    **fields: object,
) -> Match:
    """A repeat with the same `once` gets the match that the first request opened."""
    if visibility == Match.Visibility.PUBLIC:
        site.require_strangers(creator)
    creator = locked_player(creator)
    recent = creator.owned_matches.filter(owner_left=False, created_at__gte=timezone.now() - REPEAT_WITHIN)
    if once and (opened := recent.filter(opened_with=once, ended_at=None).first()):
        return opened
    require_capacity()
    match = new_match(
        options, owner=creator, creator=creator, size=size, visibility=visibility, opened_with=once, **fields
    )
    match.seats.create(number=0, player=creator, name=name or creator.name, animal=creator.face)
    for index in range(bots):
        match.seats.create(number=size - bots + index, name=BOT_NAMES[index], bot_level=bot_level)
    return match


def play_now(
    player: Player,
    bot_level: str = Seat.Level.STEADY,
    name: str = "",
    once: str = "",
    *,
    options: BaseOptions = PRESETS["quick"],
    size: int = PLAY_NOW_SIZE,
    bots: int | None = None,
    visibility: str = Match.Visibility.LINK,
) -> Match:
    """Open a room and deal at once. Unless told otherwise, bots take all the other seats."""
    bots = size - 1 if bots is None else bots
    with transaction.atomic():
        match = open_room(
            player, options, size=size, bots=bots, bot_level=bot_level, visibility=visibility, name=name, once=once
        )
        # A repeat must not lock the match of the first request: it holds the player's row, and that comes second.
        if match.status == Match.Status.WAITING:
            start(match, player)
    return match


def join(
    match: Match,
    player: Player,
    name: str = "",
    *,
    shared: bool = False,
    known_as: Collection[int] = (),
    up_to: int | None = None,
    animal: str = "",
) -> None:
    """Seat a player. `known_as` are the other players that this browser has been, whose removals count too.

    With `up_to`, a device that has so many seats already gets no more, which makes a repeat harmless.
    """
    with changing(match) as match:
        player = locked_player(player)
        access.require_of_its_club(match, player)
        if not match.is_owned_by(player) and match.removed.filter(pk__in=[player.pk, *known_as]).exists():
            raise Refused("removed", _("You cannot join this table."), HTTPStatus.FORBIDDEN)
        own = match.seats_of(player)
        match.seats.filter(player=player, held=True).update(held=False)
        if match.is_owned_by(player):
            _hand_back(match)
        if own and (not shared or (up_to and len(own) >= up_to)):
            return
        _require_waiting(match)
        if match.locked and not own and not match.is_run_by(player):
            raise Refused("locked", _("This table is locked."), match=match)
        if len(own) >= MAX_SEATS_A_DEVICE:
            raise Refused("device_full", _("Four players is the most for one device."), match=match)
        # They were on a brother's or sister's device, and have found one of their own.
        match.seats.filter(sibling=player).delete()
        name = name or player.name
        # The first seat is the player's own. If they have given it up, they can take it again by their name.
        is_own = not own or (name == player.name and all(seat.shared for seat in own))
        _let_go_of_held_seats(match, keep=match.size - 1)
        animal = animal or faces.for_new_seat(match, player, own=is_own)
        match.seats.create(number=_free_numbers(match)[0], player=player, name=name, shared=not is_own, animal=animal)
        match.creator_id = match.creator_id or player.pk


def seat_sibling(match: Match, holder: Player, sibling: Player) -> None:
    """Another child whose card is on the device. The seat is the holder's to play, and the sibling's to have won."""
    with changing(match) as match:
        fresh = locks.players([sibling.pk]).get(sibling.pk)
        own = match.seats_of(holder)
        if match.status != Match.Status.WAITING or not 0 < len(own) < MAX_SEATS_A_DEVICE:
            return
        if not fresh or fresh.is_banned or not match.admits(fresh.pk):
            return
        match.seats.filter(player=fresh, held=True).delete()
        seats = list(match.seats.all())
        if len(seats) < MAX_PLAYERS and all(seat.person_id != fresh.pk for seat in seats):
            match.size = max(match.size, len(seats) + 1)
            who = {"player": holder, "sibling": fresh, "name": fresh.name, "animal": fresh.face}
            match.seats.create(number=_free_numbers(match)[0], shared=True, **who)


def add_bot(match: Match, player: Player, bot_level: str, up_to: int | None = None) -> None:
    """With `up_to`, a table that has so many bots already gets no more."""
    with arranging(match, player) as match:
        if not up_to or match.seats.exclude(bot_level="").count() < up_to:
            seat_bot(match, bot_level)


def seat_bot(match: Match, level: str) -> None:
    """For a caller who is `changing` the match."""
    taken = {seat.name for seat in match.seats.all()}
    number = _free_numbers(match)[-1]
    match.seats.create(number=number, name=next(name for name in BOT_NAMES if name not in taken), bot_level=level)


def remove(match: Match, player: Player, seat: int | None, occupant: int | None = None) -> None:
    """By its number, a `seat` goes with all of its device's. By `occupant`, its id, it goes alone, and only once."""
    with arranging(match, player) as match:
        going = match.seats.filter(pk=occupant).first() if occupant else _seat(match, seat)
        if going is None:
            return
        if going.player_id is None or going.player_id == player.pk:
            going.delete()
            return
        if going.player_id == match.owner_id and not going.held:
            raise Refused("owner", _("The person who opened this table cannot be removed."), match=match)
        device = match.seats.filter(player=going.player_id)
        (device.filter(pk=going.pk) if occupant else device).delete()
        # Freeing a seat that was only being kept is no verdict on its player.
        if not going.held and not device.exists():
            match.removed.add(going.player_id)


def let_back(match: Match, creator: Player, player: int) -> None:
    """Undo a removal. If a seat is free it is kept for them, which also gets them past a lock."""
    with arranging(match, creator) as match:
        removed = locks.players(match.removed.filter(pk=player).values("pk")).get(player)
        if removed is None or (match.club_id and removed.pk not in match.club_people):
            return
        match.removed.remove(removed)
        if match.seats.count() < match.size and not match.seats_of(removed) and not removed.is_banned:
            number, animal = _free_numbers(match)[0], faces.for_new_seat(match, removed)
            match.seats.create(number=number, player=removed, name=removed.name, animal=animal, held=True)


def set_size(match: Match, player: Player, seats: int) -> None:
    with arranging(match, player) as match:
        if seats < match.min_players:
            raise Refused("bad_form", _("This game needs two seats or more."), HTTPStatus.BAD_REQUEST, match=match)
        if match.seats.filter(held=False).count() > seats:
            raise Refused("too_few_seats", _("There are more players than that. Remove someone first."), match=match)
        _let_go_of_held_seats(match, keep=seats)
        match.size = seats
        if match.seats.filter(number__gte=seats).exists():
            _close_ranks(match)


def set_handicap(match: Match, player: Player, seat: int, handicap_ms: int) -> None:
    with arranging(match, player) as match:
        match.seats.filter(pk=_seat(match, seat).pk).update(handicap_ms=handicap_ms)


def set_locked(match: Match, player: Player, locked: bool | None) -> None:
    with arranging(match, player) as match:
        match.locked = bool(locked)
        _tell_previous(match)


def step_back(match: Match, player: Player) -> None:
    with arranging(match, player) as match:
        match.seats.filter(player=player).delete()


def start(match: Match, player: Player) -> None:
    with changing(match) as match:
        _require_creator(match, player)
        if match.status == Match.Status.WAITING:
            match.seats.filter(player=player).update(held=False)
            deal(match)


def deal(match: Match) -> None:
    """Start a waiting match, for a caller who is `changing` it."""
    home_made.require_not_removed(match.deck)
    match.seats.filter(held=True).delete()
    seats = _close_ranks(match)
    if len(seats) < match.min_players:
        raise Refused("too_few", _("Snap needs two players. Invite someone, or add a bot."), match=match)
    locks.take_turn(locks.Turn.STARTING)
    require_own_share(match)
    require_capacity()
    match.room_size, match.size, match.unplayed = match.size, len(seats), all(seat.is_bot for seat in seats)
    match.status, match.started_at = Match.Status.PLAYING, timezone.now()
    _tell_previous(match)


def take_held_seats(match: Match, player_ids: Collection[int]) -> None:
    with changing(match) as match:
        match.seats.filter(player__in=player_ids).update(held=False)


def pass_on_role(match: Match, player_id: int) -> None:
    """Make a seated player the creator, unless the role has changed hands since `match` was read."""
    with changing(match) as fresh:
        if fresh.creator_id == match.creator_id and fresh.seats.filter(player=player_id).exists():
            fresh.creator_id = player_id


def return_role(match: Match) -> None:
    """The owner is back."""
    with changing(match) as match:
        if match.owner_id and not match.owner_left:
            _hand_back(match)


def _hand_back(match: Match) -> None:
    match.creator_id, match.owner_left = match.owner_id, False


def _tell_previous(match: Match) -> None:
    """The result of the match before says whether this one has a seat to offer."""
    notify.series_changed(match)
    for previous in Match.objects.filter(rematch=match):
        transaction.on_commit(partial(notify.match_changed, previous))


@contextmanager
def arranging(match: Match, player: Player) -> Iterator[Match]:
    with changing(match) as match:
        _require_creator(match, player)
        _require_waiting(match)
        yield match


def _require_creator(match: Match, player: Player) -> None:
    if match.is_owned_by(player):
        _hand_back(match)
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
        raise Refused("table_full", _("Every seat at this table is taken."), match=match)
    return free


def _let_go_of_held_seats(match: Match, *, keep: int) -> None:
    """Somebody absent gives way to somebody present, until no more than `keep` seats are taken."""
    surplus = max(0, match.seats.count() - keep)
    for seat in match.seats.filter(held=True).order_by("-pk")[:surplus]:
        seat.delete()


def _close_ranks(match: Match) -> list[Seat]:
    seats = list(match.seats.all())
    for number, seat in enumerate(seats):
        match.seats.filter(pk=seat.pk).update(number=number)
    return seats


def _seat(match: Match, number: int | None) -> Seat:
    seat = next((seat for seat in match.seats.all() if seat.number == number), None)
    if seat is None:
        raise Refused("empty_seat", _("Nobody is in that seat."), match=match)
    return seat
