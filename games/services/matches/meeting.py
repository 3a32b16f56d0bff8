"""Bringing together people who look for players, and starting their match.

A finder's page asks again every two seconds, and goes wherever the answer says. So a finder is awake for as long as
they keep asking, and one whose phone has slept simply carries on looking.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine.cards import MIN_PLAYERS
from games.models import Match, Player, Seat
from games.services.common import locks
from games.services.common.refusals import Refused
from games.services.matches import finding, interruptions, lobby
from games.services.matches.changing import changing
from games.variants import PRESETS

AWAKE_WITHIN = timedelta(seconds=5)


@transaction.atomic
def look(player: Player, known_as: Collection[int] = ()) -> Match:
    """Seat a player with another finder, or else at a public table, or else at a new one that starts by itself."""
    locks.take_turn(locks.Turn.FINDING)
    if own := _finders().filter(player=player).first():
        return _mark_awake(own.match, player)
    others = _finders().filter(_awake()).exclude(match__removed__in=[player.pk, *known_as])
    matches = _with_finders(player, known_as)
    if not others.exists():
        ordinary = finding.public_matches([player.pk, *known_as]).filter(status=Match.Status.WAITING)
        matches = ordinary.filter(self_starting=False)
    return _join_any(matches, player, known_as) or _open(player)


def keep_looking(match: Match, player: Player, known_as: Collection[int] = ()) -> Match:
    """The match at which this finder belongs by now. It starts if they have company."""
    if match.status == Match.Status.WAITING:
        # Before any lock is taken, since a seat's row comes after its match's.
        _mark_awake(match, player)
    with transaction.atomic():
        locks.take_turn(locks.Turn.FINDING)
        match = Match.objects.filter(pk=match.pk).first() or match
        seated = bool(match.seats_of(player))
        if match.status != Match.Status.WAITING:
            return match if match.seats.filter(player=player).exists() else look(player, known_as)
        if not seated:
            # They have left, or were moved and missed the answer.
            own = Seat.objects.filter(_awake(), player=player).exclude(looked_at=None).last()
            return own.match if own else match
        if match.self_starting and len(_people_present(match)) >= MIN_PLAYERS:
            with changing(match) as match:
                if match.status == Match.Status.WAITING and len(_people_present(match)) >= MIN_PLAYERS:
                    _deal_to_those_awake(match)
            return match
        return _move_to_company(match, player, known_as) or match


@transaction.atomic
def play_bots(match: Match, player: Player, level: str) -> Match:
    """Stop waiting. At a table that is somebody else's to start, that means a match of one's own."""
    with changing(match) as match:
        seated = bool(match.seats_of(player))
        if seated and match.status != Match.Status.WAITING:
            return match
        if seated and (match.self_starting or match.has_controls(player)):
            _mark_awake(match, player)
            _deal_to_those_awake(match, bots_up_to=min(match.size, lobby.PLAY_NOW_SIZE), level=level)
            return match
    if seated:
        interruptions.leave(match, player)
    return lobby.play_now(player, level, once=f"instead of {match.code}")


def _awake() -> Q:
    """Somebody who came by a link and has never looked counts as there."""
    return Q(looked_at=None) | Q(looked_at__gte=timezone.now() - AWAKE_WITHIN)


def _finders() -> QuerySet[Seat]:
    waiting = Match.objects.listed().filter(status=Match.Status.WAITING, locked=False)
    return Seat.objects.filter(match__in=waiting, looked_at__gte=timezone.now() - finding.PRESENT_WITHIN)


def _with_finders(player: Player, known_as: Collection[int]) -> QuerySet[Match]:
    """The self-starting matches at which somebody else is looking right now."""
    seats = _finders().filter(_awake()).exclude(player=player)
    matches = Match.objects.filter(pk__in=seats.values("match"), self_starting=True)
    return matches.exclude(removed__in=[player.pk, *known_as]).order_by("pk")


def _people_present(match: Match) -> set[int]:
    return set(match.seats.filter(_awake(), held=False).exclude(player=None).values_list("player", flat=True))


def _mark_awake(match: Match, player: Player) -> Match:
    match.seats.filter(player=player).update(looked_at=timezone.now())
    return match


def _deal_to_those_awake(match: Match, bots_up_to: int = 0, level: str = "") -> None:
    match.seats.exclude(_awake(), held=False).delete()
    for _ in range(match.seats.count(), bots_up_to):
        lobby.seat_bot(match, level)
    seated = {seat.player_id for seat in match.seats.all() if seat.player_id}
    match.owner_left = match.owner_id not in seated
    if match.creator_id not in seated:
        match.creator = None
    lobby.deal(match)


def _move_to_company(match: Match, player: Player, known_as: Collection[int]) -> Match | None:
    """Somebody who shares their device, or has made the table their own, stays where they are."""
    arranged = match.has_controls(player) and (match.locked or match.removed.exists())
    if arranged or len(match.seats_of(player)) > 1:
        return None
    matches = list(_with_finders(player, known_as).exclude(pk=match.pk)[: finding.MATCHES_TRIED])
    stranded = _finders().filter(_awake(), match__self_starting=False).exclude(player=player)
    # Two finders who wait at ordinary tables need one that starts by itself.
    if not matches and (match.self_starting or not stranded.exists()):
        return None
    both = (
        Match.objects.select_for_update(no_key=True)
        .filter(pk__in=[match.pk, *(each.pk for each in matches)])
        .order_by("pk")
    )
    if not any(each == match and each.status == Match.Status.WAITING for each in both):
        return None
    new = _join_any(matches, player, known_as) or (None if match.self_starting else _open(player))
    if new:
        interruptions.give_up(match, player)
    return new


def _join_any(matches: QuerySet[Match] | list[Match], player: Player, known_as: Collection[int]) -> Match | None:
    for match in matches[: finding.MATCHES_TRIED]:
        # It may have filled up or started since it was listed.
        with suppress(Refused), transaction.atomic():
            lobby.join(match, player, known_as=known_as)
            return _mark_awake(match, player)
    return None


def _open(player: Player) -> Match:
    match = lobby.open_room(player, PRESETS["quick"], size=finding.FOUND_MATCH_SIZE, visibility=Match.Visibility.PUBLIC)
    Match.objects.filter(pk=match.pk).update(self_starting=True)
    return _mark_awake(match, player)
