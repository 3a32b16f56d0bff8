"""The people whom a player has played, and asking one of them to play again.

A record is a tally of seats, so it follows a merge, a deletion and a hidden or erased match by itself. A rival is shown
as they sat at the last table together: that is the name which they chose to give this player.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, Player, Seat
from games.services.common import limits, locks, site
from games.services.common.refusals import Refused
from games.services.matches import access, interruptions, lobby, rematches

# Since somebody was last in its waiting room. They may be sending a message meanwhile.
KEPT_FOR = timedelta(minutes=15)
TABLE_SIZE = 4
RECENT_MATCHES = 100
# Marks a table that was opened for a rival.
FOR_A_RIVAL = "rival"


class Record(NamedTuple):
    """In how many matches the player came ahead of the rival, behind them, and level."""

    wins: int
    losses: int
    draws: int


class Tally(NamedTuple):
    rival_id: int
    last_seat_id: int
    record: Record


class Rival(NamedTuple):
    # Theirs, in the last match together.
    seat: Seat
    record: Record
    turned_down: bool


class KeptSeat(NamedTuple):
    match: Match
    by: Rival


def tallies(player: Player, people: Iterable[int | None] | None = None) -> list[Tally]:
    """One for each rival, or each among these people. The latest comes first."""
    own = _own_seats(player)
    theirs = _seats_across(player, own)
    if people is not None:
        theirs = theirs.filter(player__in=people)
    # Added up here: in SQL, SQLite reads all of a player's seats for each of them.
    # A merge can leave somebody two seats in a match. The first is theirs, so it is read last.
    rows = theirs.order_by("-pk").values_list("player", "match", "pk", "place")
    seats = {(rival_id, match_id): (pk, place) for rival_id, match_id, pk, place in rows}
    my_place = dict(own.order_by("-pk").values_list("match", "place"))
    last_seat: dict[int, int] = {}
    leads: dict[int, list[int]] = defaultdict(list)
    for (rival_id, match_id), (pk, place) in seats.items():
        if place and (mine := my_place.get(match_id)):
            last_seat.setdefault(rival_id, pk)
            leads[rival_id].append(place - mine)
    return [
        Tally(pk, last_seat[pk], Record(sum(by > 0 for by in each), sum(by < 0 for by in each), each.count(0)))
        for pk, each in leads.items()
    ]


def newest_ids(player: Player, count: int) -> list[int]:
    """Of those whom the player met last. A long history is read only if its end has too few."""
    for own in (_own_seats(player).order_by("-match")[:RECENT_MATCHES], _own_seats(player)):
        met = _seats_across(player, own).order_by("-match", "-pk").values_list("player", flat=True)
        if len(ids := list(dict.fromkeys(met))) >= count:
            break
    return ids[:count]


def in_order(player: Player, ids: Sequence[int]) -> list[Rival]:
    found = among(player, ids)
    return [found[pk] for pk in ids if pk in found]


def described(player: Player, some: Sequence[Tally]) -> list[Rival]:
    if not some:
        return []
    seats, turned_down = Seat.objects.in_bulk([each.last_seat_id for each in some]), _turned_down(player)
    return [
        Rival(seats[each.last_seat_id], each.record, each.rival_id in turned_down)
        for each in some
        if each.last_seat_id in seats
    ]


def among(player: Player, people: Iterable[int | None]) -> dict[int | None, Rival]:
    """Those of these people who are the player's rivals, by their ids."""
    if not player.has_rivals:
        return {}
    return {rival.seat.player_id: rival for rival in described(player, tallies(player, people))}


def latest(player: Player, most: int) -> list[Rival]:
    """Those whom the player may want to ask."""
    if not player.has_rivals or player.is_banned:
        return []
    turned_down = _turned_down(player)
    return in_order(player, [pk for pk in newest_ids(player, most + len(turned_down)) if pk not in turned_down][:most])


def kept_seat(player: Player, beside: str = "") -> KeptSeat | None:
    """The newest seat that a rival is keeping. Open pages keep asking, so finding none takes one query.

    The page of the match whose code is `beside` tells of that match and its series itself.
    """
    if not player.has_rivals or player.is_banned:
        return None
    held = Seat.objects.filter(player=player, held=True, match__seen_at__gte=timezone.now() - KEPT_FOR)
    for seat in held.select_related("match").order_by("-pk"):
        match = seat.match
        is_told = match.code == beside or (
            match.series and Match.objects.filter(code=beside, series=match.series).exists()
        )
        if is_told or match.hidden or match.status != Match.Status.WAITING or access.is_withdrawn(match):
            continue
        waiting = match.seats.filter(held=False, shared=False).values_list("player", flat=True)
        for rival_id, rival in among(player, waiting).items():
            # Where each keeps a seat for the other, only the newer table calls.
            if rival_id and not rival.turned_down and _table_of_both(player, rival_id) == match:
                return KeptSeat(match, rival)
    return None


