from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.http import content_disposition_header

from games.admin.actions import Done, row_action
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.display import concerns_table, latest, seats_table
from games.admin.erasing import erase_period
from games.engine import log
from games.engine.verifier import verify as verify_log
from games.models import Match, Player, Seat
from games.services.matches import access, archive, interruptions
from games.services.moderation import sanctions
from games.services.moderation.seats import is_person
from games.services.retention import erasing
from games.services.storage import store
from games.variants import CHOICES

MAX_SEATS_FOUND = 1000


def _not_ended(user: Player, match: Match) -> str:
    """Until the end, a log holds face-down cards, and so might the reason why it fails to verify."""
    return "" if match.status == Match.Status.ENDED else "That has to wait until the match has ended."


def _log_is_closed(user: Player, match: Match) -> str:
    sealed = "These are today’s cards. Play today’s run first." if access.is_sealed(match, user) else ""
    return _not_ended(user, match) or sealed


def _is_over(match: Match) -> bool:
    """Its host ends a match a moment after it was asked to, and nothing takes that wish back."""
    return match.status == Match.Status.ENDED or bool(match.stop_reason)


def _cannot_be_hidden(user: Player, match: Match) -> str:
    if match.hidden:
        return "This match is hidden already."
    # Its players would be shut out of a match that waits for them.
    return "" if _is_over(match) else "Stop the match before you hide it."


@row_action(
    "Stop the match",
    obstacle=lambda _, match: "This match has ended already." if _is_over(match) else "",
    confirm="The match ends for everybody, with no winner. A waiting room is closed and deleted.",
)
def stop(request: HttpRequest, match: Match) -> Done:
    interruptions.stop(match)
    return Done("Stopped the match.")


@row_action("Hide the replay", obstacle=_cannot_be_hidden)
def hide(request: HttpRequest, match: Match) -> Done:
    sanctions.set_hidden(match, True)
    return Done("Hid the replay from all but staff.")


@row_action("Show the replay again", obstacle=lambda _, match: "" if match.hidden else "This match is not hidden.")
def unhide(request: HttpRequest, match: Match) -> Done:
    sanctions.set_hidden(match, False)
    return Done("Showed the replay again.")


@row_action("Verify", permission="view", obstacle=_log_is_closed)
def verify(request: HttpRequest, match: Match) -> Done:
    try:
        with archive.in_turn(long=archive.is_long(match)):
            verify_log(store.read_log(match))
    except ValueError as error:
        return Done(f"Verified the log, and it is not legal: {error}.", messages.ERROR)
    return Done("Verified the log: a legal, complete match.")


@row_action("Export", permission="view", obstacle=_log_is_closed)
def export(request: HttpRequest, match: Match) -> Done:
    headers = {"Content-Disposition": content_disposition_header(True, f"snap-{match.code}.json")}
    with archive.in_turn(long=archive.is_long(match)):
        download = HttpResponse(log.dump(store.read_log(match)), content_type="application/json", headers=headers)
    return Done("Exported the log.", response=download)


@row_action(
    "Delete",
    permission="erase",
    obstacle=_not_ended,
    confirm="This cannot be undone. The match leaves its players' histories; their ratings stay as they are.",
    erases=lambda row: erasing.of_matches(Match.objects.filter(pk=row.pk)),
)
def delete(request: HttpRequest, match: Match) -> Done:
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
            return queryset.filter(end_reason__in=["", value], stop_reason=value)
        return queryset.filter(status=value) if value else queryset


class ModeFilter(admin.SimpleListFilter):
    title, parameter_name = "mode", "mode__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(CHOICES["mode"].labels.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return archive.narrowed(queryset, mode=self.value() or "")


class OpenedFilter(admin.SimpleListFilter):
    title, parameter_name = "opened", "days"
    SPANS = {"1": "In the last 24 hours", "7": "In the last week", "30": "In the last 30 days"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(self.SPANS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if (days := self.value()) in self.SPANS:
            return queryset.filter(created_at__gte=timezone.now() - timedelta(days=int(days)))
        return queryset


def state(match: Match) -> str:
    if match.stop_reason == "stopped" and match.end_reason in ("", "stopped"):
        status = "Stopped"
    else:
        status = str(Match.Status.ENDED.label) if _is_over(match) else match.get_status_display()
    return f"{status}, hidden" if match.hidden else status


def watch_buttons(request: HttpRequest, match: Match) -> list[Button]:
    if match.status == Match.Status.ENDED:
        buttons = [Button("Replay", reverse("replay", args=[match.code]))]
    else:
        buttons = [Button("Watch", match.get_absolute_url())]
    if match.last_seq and request.user.has_perm("games.view_event"):
        buttons.append(Button("Events", reverse("admin:games_event_changelist", query={"q": match.code})))
    return buttons


class MatchAdmin(ReadOnlyAdmin):
    row_actions = [stop, hide, unhide, verify, export, delete]
    actions = [stop, hide, unhide, verify]
    list_display = ["code", "state", "players", "rules", "visibility", "created_at", "last_seq"]
    list_filter = [StatusFilter, OpenedFilter, "visibility", "game", ModeFilter, "origin"]
    id_lookups = ["seats__player"]
    search_fields = ["code"]
    search_help_text = "Code, or a name at the table"
    sortable_by = ["created_at"]
    fieldsets = [
        (None, {"fields": ["state", "seats_taken", "reports_and_flags"]}),
        ("Room", {"fields": ["visibility", "origin", "rated", "creator", "classroom", "club", "watchers"]}),
        ("Play", {"fields": ["created_at", "ended_at", "end_reason", "last_seq"]}),
        ("Options", {"fields": ["rules", "options"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if (by_code := queryset.with_code(term)).exists():
            return by_code, False
        # As a subquery this would read every seat twice: once for the count and once for the page.
        named = Seat.objects.filter(name__icontains=term).order_by("-pk").values_list("match", flat=True)
        found = list(named[:MAX_SEATS_FOUND])
        if len(found) == MAX_SEATS_FOUND:
            messages.info(request, f"That name is common, so only its latest {MAX_SEATS_FOUND} seats are listed.")
        return queryset.filter(pk__in=found), False

    def get_urls(self) -> list[URLPattern]:
        return [path("erase/", self.admin_site.admin_view(erase_period), name="erase_period"), *super().get_urls()]

    def get_list_tools(self, request: HttpRequest) -> list[Button]:
        return [Button("Erase a period", reverse("admin:erase_period"))] if self.has_erase_permission(request) else []

    def get_buttons(self, request: HttpRequest, row: Match) -> dict[str, list[Button]]:
        return {"": watch_buttons(request, row) + self.action_buttons(request, row, self.row_actions)}

    @admin.display(description="Status")
    def state(self, match: Match) -> str:
        return state(match)

    def players(self, match: Match) -> str:
        people = [(seat.name + " (ghost)" * seat.is_ghost,) for seat in match.seats.all() if is_person(seat)]
        bots = len(match.seats.all()) - len(people)
        return format_html_join(", ", "<bdi>{}</bdi>", people + [(f"{bots} bot{'s' * (bots > 1)}",)] * bool(bots))

    def rules(self, match: Match) -> str:
        return match.options.title

    def options(self, match: Match) -> str:
        return ", ".join(f"{name} {value}" for name, value in match.options.settings.items())

    @admin.display(description="Seats")
    def seats_taken(self, match: Match) -> str:
        return seats_table(match)

    def reports_and_flags(self, match: Match) -> str:
        return concerns_table(latest(match.report_set.all(), match.flag_set.select_related("player")))
