"""What a club's page says of its past. It is all a tally of seats, so it follows an erased or hidden match."""

from collections import Counter
from itertools import combinations, groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Case, F, IntegerField, Q, QuerySet, Sum, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from games.models import Club, ClubMember, Match, Player, Seat

# In a larger club, everybody is shown only their own scores against the others.
ALL_PAIRS_UP_TO = 6


class Line(NamedTuple):
    member: ClubMember
    this_month: int
    ever: int


class Pair(NamedTuple):
    """In how many matches each came ahead of the other."""

    one: ClubMember
    ahead: int
    behind: int
    other: ClubMember


class Standings(NamedTuple):
    # Of those who have played, the best of this month first.
    lines: list[Line]
    pairs: list[Pair]


def played(club: Club) -> QuerySet[Match]:
    return Match.objects.tables_of(club).filter(ended_at__isnull=False, hidden=False, unplayed=False)


def standings(me: ClubMember, people: list[ClubMember]) -> Standings:
    by_player = {member.player_id: member for member in people}
    month = timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    seats = (
        Seat.objects.filter(match__in=played(me.club).filter(size__gt=1), place__isnull=False)
        .annotate(person=Case(When(shared=True, then=F("sibling")), default=F("player")))
        .annotate(is_new=Case(When(match__ended_at__gte=month, then=1), default=0))
        .order_by("match_id")
        .values_list("match", "person", "place", "is_new")
    )
    ever, this_month, ahead = Counter[int](), Counter[int](), Counter[tuple[int, int]]()
    for _match, rows in groupby((row for row in seats if row[1] in by_player), itemgetter(0)):
        places = {person: (place or 0, is_new) for _, person, place, is_new in rows}
        for person, (place, is_new) in places.items():
            ever[person] += place == 1
            this_month[person] += place == 1 and is_new
        for one, other in _pairs(list(places), me.player_id, len(people)):
            ahead[one, other] += places[one][0] < places[other][0]
            ahead[other, one] += places[other][0] < places[one][0]
    lines = [Line(by_player[person], this_month[person], ever[person]) for person in sorted(ever)]
    pairs = [
        Pair(by_player[one], ahead[one, other], ahead[other, one], by_player[other])
        for one, other in _pairs(sorted(ever), me.player_id, len(people))
        if (one, other) in ahead
    ]
    return Standings(
        sorted(lines, key=lambda line: (-line.this_month, -line.ever)),
        sorted(pairs, key=lambda pair: (pair.one != me, -pair.ahead - pair.behind)),
    )


def closest_race(club: Club) -> Match | None:
    margin = Cast(KT("photo_finish__margin_ms"), IntegerField())
    races = played(club).filter(photo_finish__has_key="margin_ms").order_by(margin, "pk")
    return Match.objects.filter(pk__in=races.values("pk")[:1]).prefetch_related("seats").first()


def stars_of(child: Player) -> int:
    seats = Seat.objects.filter(Q(player=child, shared=False) | Q(sibling=child))
    stars: int = seats.aggregate(all=Sum(Cast(KT("stored_result__stars"), IntegerField()), default=0))["all"]
    return stars


def _pairs(players: list[int], mine: int, club_size: int) -> list[tuple[int, int]]:
    """The reader comes first in theirs."""
    others = [player for player in players if player != mine]
    own = [(mine, other) for other in others] if mine in players else []
    return own + list(combinations(others, 2)) if club_size <= ALL_PAIRS_UP_TO else own
