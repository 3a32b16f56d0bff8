"""Ratings, by openskill's Plackett-Luce model, and the leaderboards. Each game has its own.

A match is rated in the transaction that ends it. Players' rows are locked in id order, so two matches that end
together in different processes neither deadlock nor overwrite each other's result.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from openskill.models import PlackettLuce

from games.engine.events import Left
from games.engine.log import Log
from games.engine.options import BaseOptions
from games.models import Match, Player, Rating, Seat
from games.services.common import locks
from games.variants import GAMES

CHARTED_MATCHES = 30

_model = PlackettLuce()


@transaction.atomic
def rate(match: Match, log: Log) -> None:
    """Rate the match's signed-in players against each other, if it counts. Its places must be stored already."""
    seats = list(Seat.objects.filter(match=match))
    if match.origin != Match.Origin.PLAYED or _obstacle(match, seats) or not all(seat.place for seat in seats):
        return
    seat_of = {seat.player_id: seat for seat in seats if seat.player_id}
    players = [player for player in locks.players(seat_of).values() if not player.is_guest]
    if len(players) < 2 or not Match.objects.filter(pk=match.pk, rated=False).update(rated=True):
        return
    match.rated = True
    left = {event.seat for event in log.events if isinstance(event, Left)}
    place = {seat.player_id: len(seats) + 1 if seat.number in left else seat.place or 0 for seat in seats}
    ratings = [of(player, match.game) for player in players]
    rated = _model.rate(
        [[_model.rating(rating.mu, rating.sigma)] for rating in ratings],
        ranks=[place[player.pk] for player in players],
    )
    for rating, [new] in zip(ratings, rated, strict=True):
        before = rating.points
        rating.mu, rating.sigma, rating.matches = new.mu, new.sigma, rating.matches + 1
        rating.save()
        seat = Seat.objects.filter(pk=seat_of[rating.player_id].pk)
        seat.update(rating_change=rating.points - before, rating_after=rating.points)


def why_unrated(match: Match) -> str | None:
    """One of the codes in docs/reference/protocol.md. Before the end, it goes by who is seated now."""
    if match.rated:
        return None
    if obstacle := _obstacle(match, list(match.seats.all())):
        return obstacle
    if match.status == Match.Status.ENDED:
        return "not_counted"
    return "guests" if match.accounts < 2 else None


def why_table_unrated(options: BaseOptions, size: int, *, has_bots: bool) -> str | None:
    """What can be told before anybody sits down."""
    return options.why_unrated or ("alone" if size < 2 else "bots" if has_bots else None)


def _obstacle(match: Match, seats: Sequence[Seat]) -> str | None:
    if not match.policy.may_be_rated:
        return "class"
    if why := why_table_unrated(match.options, match.size, has_bots=any(seat.is_bot for seat in seats)):
        return why
    if any(seat.handicap_ms for seat in seats):
        return "head_start"
    people = [seat.player_id for seat in seats if seat.player_id]
    return "shared_device" if len(set(people)) < len(people) or any(seat.shared for seat in seats) else None


def of(player: Player, game: str) -> Rating:
    """Unsaved, before their first rated match."""
    return player.ratings.filter(game=game).first() or Rating(player=player, game=game)


def all_of(player: Player) -> list[Rating]:
    stored = {rating.game: rating for rating in player.ratings.all()}
    return [stored[game] for game in GAMES if game in stored]


def history(rating: Rating) -> list[int]:
    """Its points before the latest matches that are still stored, and after each."""
    seats = Seat.objects.filter(player=rating.player_id, match__game=rating.game, rating_after__isnull=False)
    rows = list(seats.order_by("-match__ended_at").values_list("rating_after", "rating_change")[:CHARTED_MATCHES])
    steps = [(after or 0, change or 0) for after, change in reversed(rows)]
    return [after - change for after, change in steps[:1]] + [after for after, _ in steps]


def leaderboard(game: str) -> QuerySet[Rating]:
    shown = Rating.objects.filter(game=game, player__in=Player.objects.shown_in_public())
    return shown.select_related("player").order_by("-mu", "player")


def rank_of(rating: Rating) -> int | None:
    """Its line of the leaderboard, counted from 1, if it is on it."""
    if not (rating.pk and Player.objects.shown_in_public().filter(pk=rating.player_id).exists()):
        return None
    board = leaderboard(rating.game)
    return board.filter(Q(mu__gt=rating.mu) | Q(mu=rating.mu, player__lt=rating.player_id)).count() + 1
