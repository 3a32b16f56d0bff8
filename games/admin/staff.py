"""What staff have done, and what they may do."""

from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from games.admin.base import Section, link
from games.models import Player


class HistoryAdmin(Section[LogEntry]):
    icon = "clock"
    list_display = ["when", "who", "subject", "change_message"]
    list_display_links = None
    list_select_related = ["user", "content_type"]
    search_fields = ["object_repr", "user__username", "change_message"]
    search_help_text = "Moderator, name, code or action"

    @property
    def heading(self) -> str:
        return "History"

    @admin.display(description="When")
    def when(self, entry: LogEntry) -> str:
        return f"{entry.action_time:%d %b %Y %H:%M}"

    @admin.display(description="Who")
    def who(self, entry: LogEntry) -> str:
        moderator = cast(Player, entry.user)
        return link(moderator, moderator.username)

    @admin.display(description="About")
    def subject(self, entry: LogEntry) -> str:
        if entry.is_deletion() or not (url := entry.get_admin_url()):
            return str(entry.object_repr)
        return format_html('<a href="{}"><bdi>{}</bdi></a>', url, entry.object_repr)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """The list says all there is."""
        return redirect("admin:admin_logentry_changelist")


class GroupAdmin(Section[Group]):
    icon = "star"
    list_display = ["name"]

    def details(self, request: HttpRequest, row: Group) -> dict[str, Any]:
        return {"rights": row.permissions.all(), "members": Player.objects.filter(groups=row).order_by("name")}
