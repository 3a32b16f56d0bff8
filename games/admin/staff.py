"""What staff have done, and what they may do."""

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

    def who(self, entry: LogEntry) -> str:
        moderator = cast(Player, entry.user)
        return link(moderator, moderator.name if moderator.is_guest else moderator.username)

    @admin.display(description="About")
    def subject(self, entry: LogEntry) -> str:
        if entry.is_deletion() or not (url := entry.get_admin_url()):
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
