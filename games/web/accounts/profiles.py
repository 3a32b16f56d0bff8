"""My matches, other people's profiles, and the leaderboard."""

import sys
from http import HTTPStatus
from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Match, Player, Rating, Seat
from games.models.rating import PROVISIONAL_MATCHES
from games.models.stored_options import game_choices
from games.services.classes import roll
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.matches import finding
from games.services.people import history, progress, rivals
from games.services.storage import ratings
from games.variants import GAMES
from games.web.accounts import charts
from games.web.common.own_pages import player_page
from games.web.common.visitors import among_strangers

MATCHES_A_PAGE = 20
CLASSES_A_PAGE = 5
RIVALS_A_PAGE = 6
PLAYERS_A_PAGE = 50
PODIUM_SIZE = 3


@require_safe
@player_page
def me(request: HttpRequest, player: Player) -> HttpResponse:
    # The first page needs one more than it shows, to know that there is a next.
    asked = request.GET.get("rivals")
    rival_ids = rivals.newest_ids(player, sys.maxsize if asked else RIVALS_A_PAGE + 1)
    rivals_page = Paginator(rival_ids, RIVALS_A_PAGE).get_page(asked)
    context = _profile(request, player, own=True) | {
        "rivals_page": rivals_page,
        "rivals": rivals.in_order(player, rivals_page),
        "running": finding.running_match(player),
        "decks": [(deck, charts.bars(deck.times_ms, deck.best_ms)) for deck in progress.by_deck(player)],
        "classes": Paginator(roll.opened_by(player).order_by("-pk"), CLASSES_A_PAGE).get_page(
            request.GET.get("classes")
        ),
        "challenges": progress.races_against(player),
    }
    return render(request, "accounts/profile.html", context)


@require_safe
@never_cache
@among_strangers
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    player = Player.objects.shown_in_public().filter(pk=pk).first()
    if player is None:
        raise Refused("not_found", _("There is no profile here."), HTTPStatus.NOT_FOUND)
    known = rivals.among(request.user, [pk]) if isinstance(request.user, Player) else {}
    return render(request, "accounts/profile.html", _profile(request, player, own=False) | {"rivals": known.values()})


@require_safe
@among_strangers
def leaderboard(request: HttpRequest) -> HttpResponse:
    game = asked if (asked := request.GET.get("game", "")) in GAMES else next(iter(GAMES))
    page = Paginator(ratings.leaderboard(game), PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "game": game,
        "games": game_choices(),
        "page_obj": page,
        "rows": list(enumerate(page, page.start_index())),
        "podium": page[:PODIUM_SIZE] if page.number == 1 else [],
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    if isinstance(request.user, Player):
        context |= _rank(ratings.of(request.user, game))
    return render(request, "accounts/leaderboard.html", context)


def _profile(request: HttpRequest, player: Player, *, own: bool) -> dict[str, Any]:
    matches = history.shown_matches(player, to_self=own).prefetch_related("seats")
    page = Paginator(matches, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    seats = history.finished_seats(player, to_self=own)
    return {
        "player": player,
        "own": own,
        "page_obj": page,
        "rows": [_row(match, player) for match in page],
        "figures": history.figures(seats),
        "chart": charts.chart(history.reaction_times_ms(seats)),
        "ratings": [
            {"rating": rating, "chart": charts.chart(ratings.history(rating)), **_rank(rating)}
            for rating in ratings.all_of(player)
        ],
    }


def _row(match: Match, player: Player) -> tuple[Match, Seat | None, list[Seat]]:
    seats = match.seats.all()
    own = min(
        (seat for seat in seats if seat.player_id == player.pk and not seat.shared),
        key=lambda seat: seat.pk,
        default=None,
    )
    return match, own, [seat for seat in seats if seat != own]


def _rank(rating: Rating) -> dict[str, Any]:
    rank = site.current().strangers and ratings.rank_of(rating)
    return {"rank": rank, "rank_page": ceil(rank / PLAYERS_A_PAGE)} if rank else {}
