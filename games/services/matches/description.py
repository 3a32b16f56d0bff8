"""The `room` message, which a match's page starts from too. docs/reference/protocol.md has its shape."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

import msgspec

from games.models import Match, Seat
from games.services.matches import interruptions, rematches
from games.services.storage import ratings


def room(
    match: Match, connected: Collection[int], watchers: int = 0, countdown_ms: int | None = None, stalled: bool = False
) -> dict[str, Any]:
    """All about a match that is not an event, and is the same for everybody. `addressed` completes it."""
    options, unrated, sequel = match.options, ratings.why_unrated(match), rematches.open_now(match)
    return {
        "type": "room",
        "code": match.code,
        "short_code": match.short_code,
        "status": match.status,
        "size": match.size,
        "visibility": match.visibility,
        "locked": match.locked,
        "self_starting": match.self_starting,
        "game": match.game,
        "min_players": match.min_players,
        "preset": options.preset,
        "junior": options.junior,
        "rated": unrated is None,
        "unrated": unrated,
        "options": options.settings,
        "deck": options.deck and msgspec.to_builtins(options.deck.shown),
        "deck_id": match.stored_deck_id or "",
        "seats": [_seat(match, seat, connected) for seat in match.seats.all()],
        "creator": _seated_name(match, match.creator_id) or (match.creator.name if match.creator else None),
        "class": match.classroom and match.classroom.code,
        "round": match.round,
        "watchers": watchers,
        "rematch": sequel and sequel.code,
        "countdown_ms": countdown_ms,
        "stalled": stalled,
        "pause": _pause(match),
    }


def addressed(room: dict[str, Any], match: Match, player_id: int | None) -> dict[str, Any]:
    known = player_id is not None
    creator, owner = known and player_id == match.creator_id, known and player_id == match.owner_id
    arranges = (creator or owner) and match.status == Match.Status.WAITING
    own = [seat for seat in match.seats.all() if known and seat.player_id == player_id]
    you = {
        "creator": creator,
        "owner": owner,
        "paused": known and player_id == match.paused_by_id,
        "pauses_left": interruptions.pauses_left(match, player_id),
        "finding": any(match.self_starting or seat.looked_at for seat in own),
        "may_rematch": rematches.may_ask(match, player_id),
        "next": rematches.prospect(match, player_id),
        "removed": [{"player": each.pk, "name": each.name} for each in match.removed.all()] if arranges else [],
    }
    return room | {"you": you}


def _pause(match: Match) -> dict[str, Any] | None:
    if match.status != Match.Status.PAUSED:
        return None
    by = _seated_name(match, match.paused_by_id) or (match.paused_by.name if match.paused_by else None)
    wait_ms = interruptions.resume_wait(match) // timedelta(milliseconds=1)
    return {"by": by, "resume_in_ms": wait_ms, "held": interruptions.is_held(match)}


def _seat(match: Match, seat: Seat, connected: Collection[int]) -> dict[str, Any]:
    return {
        "number": seat.number,
        "occupant": seat.pk,
        "name": seat.name,
        "animal": seat.face,
        "bot": seat.bot_level or None,
        "ghost": seat.is_ghost,
        "connected": seat.is_bot or (seat.player_id in connected and not seat.left),
        "left": seat.left,
        "held": seat.held,
        "handicap_ms": seat.handicap_ms,
        "creator": seat.player_id is not None and seat.player_id == match.creator_id,
        "owner": seat.player_id is not None and seat.player_id == match.owner_id,
        "wins": seat.wins,
    }


def _seated_name(match: Match, player_id: int | None) -> str | None:
    return next((seat.name for seat in match.seats.all() if player_id and seat.player_id == player_id), None)
