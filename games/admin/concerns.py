"""The two queues: reports and flags."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.timesince import timesince

from games.admin import matches, players
from games.admin.base import RECENT, Section, badge, buttons, link, page_of
from games.admin.tools import Done, Tool, staff
from games.models import Flag, Player, Report
from games.models.concerns import Concern
from games.services.moderation import concerns

Queued = TypeVar("Queued", bound=Report | Flag)


class Close(Tool[Any]):
    in_bulk = leads_to_list = True

    def __init__(self, status: Concern.Status, slug: str, label: str, icon: str) -> None:
        self.status, self.slug, self.label, self.icon = status, slug, label, icon

    def obstacle(self, user: Player, row: Report | Flag) -> str:
        if not row.is_open:
            return "This has been closed already."
        return "Somebody else has to judge what is about you." if row.player == user and not user.is_superuser else ""

    def act(self, request: HttpRequest, row: Concern, fields: dict[str, Any]) -> Done:
        concerns.close(row, self.status, staff(request))
        return Done(f"Closed as {self.status}.")


class StatusFilter(admin.SimpleListFilter):
    """A queue shows what is open until it is asked for more."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Concern.Status.choices, ("all", "All")]

    def value(self) -> str:
        return super().value() or Concern.Status.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _, *named = super().choices(changelist)
        return iter(named)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())


class Queue(Section[Queued]):
    tools = [
        Close(Concern.Status.HANDLED, "handle", "Mark as handled", "check"),
        Close(Concern.Status.DISMISSED, "dismiss", "Dismiss", "close"),
    ]
    list_select_related = ["player", "match"]
    sortable_by = ["times", "age"]

    @admin.display(description="Match")
    def where(self, row: Queued) -> str:
        return link(row.match) if row.match else "Gone"

    @admin.display(description="Status")
    def state(self, row: Queued) -> str:
        return badge(row.get_status_display(), "warning" if row.is_open else "")

    @admin.display(description="When", ordering="-created_at")
    def age(self, row: Queued) -> str:
        return f"{timesince(row.created_at, depth=1)} ago"

    def details(self, request: HttpRequest, row: Queued) -> dict[str, Any]:
        here, match = page_of(row), row.match
        player: Player | None = row.player
        context: dict[str, Any] = {"state": self.state(row), "match": match}
        if player:
            others = [*player.reports.order_by("-id")[:RECENT], *player.flags.order_by("-id")[:RECENT]]
            context["concerns"] = [other for other in others if other != row]
            context["standing"] = players.standing(player)
            tools = [players.Rename(), players.Ban(), players.Unban()]
            context["player_buttons"] = buttons(request, player, tools, back=here)
        if match:
            context["match_state"] = matches.state(match)
            context["seats"] = match.seats.select_related("player")
            context["match_buttons"] = buttons(request, match, [matches.Stop(), matches.Hide()], back=here)
        return context


class ReportAdmin(Queue[Report]):
    icon = "flag"
    list_display = ["reason", "about", "where", "times", "age", "state"]
    list_filter = [StatusFilter, "reason"]
    search_fields = ["name", "=code"]
    search_help_text = "Name at the table, or code"

    @admin.display(description="About")
    def about(self, report: Report) -> str:
        return link(report.player, report.name) if report.player else report.name or "The whole match"

    def details(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        return {**super().details(request, row), "title": row.get_reason_display()}


class FlagAdmin(Queue[Flag]):
    icon = "warning"
    list_display = ["kind", "about", "summary", "where", "times", "age", "state"]
    list_filter = [StatusFilter, "kind"]
    search_fields = ["player__name", "player__username"]
    search_help_text = "Name or username"

    @admin.display(description="Player")
    def about(self, flag: Flag) -> str:
        return link(flag.player)

    def details(self, request: HttpRequest, row: Flag) -> dict[str, Any]:
        return {**super().details(request, row), "title": row.get_kind_display()}
