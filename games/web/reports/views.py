"""Telling the moderators about a player, a match or a deck."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.models import Player, Report
from games.services.common import limits
from games.services.common.refusals import Refused
from games.services.moderation import concerns
from games.web.common import browsers
from games.web.common.own_pages import posted
from games.web.common.visitors import address_of, among_strangers, match_for, shelf_of
from games.web.reports.forms import DeckReportForm, ReasonForm, ReportForm

REPORTS_REMEMBERED = 50


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code, with_cards=False)
    form = ReportForm(match, request.user, posted(request))
    if not form.is_valid():
        return _page(request, form, match=match)
    data = form.cleaned_data
    if form.is_about_deck and (deck := match.deck):
        return _send(request, lambda sent_before: concerns.report_deck(deck, match, data["reason"], sent_before))
    return _send(request, lambda sent_before: concerns.report(match, data["about"], data["reason"], sent_before))


@require_http_methods(["GET", "HEAD", "POST"])
@among_strangers
def report_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = Player.objects.shown_in_public().filter(pk=pk).first()
    if player is None:
        raise Refused("not_found", _("There is no profile here."), HTTPStatus.NOT_FOUND)
    form = ReasonForm(posted(request))
    if not form.is_valid():
        return _page(request, form, player=player)
    return _send(request, lambda sent_before: concerns.report_player(player, form.cleaned_data["reason"], sent_before))


@require_http_methods(["GET", "HEAD", "POST"])
def report_deck(request: HttpRequest, key: str) -> HttpResponse:
    deck = shelf_of(request).open_home_made(key).deck
    form = DeckReportForm(posted(request))
    if not form.is_valid():
        return _page(request, form, deck=deck)
    reason = form.cleaned_data["reason"]
    return _send(request, lambda sent_before: concerns.report_deck(deck, None, reason, sent_before))


def _page(request: HttpRequest, form: ReasonForm, **about: Any) -> HttpResponse:
    context = {"form": form, "sent": "sent" in request.GET and not form.is_bound, **about}
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "reports/report.html", context, status=status)


def _send(request: HttpRequest, file: Callable[[list[int]], Report]) -> HttpResponse:
    # The sender's own limit comes first, so that one child cannot use up what the class shares.
    if sender := request.user.pk or request.session.session_key:
        limits.spend("report_by_player", str(sender))
    limits.spend("report", address_of(request))
    sent_before = request.session.get("reports", [])
    # A second tap comes before the session knows of the first.
    with limits.first_tap(browsers.key_of(request), f"{request.path} {request.POST} {sent_before}") as first:
        if first:
            request.session["reports"] = [*sent_before, file(sent_before).pk][-REPORTS_REMEMBERED:]
    return redirect(f"{request.path}?sent=1")
