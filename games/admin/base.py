"""What every section of the admin shares: a list, a page for each row, and tools in place of editable fields.

Django's own form would save a whole row as it was read, over what a host or a rating has written since.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.admin.tools import Row, Tool, staff
from games.services.refusals import Refused

MAX_IN_BULK = 100
COUNTED_AHEAD = 10_000
RECENT = 10

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin
else:

    class ModelAdmin(admin.ModelAdmin, Generic[Row]):
        """Django's class is generic only in its stubs."""


class NearSightedPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only so far past the page in hand, since counting a million events takes longer than showing fifty."""

    def __init__(self, rows: models.QuerySet[Any], per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self.rows = rows
        self.horizon = page * per_page + COUNTED_AHEAD

    @cached_property
    def count(self) -> int:
        return self.rows.order_by().values("pk")[: self.horizon].count()


class Section(ModelAdmin[Row]):
    icon: str
    tools: Sequence[Tool[Row]] = ()
    # Besides those of `list_filter`.
    lookups: Sequence[str] = ()
    list_per_page = 50
    empty_value_display = ""
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-id"]
    sortable_by = []

    @property
    def heading(self) -> str:
        return str(self.opts.verbose_name_plural).capitalize()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any lookup on a row's own columns, which would spell out hidden cards and password hashes."""
        filters = [
            f"{entry}__exact" if isinstance(entry, str) else getattr(entry, "parameter_name", None)
            for entry in self.list_filter
        ]
        return lookup in (*filters, *self.lookups) and value.isprintable()

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any) -> Any:
        page = request.GET.get("p", "")
        return NearSightedPaginator(queryset, per_page, int(page) if page.isdecimal() and len(page) < 9 else 1)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading})

    def details(self, request: HttpRequest, row: Row) -> dict[str, Any]:
        """More context for the row's page."""
        return {}

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        row = self._row(request, object_id)
        history = LogEntry.objects.filter(content_type=get_content_type_for_model(row), object_id=str(row.pk))
        context = {
            "title": str(row),
            "buttons": buttons(request, row, self.tools),
            "history": history.select_related("user").order_by("-id")[:RECENT],
            **self.details(request, row),
        }
        return self.page(request, f"admin/rows/{self.opts.model_name}.html", row, context)

    def page(self, request: HttpRequest, template: str, row: Row, context: dict[str, Any]) -> TemplateResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "row": row}
        return TemplateResponse(request, template, shared | context)

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<int:object_id>/{tool.slug}/",
                self.admin_site.admin_view(self.tool_view),
                {"tool": tool},
                name=f"{self.opts.app_label}_{self.opts.model_name}_{tool.slug}",
            )
            for tool in self.tools
        ]
        return own + super().get_urls()

    def tool_view(self, request: HttpRequest, object_id: int, tool: Tool[Row]) -> HttpResponse:
        if not tool.is_for(staff(request), self.model):
            raise PermissionDenied
        row = self._row(request, str(object_id))
        asked = request.GET.get("next", "")
        back = asked if asked.startswith(reverse("admin:index")) and asked.isprintable() else page_of(row)
        form = tool.form_class(request.POST if request.method == "POST" else None, initial=tool.initial(row))
        try:
            if form.is_valid():
                done = tool.use(request, row, form.cleaned_data)
            elif obstacle := tool.obstacle(staff(request), row):
                raise Refused("not_possible", obstacle)
            else:
                context = {"title": f"{tool.label}: {row}", "tool": tool, "form": form, "back": back}
                return self.page(request, "admin/tool.html", row, context)
        except Refused as refusal:
            messages.error(request, refusal.message)
            return redirect(back)
        if done.response:
            return done.response
        messages.add_message(request, done.level, done.message)
        # Stopping a waiting room deletes it.
        if back == page_of(row) and (tool.leads_to_list or not self.get_object(request, str(object_id))):
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        return redirect(back)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        tools = (tool for tool in self.tools if tool.in_bulk and tool.is_for(staff(request), self.model))
        return {tool.slug: (partial(_use_on_each, tool), tool.slug, tool.label) for tool in tools}

    def _row(self, request: HttpRequest, object_id: str) -> Row:
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        return row


def _use_on_each(tool: Tool[Row], _: Section[Row], request: HttpRequest, chosen: models.QuerySet[Row]) -> None:
    rows = list(chosen[: MAX_IN_BULK + 1])
    if len(rows) > MAX_IN_BULK:
        messages.error(request, f"Nothing was done: choose {MAX_IN_BULK} or fewer at a time.")
        return
    by_outcome: dict[tuple[int, str], list[str]] = {}
    for row in rows:
        try:
            done = tool.use(request, row, {})
            outcome = done.level, done.message
        except Refused as refusal:
            outcome = messages.ERROR, refusal.message
        by_outcome.setdefault(outcome, []).append(str(row))
    for (level, message), names in by_outcome.items():
        messages.add_message(request, level, f"{', '.join(names)}: {message}")


def buttons(request: HttpRequest, row: Row, tools: Sequence[Tool[Row]], *, back: str = "") -> list[dict[str, Any]]:
    """The tools that this person can use on this row now."""
    user, query = staff(request), {"next": back} if back else None
    return [
        {"tool": tool, "url": reverse(_route(row, tool.slug), args=[row.pk], query=query)}
        for tool in tools
        if tool.is_for(user, type(row)) and not tool.obstacle(user, row)
    ]


def page_of(row: models.Model) -> str:
    return reverse(_route(row, "change"), args=[row.pk])


def _route(row: models.Model, view: str) -> str:
    return f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}"


def link(row: models.Model, text: str = "") -> SafeString:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', page_of(row), text or row)


def badge(text: str, tone: str = "") -> SafeString:
    return format_html('<span class="badge {}">{}</span>', tone, text)