def play_again(player: Player, rival_id: int, known_as: Collection[int] = ()) -> Match:
    """The table at which both have a seat, opened if need be. So it also takes up the rival's own offer."""
    with transaction.atomic():
        # Two who ask each other at the same moment get one table.
        rival = _locked_rival(player, rival_id)
        match = _table_of_both(player, rival_id) or _open(player, rival, known_as)
    rematches.sit_down(match, player, known_as=known_as)
    return match


def turn_down(player: Player, rival_id: int, *, for_good: bool = False) -> None:
    """Give up the seats that they are keeping. They are not told whether it is for good."""
    with transaction.atomic():
        _locked_rival(player, rival_id)
        if for_good:
            player.turned_down.add(rival_id)
    kept = Match.objects.filter(seats__player=player, seats__held=True)
    for match in kept.filter(seats__player=rival_id, seats__held=False).distinct():
        # It may have started, or been closed.
        with suppress(Refused):
            interruptions.decline(match, player)


def allow_again(player: Player, rival_id: int) -> None:
    player.turned_down.remove(*player.turned_down.filter(pk=rival_id))


def _own_seats(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player, shared=False, place__isnull=False)


def _seats_across(player: Player, own: QuerySet[Seat]) -> QuerySet[Seat]:
    # A name that was given in a class or a club stays there.
    theirs = (
        Seat.objects.filter(match__in=own.values("match"), shared=False, place__isnull=False, player__is_active=True)
        .filter(match__classroom=None, match__club=None, match__hidden=False, match__unplayed=False)
        .exclude(player=player)
        .exclude(player__banned_until__gt=timezone.now())
    )
    return theirs if site.current().strangers else theirs.exclude(match__visibility=Match.Visibility.PUBLIC)


def _turned_down(player: Player) -> set[int]:
    return set(player.turned_down.values_list("pk", flat=True))


def _locked_rival(player: Player, rival_id: int) -> Rival:
    """Locks both. A stranger gets the same answer as somebody who does not exist."""
    both = locks.players(Player.objects.filter(Q(pk=player.pk) | Q(pk=rival_id)).values("pk"))
    if player.pk not in both:
        raise locks.signed_out()
    if rival := among(both[player.pk], both).get(rival_id):
        return rival
    raise Refused("no_rival", _("You can only ask somebody whom you have played."), HTTPStatus.NOT_FOUND)


def _table_of_both(player: Player, rival_id: int) -> Match | None:
    """Also one that has started since the page was drawn."""
    in_use = Q(seen_at__gte=timezone.now() - KEPT_FOR) | Q(opened_with=FOR_A_RIVAL)
    own = Seat.objects.filter(player=player, shared=False, left=False, place=None)
    tables = Match.objects.filter(pk__in=own.values("match"), classroom=None, club=None, hidden=False)
    tables = tables.filter(seats__player=rival_id, seats__shared=False, seats__left=False)
    unfinished = tables.filter(Q(in_use, status=Match.Status.WAITING) | Q(status=Match.Status.PLAYING, stop_reason=""))
    return next((match for match in unfinished.order_by("-pk") if not access.is_withdrawn(match)), None)


def _open(player: Player, rival: Rival, known_as: Collection[int]) -> Match:
    theirs, last = rival.seat, rival.seat.match
    _require_welcome(player, rival, known_as)
    limits.spend("ask_rival", str(player.pk), str(theirs.player_id))
    own = last.seats.filter(player=player, shared=False).earliest("pk")
    private = last.visibility == Match.Visibility.PRIVATE
    match = lobby.open_room(
        player,
        rematches.with_newer_cards(last) or last.options.with_run(None),
        size=TABLE_SIZE,
        visibility=Match.Visibility.PRIVATE if private else Match.Visibility.LINK,
        name=own.name,
    )
    Match.objects.filter(pk=match.pk).update(opened_with=FOR_A_RIVAL)
    match.seats.update(earlier_wins=rival.record.wins)
    match.seats.create(
        number=1,
        player_id=theirs.player_id,
        name=theirs.name,
        animal=theirs.face,
        held=True,
        earlier_wins=rival.record.losses,
    )
    return match


def _require_welcome(player: Player, rival: Rival, known_as: Collection[int]) -> None:
    """A removal from the rival's table counts as a no, until they have played together again."""
    asker, rival_id = [player.pk, *known_as], rival.seat.player_id
    removals = Match.objects.filter(
        Q(owner=rival_id) | Q(creator=rival_id), removed__in=asker, pk__gt=rival.seat.match_id
    )
    refusers = Player.objects.filter(pk__in=asker, turned_down_by=rival_id)
    if rival.turned_down or refusers.exists() or removals.exists():
        raise Refused("not_available", _("This player cannot be asked to play just now."), HTTPStatus.FORBIDDEN)
