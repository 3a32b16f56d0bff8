"""The event log. A stored event holds face-down cards, so until its match has ended only `describe` speaks for it."""

from typing import Any, get_args

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from games.admin.base import Button, ReadOnlyAdmin
from games.admin.display import link
from games.models import Event, Match
from games.services.matches import access
from games.services.storage import store
from games.variants import GAMES


class TypeFilter(admin.SimpleListFilter):
    """Offered within one match only. Across all of them it would need an index, which every append would pay for."""

    title = parameter_name = "type"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        kinds = {kind.__name__.lower(): kind.__name__ for game in GAMES.values() for kind in get_args(game.event)}
        return list(kinds.items()) if request.GET.get("q") else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        return queryset.filter(type=self.value()) if self.value() else queryset


class EventAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "of_match", "clock", "what"]
    list_filter = [TypeFilter]
    search_fields = ["match__code"]
    search_help_text = "A match's code"
    list_per_page = 100
    fields = ["match", "what", "clock", "as_stored"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        """Without today's run, for a moderator who has yet to finish it."""
        rows, today = super().get_queryset(request).prefetch_related("match__seats"), timezone.localdate()
        attempt = access.attempt_at(today, request.user)
        return rows if attempt and attempt.status == Match.Status.ENDED else rows.exclude(match__day=today)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.filter(match__in=Match.objects.with_code(search_term)) if search_term else queryset, False

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return ["match_id", "seq"] if request.GET.get("q") else ["-id"]

    def get_buttons(self, request: HttpRequest, row: Event) -> dict[str, list[Button]]:
        replay = Button("See it in the replay", reverse("replay", args=[row.match.code], query={"at": row.seq}))
        return {"": [replay] if row.match.status == Match.Status.ENDED else []}

    @admin.display(description="Match")
    def of_match(self, row: Event) -> str:
        return link(row.match)

    def clock(self, row: Event) -> str:
        minutes, ms = divmod(store.decode(row.match, row.json).at_ms, 60_000)
        return f"{minutes}:{ms / 1000:06.3f}"

    @admin.display(description="What happened")
    def what(self, row: Event) -> str:
        return store.decode(row.match, row.json).describe([seat.name for seat in row.match.seats.all()], row.match.deck)

    def as_stored(self, row: Event) -> str:
        if row.match.status == Match.Status.ENDED:
            return row.json
        return "Kept back until the match has ended, since it may hold face-down cards."
