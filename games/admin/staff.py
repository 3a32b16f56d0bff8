"""What staff have done, and what they may do."""

from collections import defaultdict
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.base import ReadOnlyAdmin
from games.admin.display import link, table
from games.models import Player


class HistoryAdmin(ReadOnlyAdmin):
    list_display = ["action_time", "who", "subject", "change_message"]
    list_display_links = None
    list_select_related = ["user", "content_type"]
    search_fields = ["object_repr", "user__username", "change_message"]
    search_help_text = "Moderator, name, code or action"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "History"})

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """A line outlasts its row. One query for each kind of row finds those that can still be opened."""
        changelist = super().get_changelist_instance(request)
        by_model = defaultdict(list)
        for entry in changelist.result_list:
            entry.row_exists = False
            if model := entry.content_type and entry.content_type.model_class():
                by_model[model].append(entry)
        for model, entries in by_model.items():
            rows = model._default_manager.filter(pk__in=[entry.object_id for entry in entries])
            found = set(map(str, rows.values_list("pk", flat=True)))
            for entry in entries:
                entry.row_exists = entry.object_id in found
        return changelist

    def who(self, entry: LogEntry) -> str:
        moderator = cast(Player, entry.user)
        return link(moderator, moderator.name if moderator.is_guest else moderator.username)

    @admin.display(description="About")
    def subject(self, entry: Any) -> str:
        if not entry.row_exists or not (url := entry.get_admin_url()):
            return str(entry.object_repr)
        return link(entry, entry.object_repr, url)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """The list says all there is."""
        return redirect("admin:admin_logentry_changelist")


class GroupAdmin(ReadOnlyAdmin):
    fields = ["members", "rights"]

    def members(self, group: Group) -> str:
        return table(
            "Members", ["Name"], ([link(each)] for each in Player.objects.filter(groups=group).order_by("name"))
        )

    def rights(self, group: Group) -> str:
        return "\n".join(right.name for right in group.permissions.all())
