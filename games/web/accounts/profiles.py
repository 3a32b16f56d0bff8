"""My matches, other people's profiles, and the leaderboard."""

from http import HTTPStatus
from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Match, Player, Seat
from games.models.player import PROVISIONAL_MATCHES
from games.services.classes import roll
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.matches import finding
from games.services.people import history, progress
from games.services.storage import ratings
from games.web.accounts import reaction_chart
from games.web.common.own_pages import player_page
from games.web.common.visitors import among_strangers

MATCHES_A_PAGE = 20
CLASSES_A_PAGE = 5
PLAYERS_A_PAGE = 50
PODIUM_SIZE = 3


@require_safe
@player_page
def me(request: HttpRequest, player: Player) -> HttpResponse:
    context = _profile(request, player, own=True) | {
        "running": finding.running_match(player),
        "decks": [(deck, reaction_chart.bars(deck.times_ms, deck.best_ms)) for deck in progress.by_deck(player)],
        "classes": Paginator(roll.opened_by(player).order_by("-pk"), CLASSES_A_PAGE).get_page(
            request.GET.get("classes")
        ),
        "challenges": progress.races_against(player),
    }
    return render(request, "accounts/profile.html", context)


@require_safe
@among_strangers
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    player = Player.objects.shown_in_public().filter(pk=pk).first()
    if player is None:
        raise Refused("not_found", _("There is no profile here."), HTTPStatus.NOT_FOUND)
    return render(request, "accounts/profile.html", _profile(request, player, own=False))


@require_safe
@among_strangers
def leaderboard(request: HttpRequest) -> HttpResponse:
    page = Paginator(ratings.leaderboard(), PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page_obj": page,
        "rows": list(enumerate(page, page.start_index())),
        "podium": page[:PODIUM_SIZE] if page.number == 1 else [],
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    if isinstance(request.user, Player):
        context |= _rank(request.user)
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
        "chart": reaction_chart.chart(history.reaction_times_ms(seats)),
        **_rank(player),
    }


def _row(match: Match, player: Player) -> tuple[Match, Seat | None, list[Seat]]:
    seats = match.seats.all()
    own = min(
        (seat for seat in seats if seat.player_id == player.pk and not seat.shared),
        key=lambda seat: seat.pk,
        default=None,
    )
    return match, own, [seat for seat in seats if seat != own]


def _rank(player: Player) -> dict[str, Any]:
    rank = site.current().strangers and ratings.rank_of(player)
    return {"rank": rank, "rank_page": ceil(rank / PLAYERS_A_PAGE)} if rank else {}
