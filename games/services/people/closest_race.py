"""A player's closest race ever.

A seat stores its own when its match ends. One from before that was so is worked out from the log, once, and only if it
could win: nobody's race in a match is closer than the match's own photo finish.
"""

from typing import NamedTuple

from django.db.models import F, IntegerField, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast, Coalesce

from games.engine.photo_finish import Photo, Photos
from games.engine.races import story
from games.models import Match, Player, Seat
from games.models.club import in_reach_of
from games.services.people import history
from games.services.storage import store

# What one page may spend on old matches, give or take the last one. A short log still costs its queries.
EVENTS_A_PAGE, LEAST_COST = 5_000, 500


class Closest(NamedTuple):
    match: Match
    photo: Photo
    # False while old matches that might hold a closer one are still unread.
    certain: bool


def of(player: Player) -> Closest | None:
    """Among the matches that they can still open. Of two that are as close, it keeps the one that it has."""
    seats = history.own_seats(player).filter(match__ended_at__isnull=False, match__size__gt=1)
    seats = seats.filter(match__hidden=False, match__unplayed=False)
    seats = seats.exclude(match__in=player.removed_from.exclude(owner=player).values("pk"))
    seats = seats.filter(in_reach_of(player.pk, "match__club"))
    events_left = EVENTS_A_PAGE
    while (old := _likeliest_unread(seats, best := _closest_known(seats))) and events_left > 0:
        events_left -= max(LEAST_COST, _read(old))
    if best is None or not best.closest_race or (match := Match.objects.room(pk=best.match_id)) is None:
        return None
    return Closest(match, best.closest_race, certain=old is None)


def _margin(field: str) -> Cast:
    return Cast(KeyTextTransform("margin_ms", field), IntegerField())


def _closest_known(seats: QuerySet[Seat]) -> Seat | None:
    known = seats.alias(margin=_margin("closest_race")).filter(margin__isnull=False)
    return known.order_by("margin", "match_id").first()


def _likeliest_unread(seats: QuerySet[Seat], best: Seat | None) -> Seat | None:
    unread = seats.filter(closest_race__isnull=True).alias(floor=_margin("match__photo_finish"))
    if best and best.closest_race:
        # The first release took no photo finish, so a match without one may hold anything.
        unread = unread.alias(least=Coalesce("floor", 0)).filter(least__lt=best.closest_race["margin_ms"])
    return unread.order_by(F("floor").asc(nulls_last=True), "match_id").select_related("match").first()


def _read(seat: Seat) -> int:
    """Returns how many events that took."""
    log = store.read_log(seat.match)
    Seat.objects.filter(pk=seat.pk).update(closest_race=Photos(log, story(log)).closest(seat.number) or {})
    return len(log.events)
