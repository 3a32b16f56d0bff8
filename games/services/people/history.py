"""A player's matches, and the figures drawn from them."""

from typing import NamedTuple

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet, Sum

from games.models import Match, Player, Seat
from games.models.club import in_reach_of

CHARTED_MATCHES = 30


class Figures(NamedTuple):
    matches: int
    wins: int
    races_won: int
    mistakes: int
    best_ms: int | None


def own_seats(player: Player) -> QuerySet[Seat]:
    """On a shared device the first seat taken is the player's own. The later ones are other people's."""
    earlier = Seat.objects.filter(match=OuterRef("match"), shared=False, pk__lt=OuterRef("pk"))
    # Adding nothing keeps SQLite from going through all of the player's seats for each of them.
    earlier = earlier.alias(sitter=F("player") + 0).filter(sitter=player.pk)
    return Seat.objects.filter(~Exists(earlier), player=player, shared=False)


def matches_of(player: Player) -> QuerySet[Match]:
    """All that they sat at or ran, newest first."""
    seated = Seat.objects.filter(player=player, held=False).order_by().values("match")
    owned = player.owned_matches.filter(owner_left=False).values("pk")
    # As a union, each part uses its index. With OR, PostgreSQL reads every match.
    return Match.objects.filter(pk__in=seated.union(player.created_matches.values("pk"), owned)).order_by("-pk")


def shown_matches(player: Player, *, to_self: bool) -> QuerySet[Match]:
    """Others see public matches only: the code of any other is the key to it."""
    matches = matches_of(player).filter(unplayed=False)
    if to_self:
        # A hidden match keeps its line, which says what became of it.
        return matches.filter(in_reach_of(player.pk)).exclude(
            pk__in=player.removed_from.exclude(owner=player).values("pk")
        )
    # Said as what is left out. Asked for public ones, SQLite would walk them all by the index on the status.
    unlisted = Q(visibility__in=[Match.Visibility.LINK, Match.Visibility.PRIVATE])
    return matches.exclude(unlisted | Q(ended_at=None) | Q(hidden=True))


def finished_seats(player: Player, *, to_self: bool) -> QuerySet[Seat]:
    seats = own_seats(player).filter(place__isnull=False, match__hidden=False, match__unplayed=False)
    return seats if to_self else seats.exclude(match__visibility=Match.Visibility.PRIVATE)


def figures(seats: QuerySet[Seat]) -> Figures:
    # An old seat's figures may include what a bot did after its player left.
    stayed = Q(left=False)
    totals = seats.aggregate(
        played=Count("pk"),
        wins=Count("pk", filter=stayed & Q(place=1, match__size__gt=1)),
        races=Sum("races_won", filter=stayed, default=0),
        slips=Sum("mistakes", filter=stayed, default=0),
        best=Min("best_ms", filter=stayed),
    )
    return Figures(totals["played"], totals["wins"], totals["races"], totals["slips"], totals["best"])


def reaction_times_ms(seats: QuerySet[Seat]) -> list[int]:
    """The typical time in each of the latest matches, oldest first."""
    latest = seats.filter(left=False, typical_ms__isnull=False).order_by("-pk")[:CHARTED_MATCHES]
    return [ms for ms in latest.values_list("typical_ms", flat=True) if ms is not None][::-1]
