"""Finding a match: the public tables, a seat among strangers, and the way back to one's own."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Match, Player, Seat
from games.services.common import locks
from games.services.common.refusals import Refused
from games.services.matches import lobby
from games.services.matches.interruptions import UNDER_WAY
from games.variants import PRESETS

# While a player is in a waiting room, its `seen_at` is renewed every 5 s.
PRESENT_WITHIN = timedelta(seconds=15)
# Long enough to send the link round and make tea.
WORTH_RETURNING_WITHIN = timedelta(hours=1)
# A match whose players have all gone stays paused for a week, and is nothing to watch.
PAUSE_LISTED_FOR = timedelta(minutes=30)
FOUND_MATCH_SIZE = 4
MATCHES_TRIED = 5


def public_matches(known_as: Collection[int] = ()) -> QuerySet[Match]:
    """Tables to join and then matches to watch, oldest first so that the list does not jump about.

    `known_as` are the players that the viewer is or has been. Tables that removed one of them are left out.
    """
    taken = Seat.objects.filter(match=OuterRef("pk")).order_by().values("match").annotate(count=Count("*"))
    joinable = Q(locked=False, seen_at__gte=timezone.now() - PRESENT_WITHIN, creator__isnull=False, taken__lt=F("size"))
    just_paused = Q(status=Match.Status.PAUSED, paused_at__gte=timezone.now() - PAUSE_LISTED_FOR)
    return (
        Match.objects.listed()
        # Said on its own, this lets the index on the status skip every finished match.
        .filter(status__in=[Match.Status.WAITING, *UNDER_WAY])
        .alias(taken=Coalesce(Subquery(taken.values("count")), 0))
        .filter(Q(status=Match.Status.PLAYING) | just_paused | (Q(status=Match.Status.WAITING) & joinable))
        .exclude(removed__in=known_as)
        .order_by("-status", "pk")
    )


@transaction.atomic
def find_players(player: Player, known_as: Collection[int] = ()) -> Match:
    """Seat a player at the public table that has waited longest, or else at a new one."""
    locks.take_turn(locks.Turn.FINDING)
    present = Match.objects.listed().filter(status=Match.Status.WAITING, seen_at__gte=timezone.now() - PRESENT_WITHIN)
    if own := present.filter(seats__player=player, seats__held=False).first():
        return own
    for match in public_matches([player.pk, *known_as]).filter(status=Match.Status.WAITING)[:MATCHES_TRIED]:
        # It may have filled up or started since it was listed.
        with suppress(Refused):
            lobby.join(match, player, known_as=known_as)
            return match
    return lobby.open_room(player, PRESETS["quick"], size=FOUND_MATCH_SIZE, visibility=Match.Visibility.PUBLIC)


def running_match(player: Player) -> Match | None:
    """The match that this player sits at or runs: one under way, or else a waiting room that was in use lately."""
    seated = Seat.objects.filter(player=player, left=False, held=False).values("match")
    waiting = Q(status=Match.Status.WAITING, seen_at__gte=timezone.now() - WORTH_RETURNING_WITHIN)
    return (
        Match.objects.filter(Q(pk__in=seated) | Q(creator=player) | Q(owner=player, owner_left=False), hidden=False)
        .filter(Q(status__in=UNDER_WAY) | waiting)
        .order_by(F("started_at").desc(nulls_last=True), "-pk")
        .first()
    )
