"""Leaving, pausing, resuming and stopping. Each writes a wish on the match's row, and its host makes the event.

A paused match has no host, so a wish for one sets it playing again. The host that claims it does what was asked and,
unless that was to resume, parks it once more.
"""

from datetime import timedelta
from http import HTTPStatus
from typing import Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, Player
from games.services.matches.changing import changing
from games.services.refusals import Refused

RESUME_WAIT = timedelta(seconds=10)
ABANDON_AFTER = timedelta(days=7)
UNDER_WAY = (Match.Status.PLAYING, Match.Status.PAUSED)


def leave(match: Match, player: Player, number: int | None = None) -> None:
    """Give up all of a player's seats or, before the deal, just one."""
    with changing(match) as match:
        _require_part(match, player)
        seats = match.seats.filter(player=player)
        if match.status == Match.Status.WAITING:
            (seats if number is None else seats.filter(number=number)).delete()
        elif match.status in UNDER_WAY:
            seats.update(left=True)
            match.status = Match.Status.PLAYING
            if match.paused_by_id == player.pk:
                match.paused_by = None
        else:
            return
        if match.is_run_by(player) and not match.seats_of(player):
            match.creator = None


def pause(match: Match, player: Player) -> None:
    with changing(match) as match:
        _require_part(match, player)
        _require_under_way(match)
        if match.paused_by_id is None:
            match.paused_by, match.paused_at = player, timezone.now()


def resume(match: Match, player: Player) -> None:
    with changing(match) as match:
        _require_part(match, player)
        _require_under_way(match)
        if match.paused_by_id != player.pk and resume_wait(match):
            raise Refused("too_soon", _("Give them a moment. You can carry on in a few seconds."), match=match)
        _play_on(match)


def resume_wait(match: Match) -> timedelta:
    """How long until someone other than the player who paused may resume."""
    if match.paused_by_id is None or match.paused_at is None:
        return timedelta()
    return max(timedelta(), match.paused_at + RESUME_WAIT - timezone.now())


def wake(match: Match) -> None:
    """A player has come back to a match that paused because nobody was there."""
    with changing(match) as match:
        if match.status == Match.Status.PAUSED and match.paused_by_id is None:
            _play_on(match)


@transaction.atomic
def stop(match: Match, reason: Literal["stopped", "abandoned"] = "stopped") -> None:
    """End a match with no winner. A waiting room has no log to keep, and is closed."""
    with changing(match) as match:
        if match.status in UNDER_WAY:
            match.status, match.stop_reason = Match.Status.PLAYING, reason
    if match.status == Match.Status.WAITING:
        match.delete()


def abandon_forgotten_matches() -> int:
    forgotten = Match.objects.filter(status=Match.Status.PAUSED, paused_at__lt=timezone.now() - ABANDON_AFTER)
    for match in (matches := list(forgotten)):
        stop(match, "abandoned")
    return len(matches)


def _play_on(match: Match) -> None:
    match.status, match.paused_by, match.paused_at = Match.Status.PLAYING, None, None


def _require_part(match: Match, player: Player) -> None:
    if not match.seats_of(player) and not match.is_run_by(player):
        raise Refused(
            "not_playing", _("Only the players at this table can do that."), HTTPStatus.FORBIDDEN, match=match
        )


def _require_under_way(match: Match) -> None:
    if match.status not in UNDER_WAY:
        raise Refused("not_under_way", _("This match is not being played right now."), match=match)
