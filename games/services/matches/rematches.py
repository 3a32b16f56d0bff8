"""The next match for the same people, with the same options and a running score."""

from collections.abc import Collection
from http import HTTPStatus

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Match, Player, Seat
from games.play.state import MatchState
from games.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from games.services.matches import lobby
from games.services.matches.changing import changing
from games.services.refusals import Refused
from games.services.storage import store


def next_match(match: Match, player: Player, name: str = "", known_as: Collection[int] = ()) -> Match:
    """The rematch, opened if need be, with this player in it if it has not started without them."""
    with changing(match) as match:
        if match.status != Match.Status.ENDED or match.origin != Match.Origin.PLAYED:
            raise Refused("not_ended", _("A rematch comes after a match that was played to its end here."), match=match)
        if match.rematch is None:
            if not match.seats_of(player) and not match.is_run_by(player):
                message = _("The players have not asked for a rematch yet.")
                raise Refused("not_playing", message, HTTPStatus.FORBIDDEN, match=match)
            match.rematch = _open(match, player)
        rematch = match.rematch
    runs_without_playing = match.is_run_by(player) and not match.seats_of(player)
    if rematch.status == Match.Status.WAITING and not runs_without_playing:
        _seat(rematch, player, name, known_as)
    return rematch


def _open(match: Match, player: Player) -> Match:
    lobby.require_capacity()
    rematch = lobby.new_match(
        match.options,
        creator=match.creator or player,
        size=match.size,
        visibility=match.visibility,
        locked=match.locked,
    )
    rematch.removed.set(match.removed.all())
    log = store.read_log(match)
    handicaps = MatchState(log.options, log.players, log.events).handicaps
    seats = Seat.objects.bulk_create(
        Seat(
            match=rematch,
            number=seat.number,
            player_id=seat.player_id,
            name=seat.name,
            bot_level=seat.bot_level,
            handicap_ms=handicaps[seat.number],
            held=seat.player_id not in (None, player.pk),
            earlier_wins=seat.wins,
        )
        for seat in match.seats.all()
        if seat.is_bot or (seat.player_id and not seat.left)
    )
    # With nobody to wait for, a child who cannot read need not find a second button.
    alone = not match.watchers and not any(seat.held for seat in seats)
    if alone and len(seats) >= MIN_PLAYERS and rematch.is_run_by(player):
        lobby.start(rematch, player)
        rematch.refresh_from_db()
    return rematch


@transaction.atomic
def _seat(rematch: Match, player: Player, name: str, known_as: Collection[int]) -> None:
    with changing(rematch) as rematch:
        if rematch.status != Match.Status.WAITING:
            return
        if not rematch.seats_of(player) and rematch.seats.count() == rematch.size < MAX_PLAYERS:
            rematch.size += 1
    lobby.join(rematch, player, name, known_as=known_as)
