"""The next match for the same people, with the same options and a running score."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.cards import MAX_PLAYERS
from games.models import Match, Player, Seat
from games.services.common import locks, site
from games.services.common.refusals import Refused
from games.services.matches import lobby
from games.services.matches.capacity import require_capacity
from games.services.matches.changing import changing, locked_player
from games.services.storage import store

# A watcher's page asks for its seat at once, and must not take that of a player who is a moment slower.
ON_THE_WAY_FOR = timedelta(seconds=10)


def next_match(match: Match, player: Player, name: str = "", known_as: Collection[int] = ()) -> Match:
    """The rematch, opened if need be, with this player in it if it has not started without them."""
    if match.visibility == Match.Visibility.PUBLIC:
        site.require_strangers()
    with changing(match) as match:
        if match.status != Match.Status.ENDED or match.origin != Match.Origin.PLAYED:
            raise Refused("not_ended", _("A rematch comes after a match that was played to its end here."), match=match)
        if match.rematch is None:
            if not may_ask(match, player.pk):
                message = _("The players have not asked for a rematch yet.")
                raise Refused("not_playing", message, HTTPStatus.FORBIDDEN, match=match)
            match.rematch = _open(match, player)
        rematch = match.rematch
    runs_without_playing = match.has_controls(player) and not match.seats.filter(player=player).exists()
    if rematch.status == Match.Status.WAITING and not runs_without_playing:
        _seat(match, rematch, player, name, known_as)
        if match.options.junior and not match.watchers:
            _start_once_all_are_there(rematch)
    return rematch


def may_ask(match: Match, player_id: int | None) -> bool:
    if not match.policy.is_run_from_table:
        return False
    stayed = (seat.player_id for seat in _staying(match))
    return player_id is not None and player_id in (match.owner_id, match.creator_id, *stayed)


def prospect(match: Match, player_id: int | None) -> Literal["play", "watch"] | None:
    """What the next match has for this person, so that no page promises more."""
    rematch = match.rematch
    if not match.policy.is_run_from_table:
        return None
    if rematch is None:
        has_room = not match.locked and len(_staying(match)) < MAX_PLAYERS
        return "play" if has_room or may_ask(match, player_id) else None
    if not rematch.admits(player_id):
        return None
    taken = sum(not seat.held for seat in rematch.seats.all())
    has_room = rematch.status == Match.Status.WAITING and not rematch.locked and taken < MAX_PLAYERS
    return "play" if has_room or rematch.involves(player_id) else "watch"


def _staying(match: Match) -> list[Seat]:
    """Whoever gives up sees the result with the others, and may well want another try."""
    gave_up = match.stop_reason == "gave_up"
    seats = (seat for seat in match.seats.all() if not seat.is_ghost)
    return [seat for seat in seats if seat.is_bot or (seat.player_id and (gave_up or not seat.left))]


def _open(match: Match, player: Player) -> Match:
    require_capacity()
    people = [player.pk, match.owner_id, match.creator_id, *match.seats.values_list("player", flat=True)]
    # Their seats are read afterwards, with the names that they have by then.
    welcome = {person.pk for person in locks.players(people).values() if not person.is_banned}
    player = locked_player(player)
    owner_id = next((pk for pk in (match.owner_id, match.creator_id) if pk in welcome), player.pk)
    owner_left = match.owner_left and owner_id == match.owner_id and owner_id != player.pk
    creator_id = match.creator_id if match.creator_id in welcome and owner_id != player.pk else player.pk
    rematch = lobby.new_match(
        match.options.with_run(None),
        owner_id=owner_id,
        owner_left=owner_left,
        creator_id=creator_id,
        size=match.room_size or match.size,
        visibility=match.visibility,
        locked=match.locked,
    )
    rematch.removed.set(match.removed.all())
    handicaps = store.read_log(match).final_state().rematch_handicaps
    own = {seat.player_id: seat for seat in match.seats.filter(shared=False).order_by("-pk")}
    seats = Seat.objects.bulk_create(
        Seat(
            match=rematch,
            number=seat.number,
            player_id=seat.player_id,
            name=seat.name,
            animal=seat.animal,
            bot_level=seat.bot_level,
            handicap_ms=handicaps[seat.number],
            held=seat.player_id not in (None, player.pk),
            shared=not seat.is_bot and seat != own.get(seat.player_id),
            earlier_wins=seat.wins,
        )
        for seat in _staying(match)
        if seat.is_bot or seat.player_id in welcome
    )
    # With nobody to wait for, a child who cannot read need not find a second button.
    alone = not match.watchers and not any(seat.held for seat in seats)
    if alone and len(seats) >= match.min_players and rematch.is_run_by(player):
        lobby.start(rematch, player)
        rematch.refresh_from_db()
    return rematch


@transaction.atomic
def _seat(match: Match, rematch: Match, player: Player, name: str, known_as: Collection[int]) -> None:
    with changing(rematch) as rematch:
        if rematch.status != Match.Status.WAITING:
            return
        newcomer = not rematch.seats_of(player)
        absent = rematch.created_at < timezone.now() - ON_THE_WAY_FOR and rematch.seats.filter(held=True).exists()
        if newcomer and not absent and rematch.seats.count() == rematch.size < MAX_PLAYERS:
            rematch.size += 1
    lobby.join(rematch, player, name, known_as=known_as)
    # Their seat may have gone to somebody else while they were away, but their score has not.
    if newcomer and (earlier := match.seats.filter(player=player, shared=False).order_by("pk").first()):
        rematch.seats.filter(player=player).update(earlier_wins=earlier.wins)


def _start_once_all_are_there(rematch: Match) -> None:
    """Junior's players cannot read a waiting room. If the site is full they stay in it, and Start says why."""
    with suppress(Refused), changing(rematch) as rematch:
        came_back = rematch.status == Match.Status.WAITING and not rematch.seats.filter(held=True).exists()
        if came_back and rematch.seats.count() >= rematch.previous.seats.count():
            lobby.deal(rematch)
