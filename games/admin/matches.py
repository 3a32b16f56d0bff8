from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.http import content_disposition_header

from games.admin.base import RECENT, Section, badge
from games.admin.tools import Done, Tool
from games.models import Match, Player, Seat, codes
from games.record import log
from games.record.verify import verify
from games.services.matches import interruptions
from games.services.moderation import sanctions
from games.services.storage import store

MAX_SEATS_FOUND = 1000
STATUS_TONES = {"playing": "success", "paused": "warning", "waiting": "info"}


class Stop(Tool[Match]):
    slug, label, icon, is_drastic, in_bulk = "stop", "Stop the match", "close", True, True
    explanation = "The match ends for everybody, with no winner. A waiting room is closed and deleted."

    def obstacle(self, user: Player, row: Match) -> str:
        return "This match has ended already." if row.status == Match.Status.ENDED else ""

    def act(self, request: HttpRequest, row: Match, fields: dict[str, Any]) -> Done:
        interruptions.stop(row)
        return Done("Stopped the match.")


class Hide(Tool[Match]):
    slug, label, icon, in_bulk = "hide", "Hide the replay", "lock", True

    def obstacle(self, user: Player, row: Match) -> str:
        if row.hidden:
            return "This match is hidden already."
        # Its players would be shut out of a match that waits for them.
        return "" if row.status == Match.Status.ENDED else "Stop the match before you hide it."

    def act(self, request: HttpRequest, row: Match, fields: dict[str, Any]) -> Done:
        sanctions.set_hidden(row, True)
        return Done("Hid the replay from all but staff.")


class Unhide(Tool[Match]):
    slug, label, icon, in_bulk = "unhide", "Show the replay again", "eye", True

    def obstacle(self, user: Player, row: Match) -> str:
        return "" if row.hidden else "This match is not hidden."

    def act(self, request: HttpRequest, row: Match, fields: dict[str, Any]) -> Done:
        sanctions.set_hidden(row, False)
        return Done("Showed the replay again.")


class EndedMatchTool(Tool[Match]):
    """Until the end, a log holds face-down cards, and so might the reason why it fails to verify."""

    def obstacle(self, user: Player, row: Match) -> str:
        return "" if row.status == Match.Status.ENDED else "That has to wait until the match has ended."


class Verify(EndedMatchTool):
    slug, label, icon, right, in_bulk = "verify", "Verify", "check", "view", True

    def act(self, request: HttpRequest, row: Match, fields: dict[str, Any]) -> Done:
        try:
            verify(store.read_log(row))
        except ValueError as error:
            return Done(f"Verified the log, and it is not legal: {error}.", messages.ERROR)
        return Done("Verified the log: a legal, complete match.")


class Export(EndedMatchTool):
    slug, label, icon, right = "export", "Export", "download", "view"

    def act(self, request: HttpRequest, row: Match, fields: dict[str, Any]) -> Done:
        headers = {"Content-Disposition": content_disposition_header(True, f"snap-{row.code}.json")}
        download = HttpResponse(log.dump(store.read_log(row)), content_type="application/json", headers=headers)
        return Done("Exported the log.", response=download)


class Delete(EndedMatchTool):
    slug, label, icon, right, is_drastic = "delete", "Delete", "trash", "delete", True
    explanation = "This cannot be undone. The match leaves its players' histories; their ratings stay as they are."

    def act(self, request: HttpRequest, row: Match, fields: dict[str, Any]) -> Done:
        row.delete()
        return Done("Deleted the match.")


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Match.Status.choices, ("stopped", "Stopped by staff"), ("hidden", "Hidden"), ("rated", "Rated")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        value = self.value()
        if value in ("hidden", "rated"):
            return queryset.filter(**{value: True})
        if value == "stopped":
            return queryset.filter(end_reason=value)
        return queryset.filter(status=value) if value else queryset


class OpenedFilter(admin.SimpleListFilter):
    title, parameter_name = "opened", "days"
    SPANS = {"1": "In the last 24 hours", "7": "In the last week", "30": "In the last 30 days"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(self.SPANS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if (days := self.value()) in self.SPANS:
            return queryset.filter(created_at__gte=timezone.now() - timedelta(days=int(days)))
        return queryset


@admin.display(description="Status")
def state(match: Match) -> str:
    status = "Stopped" if match.end_reason == "stopped" else match.get_status_display()
    hidden = badge("Hidden", "error") if match.hidden else ""
    return format_html("{} {}", badge(status, STATUS_TONES.get(match.status, "")), hidden)


class MatchAdmin(Section[Match]):
    icon = "cards"
    tools = [Stop(), Hide(), Unhide(), Verify(), Export(), Delete()]
    list_display = ["code", state, "players", "rules", "visibility", "opened", "length"]
    list_filter = [StatusFilter, OpenedFilter, "visibility", "mode", "origin"]
    lookups = ["seats__player"]
    search_fields = ["code"]
    search_help_text = "Code, or a name at the table"
    sortable_by = ["opened"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if (by_code := queryset.filter(code=codes.tidy(term))).exists():
            return by_code, False
        # As a subquery this would read every seat twice: once for the count and once for the page.
        named = Seat.objects.filter(name__icontains=term).order_by("-pk").values_list("match", flat=True)
        found = list(named[:MAX_SEATS_FOUND])
        if len(found) == MAX_SEATS_FOUND:
            messages.info(request, f"That name is common, so only its latest {MAX_SEATS_FOUND} seats are listed.")
        return queryset.filter(pk__in=found), False

    @admin.display(description="Players")
    def players(self, match: Match) -> str:
        people = [(seat.name,) for seat in match.seats.all() if not seat.is_bot]
        bots = len(match.seats.all()) - len(people)
        return format_html_join(", ", "<bdi>{}</bdi>", people + [(f"{bots} bot{'s' * (bots > 1)}",)] * bool(bots))

    @admin.display(description="Rules")
    def rules(self, match: Match) -> str:
        return match.options.preset.capitalize()

    @admin.display(description="Opened", ordering="created_at")
    def opened(self, match: Match) -> str:
        return f"{match.created_at:%d %b %Y %H:%M}"

    @admin.display(description="Events")
    def length(self, match: Match) -> int:
        return match.last_seq

    def details(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        return {
            "state": state(row),
            "ending": row.end_reason.replace("_", " "),
            "seats": row.seats.select_related("player"),
            "concerns": [
                *row.report_set.order_by("-id")[:RECENT],
                *row.flag_set.select_related("player").order_by("-id")[:RECENT],
            ],
        }
