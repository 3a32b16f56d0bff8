"""Ratings, by openskill's Plackett-Luce model, and the leaderboard.

A match is rated in the transaction that ends it. Players' rows are locked in id order, so two matches that end
together in different processes neither deadlock nor overwrite each other's result.
"""

from django.db import transaction
from django.db.models import Q, QuerySet
from openskill.models import PlackettLuce

from games.engine.events import Left
from games.engine.log import Log
from games.models import Match, Player, Seat
from games.services.common import locks

_model = PlackettLuce()


@transaction.atomic
def rate(match: Match, log: Log) -> None:
    """Rate the match's signed-in players against each other, if it counts. Its places must be stored already."""
    seats = list(Seat.objects.filter(match=match))
    if not _counts(match, seats):
        return
    seat_of = {seat.player_id: seat for seat in seats if seat.player_id}
    players = [player for player in locks.players(seat_of).values() if not player.is_guest]
    if len(players) < 2 or not Match.objects.filter(pk=match.pk, rated=False).update(rated=True):
        return
    match.rated = True
    left = {event.seat for event in log.events if isinstance(event, Left)}
    place = {seat.player_id: len(seats) + 1 if seat.number in left else seat.place or 0 for seat in seats}
    rated = _model.rate(
        [[_model.rating(player.rating_mu, player.rating_sigma)] for player in players],
        ranks=[place[player.pk] for player in players],
    )
    for player, [rating] in zip(players, rated, strict=True):
        before = player.rating
        player.rating_mu, player.rating_sigma = rating.mu, rating.sigma
        player.rated_matches += 1
        player.save(update_fields=["rating_mu", "rating_sigma", "rated_matches"])
        Seat.objects.filter(pk=seat_of[player.pk].pk).update(rating_change=player.rating - before)


def _counts(match: Match, seats: list[Seat]) -> bool:
    people = [seat.player_id for seat in seats if seat.player_id]
    shares_a_device = len(set(people)) < len(people) or any(seat.shared for seat in seats)
    return (
        match.origin == Match.Origin.PLAYED
        and match.options.is_rated
        and not shares_a_device
        and all(seat.place and not seat.is_bot and not seat.handicap_ms for seat in seats)
    )


def leaderboard() -> QuerySet[Player]:
    return Player.objects.shown_in_public().filter(rated_matches__gt=0).order_by("-rating_mu", "pk")


def rank_of(player: Player) -> int | None:
    """Their line of the leaderboard, counted from 1, if they are on it."""
    if not leaderboard().filter(pk=player.pk).exists():
        return None
    ahead = Q(rating_mu__gt=player.rating_mu) | Q(rating_mu=player.rating_mu, pk__lt=player.pk)
    return leaderboard().filter(ahead).count() + 1
