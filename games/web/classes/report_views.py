"""A class's report, for its owner: as a page, and as two files for a spreadsheet."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import pgettext, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Classroom
from games.services.classes import access, report, rounds
from games.services.classes.report import Report, Tally
from games.services.common import limits, spreadsheets
from games.web.classes.views import class_for

NAME = pgettext_lazy("column", "name")
DECK = pgettext_lazy("column", "deck")
TALLY = [
    pgettext_lazy("column", "pairs_seen"),
    pgettext_lazy("column", "pairs_found"),
    pgettext_lazy("column", "mistakes"),
    pgettext_lazy("column", "median_ms"),
]


@require_safe
@never_cache
def report_page(request: HttpRequest, code: str) -> HttpResponse:
    classroom, found = _report(request, code)
    context = {
        "classroom": classroom,
        "report": found,
        "hardest": [(deck, hard) for deck in found.decks if (hard := report.hardest(deck, found))],
        "rows": [(pupil, report.hardest_for(pupil, found)) for pupil in found.pupils],
        "may_dwell": classroom.status != Classroom.Status.PLAYING and classroom.round < rounds.MAX_ROUNDS,
    }
    return render(request, "classes/report.html", context)


@require_safe
@never_cache
def players_csv(request: HttpRequest, code: str) -> HttpResponse:
    classroom, found = _report(request, code)
    rows = ([pupil.member.name, pupil.rounds, pupil.stars, *_cells(pupil.tally)] for pupil in found.pupils)
    heading = [NAME, pgettext("column", "rounds"), pgettext("column", "stars"), *TALLY]
    return download(f"snap-{classroom.code}-report.csv", heading, rows)


@require_safe
@never_cache
def facts_csv(request: HttpRequest, code: str) -> HttpResponse:
    classroom, found = _report(request, code)
    heading = [NAME, pgettext("column", "fact"), *TALLY, *[DECK] * (len(found.decks) > 1)]
    rows = (
        [pupil.member.name, met.fact.text, *_cells(pupil.by_fact[met.fact.key]), met.deck.key][: len(heading)]
        for pupil in found.pupils
        for met in found.facts
    )
    return download(f"snap-{classroom.code}-facts.csv", heading, rows)


def _report(request: HttpRequest, code: str) -> tuple[Classroom, Report]:
    classroom = class_for(request, code)
    access.require_owner(classroom, request.user)
    limits.spend("class_report", str(classroom.owner_id))
    return classroom, report.report(classroom)


def _cells(tally: Tally) -> list[int | None]:
    return [tally.seen, tally.found, tally.mistakes, tally.median_ms]


def download(name: str, heading: Iterable[object], rows: Iterable[Iterable[object]]) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    content = spreadsheets.as_csv(rows, [str(column) for column in heading])
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)
