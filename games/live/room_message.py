"""The `room` message: all about a match that is not an event."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

import msgspec

from games.models import Match, Seat
from games.services.matches.interruptions import resume_wait


def describe(match: Match, connected: Collection[int], watchers: int) -> dict[str, Any]:
    """The part that is the same for every socket and that changes only with the row or with who is there."""
    options = match.options
    return {
        "type": "room",
        "code": match.code,
        "status": match.status,
        "size": match.size,
        "visibility": match.visibility,
        "locked": match.locked,
        "preset": options.preset,
        "options": msgspec.structs.asdict(options),
        "seats": [_seat(match, seat, connected) for seat in match.seats.all()],
        "creator": _seated_name(match, match.creator_id) or (match.creator.name if match.creator else None),
        "watchers": watchers,
        "rematch": match.rematch.code if match.rematch else None,
    }


def pause(match: Match) -> dict[str, Any] | None:
    if match.status != Match.Status.PAUSED:
        return None
    by = _seated_name(match, match.paused_by_id) or (match.paused_by.name if match.paused_by else None)
    return {"by": by, "resume_in_ms": resume_wait(match) // timedelta(milliseconds=1)}


def you(match: Match, player_id: int | None) -> dict[str, bool]:
    known = player_id is not None
    return {"creator": known and player_id == match.creator_id, "paused": known and player_id == match.paused_by_id}


def _seat(match: Match, seat: Seat, connected: Collection[int]) -> dict[str, Any]:
    return {
        "number": seat.number,
        "name": seat.name,
        "bot": seat.bot_level or None,
        "connected": seat.is_bot or (seat.player_id in connected and not seat.left),
        "left": seat.left,
        "held": seat.held,
        "handicap_ms": seat.handicap_ms,
        "creator": seat.player_id is not None and seat.player_id == match.creator_id,
        "wins": seat.wins,
    }


def _seated_name(match: Match, player_id: int | None) -> str | None:
    return next((seat.name for seat in match.seats.all() if player_id and seat.player_id == player_id), None)
