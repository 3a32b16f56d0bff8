"""The changes to a match's row that follow from who is connected. Each is safe to make from several processes."""

from collections.abc import Callable, Collection
from functools import partial

from games.live.pulse import Clock
from games.models import Match
from games.services.matches import interruptions, lobby

CREATOR_AWAY_S = 30


class Housekeeping:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting_since_s: float | None = None

    def chore(self, match: Match, connected: Collection[int], out: Collection[int]) -> Callable[[], None] | None:
        """The next change that is due, if any. `connected` holds players' ids, and `out` seat numbers."""
        here = [seat for seat in match.seats.all() if seat.player_id in connected and not seat.left]
        if held := [seat.player_id for seat in here if seat.held and seat.player_id]:
            return partial(lobby.take_held_seats, match, held)
        away = match.status == Match.Status.PAUSED and match.paused_by_id is None
        if away and any(seat.number not in out for seat in here):
            return partial(interruptions.wake, match)
        owner_is_back = match.owner_id in connected and match.owner_id != match.creator_id and not match.owner_left
        if owner_is_back:
            self._waiting_since_s = None
            return partial(lobby.return_role, match)
        if (
            not here
            or match.creator_id in connected
            or match.status == Match.Status.ENDED
            or not match.policy.is_run_from_table
        ):
            self._waiting_since_s = None
            return None
        if self._waiting_since_s is None:
            self._waiting_since_s = self._clock()
        if match.creator_id is None or self._clock() - self._waiting_since_s >= CREATOR_AWAY_S:
            longest_seated = min(here, key=lambda seat: seat.pk).player_id
            assert longest_seated is not None
            return partial(lobby.pass_on_role, match, longest_seated)
        return None
