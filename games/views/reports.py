"""Telling the moderators about a player or a match."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods

from games.forms.reports import ReportForm
from games.services import limits
from games.services.moderation import concerns
from games.views.visitors import address_of, match_for

REPORTS_REMEMBERED = 50


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code)
    form = ReportForm(match, request.user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"match": match, "form": form, "sent": "sent" in request.GET and not form.is_bound}
        status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
        return render(request, "reports/report.html", context, status=status)
    # The sender's own limit comes first, so that one child cannot use up what the class shares.
    if sender := request.user.pk or request.session.session_key:
        limits.spend("report_by_player", str(sender))
    limits.spend("report", address_of(request))
    sent_before = request.session.get("reports", [])
    filed = concerns.report(match, form.cleaned_data["about"], form.cleaned_data["reason"], sent_before)
    request.session["reports"] = [*sent_before, filed.pk][-REPORTS_REMEMBERED:]
    return redirect(reverse("report", args=[match.code], query={"sent": 1}))


urlpatterns = [
    path("m/<code>/report/", report, name="report"),
]
