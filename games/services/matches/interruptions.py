"""Leaving, pausing, resuming and stopping. Each writes a wish on the match's row, and its host makes the event.

A paused match has no host, so a wish for one sets it playing again. The host that claims it does what was asked and,
unless that was to resume, parks it once more.
"""

import json
from datetime import timedelta
from http import HTTPStatus
from typing import Literal

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.outcome import StopReason, is_given_up
from games.models import Match, Player, Seat
from games.services.common.refusals import Refused
from games.services.matches.capacity import require_own_share
from games.services.matches.changing import changing

PAUSES_A_SEAT = 3
RESUME_WAIT = timedelta(seconds=10)
ABANDON_AFTER = timedelta(days=7)
UNDER_WAY = (Match.Status.PLAYING, Match.Status.PAUSED)


def leave(match: Match, player: Player, seat: int | None = None) -> None:
    """Give up all of a player's seats or, before the deal, just one. A bot plays on for them, whoever is left."""
    with changing(match) as match:
        _require_part(match, player)
        seats = match.seats.filter(player=player)
        if seat is not None and match.status == Match.Status.WAITING:
            seats = seats.filter(number=seat)
        _vacate(match, player, seats)


def give_up(match: Match, player: Player, occupant: int | None = None) -> None:
    """Leave every seat, or the one whose id is `occupant`. If that leaves nobody an opponent, the match ends."""
    with changing(match) as match:
        if not match.involves(player.pk):
            return
        seats = match.seats.filter(player=player, left=False)
        before = _players_in(match)
        _vacate(match, player, seats.filter(pk=occupant) if occupant else seats)
        bots = [seat.number for seat in match.seats.all() if seat.is_bot]
        after = _players_in(match)
        ends_it = after != before and is_given_up(after, bots) and (match.policy.ends_when_given_up or not after)
        if match.status in UNDER_WAY and ends_it:
            _ask_to_stop(match, "gave_up")


def decline(match: Match, player: Player) -> None:
    """Let go of the seats that are only being kept for a player."""
    with changing(match) as match:
        if match.status == Match.Status.WAITING:
            _vacate(match, player, match.seats.filter(player=player, held=True))


def end(match: Match, player: Player) -> None:
    """The owner's way to stop a match. Nobody wins it."""
    with changing(match) as match:
        if not match.is_owned_by(player):
            message = _("Only the person who opened this table can do that.")
            raise Refused("not_owner", message, HTTPStatus.FORBIDDEN, match=match)
        if match.status != Match.Status.ENDED:
            _require_under_way(match)
            _ask_to_stop(match, "owner")


def pause(match: Match, player: Player) -> None:
    with changing(match) as match:
        _require_part(match, player)
        _require_under_way(match)
        if _only_runs(match, player.pk):
            # Even somebody else's pause becomes theirs, so that it lasts until they have had their say.
            match.creator_id, match.owner_left = player.pk, False
        elif match.paused_by_id is None:
            _spend_pause(match, player)
        else:
            return
        match.paused_by, match.paused_at = player, timezone.now()


def pauses_left(match: Match, player_id: int | None) -> int | None:
    """None for somebody without a seat, who has nothing to gain by holding up play."""
    if not match.policy.players_may_pause:
        return 0
    own = [seat for seat in match.seats.all() if player_id and seat.player_id == player_id]
    return sum(PAUSES_A_SEAT - seat.pauses for seat in own) if own else None


def resume(match: Match, player: Player) -> None:
    with changing(match) as match:
        _require_part(match, player)
        _require_under_way(match)
        if match.paused_by_id != player.pk and is_held(match):
            raise Refused("held", _("Only the person who opened this table can end this pause."), match=match)
        if match.paused_by_id != player.pk and resume_wait(match):
            raise Refused("too_soon", _("Give them a moment. You can carry on in a few seconds."), match=match)
        _play_on(match)


def is_held(match: Match) -> bool:
    """Whether an owner who is not playing has paused it, and is still there: or else the controls would have passed."""
    return match.paused_by_id == match.creator_id and _only_runs(match, match.paused_by_id)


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
            _ask_to_stop(match, reason)
    if match.status == Match.Status.WAITING:
        match.delete()


def direct(match: Match, wish: Literal["pause", "resume", "owner", "abandoned"], by_id: int | None = None) -> None:
    """What a class does to each of its tables. One that has ended meanwhile is left alone."""
    with changing(match) as match:
        if match.status not in UNDER_WAY:
            return
        if wish == "pause":
            match.paused_by_id, match.paused_at = by_id, timezone.now()
        elif wish == "resume":
            match.status, match.paused_by, match.paused_at = Match.Status.PLAYING, None, None
        else:
            _ask_to_stop(match, wish)


def abandon_forgotten_matches() -> None:
    forgotten = Match.objects.filter(status=Match.Status.PAUSED, paused_at__lt=timezone.now() - ABANDON_AFTER)
    for pk in list(forgotten.order_by("pk").values_list("pk", flat=True)):
        with transaction.atomic():
            # It may have been resumed or deleted since.
            if match := forgotten.select_for_update(no_key=True).filter(pk=pk).first():
                stop(match, "abandoned")


def _vacate(match: Match, player: Player, seats: QuerySet[Seat]) -> None:
    if match.status == Match.Status.ENDED:
        return
    if match.status == Match.Status.WAITING:
        seats.delete()
    else:
        seats.update(left=True)
        match.status = Match.Status.PLAYING
    if match.seats_of(player):
        return
    if match.paused_by_id == player.pk:
        match.paused_by = None
    if match.is_run_by(player):
        match.creator = None
    match.owner_left |= match.is_owned_by(player)


def _players_in(match: Match) -> set[int]:
    out = {json.loads(text)["seat"] for text in match.events.filter(type="out").values_list("json", flat=True)}
    return {seat.number for seat in match.seats.all() if not seat.left} - out


def _ask_to_stop(match: Match, reason: StopReason) -> None:
    """The first reason stands: a host may have acted on it already."""
    match.status, match.stop_reason = Match.Status.PLAYING, match.stop_reason or reason


def _only_runs(match: Match, player_id: int | None) -> bool:
    return player_id is not None and player_id == match.owner_id and pauses_left(match, player_id) is None


def _spend_pause(match: Match, player: Player) -> None:
    if pauses_left(match, player.pk) is None:
        return
    seat = match.seats.filter(player=player, pauses__lt=PAUSES_A_SEAT).first()
    if seat is None:
        raise Refused("no_pauses", _("You have used all your pauses in this match."), match=match)
    match.seats.filter(pk=seat.pk).update(pauses=F("pauses") + 1)


def _play_on(match: Match) -> None:
    if match.status == Match.Status.PAUSED:
        require_own_share(match)
    match.status, match.paused_by, match.paused_at = Match.Status.PLAYING, None, None


def _require_part(match: Match, player: Player) -> None:
    if not match.seats_of(player) and not match.has_controls(player):
        raise Refused(
            "not_playing", _("Only the players at this table can do that."), HTTPStatus.FORBIDDEN, match=match
        )


def _require_under_way(match: Match) -> None:
    if match.status not in UNDER_WAY:
        raise Refused("not_under_way", _("This match is not being played right now."), match=match)
