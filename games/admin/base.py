from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME, AdminForm
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from games.admin.actions import RowAction, just_did, staff
from games.admin.display import page_of
from games.services.common.refusals import Refused
from games.services.retention import lots

COUNTED_AHEAD = 10_000


class Button(NamedTuple):
    label: str
    url: str
    posts: bool = False


class NearSightedPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only so far past the page in hand, since counting a million events takes longer than showing fifty."""

    def __init__(self, rows: models.QuerySet[Any], per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self.rows = rows
        self.horizon = page * per_page + COUNTED_AHEAD

    @cached_property
    def count(self) -> int:
        return self.rows.order_by().values("pk")[: self.horizon].count()


class LiveFilter(admin.SimpleListFilter):
    """For rows whose queryset knows which are `in_use`."""

    title = parameter_name = "live"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Live now")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.in_use() if self.value() == "yes" else queryset


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Changes a row only through actions. Django's form would save it as it was read, over a host's later writes."""

    # Each is a button on a row's page, and answers at MODEL/ID/SLUG/. List it in `actions` too for use in bulk.
    row_actions: Sequence[RowAction] = ()
    # Relations by whose id an address may filter, besides `list_filter`.
    id_lookups: Sequence[str] = ()
    change_form_template = "admin/row.html"
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False
    ordering = ["-id"]
    sortable_by = []

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    # These would open Django's own forms, so actions ask for the same rights as "moderate" and "erase".
    has_change_permission = has_delete_permission = has_add_permission

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return super().has_delete_permission(request)

    def allows(self, request: HttpRequest, action: RowAction) -> bool:
        return bool(getattr(self, f"has_{action.permission}_permission")(request))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any lookup on a row's own columns, which would spell out hidden cards and password hashes."""
        if lookup in self.id_lookups:
            return _is_id(value)
        filters = [
            f"{entry}__exact" if isinstance(entry, str) else getattr(entry, "parameter_name", None)
            for entry in self.list_filter
        ]
        return lookup in filters and value.isprintable()

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any) -> Any:
        page = request.GET.get("p", "")
        return NearSightedPaginator(queryset, per_page, int(page) if page.isdecimal() and len(page) < 9 else 1)

    def response_action(self, request: HttpRequest, queryset: Any) -> Any:
        if not all(map(_is_id, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest
        return super().response_action(request, queryset)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if row := super().get_object(request, object_id, from_field):
            return row
        raise Http404

    def get_list_tools(self, request: HttpRequest) -> list[Button]:
        """The links above the list."""
        return []

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"list_tools": self.get_list_tools(request), **(extra_context or {})})

    def get_buttons(self, request: HttpRequest, row: Any) -> dict[str, list[Button]]:
        """The lines of buttons on a row's page, by their headings."""
        return {"": self.action_buttons(request, row, self.row_actions)}

    def action_buttons(
        self, request: HttpRequest, row: models.Model, actions: Sequence[RowAction], back: str = ""
    ) -> list[Button]:
        """For those of the actions that this person can use on this row now."""
        return [
            Button(action.description, page_of(row, action.slug, back), posts=not action.confirm)
            for action in actions
            if self.allows(request, action) and not action.obstacle(staff(request), row)
        ]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        row = context["original"]
        context |= {"title": str(row), "subtitle": None, "buttons": self.get_buttons(request, row)}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view, prefix = self.admin_site.admin_view(self.action_view), f"{self.opts.app_label}_{self.opts.model_name}"
        own = [
            path(f"<int:object_id>/{action.slug}/", view, {"action": action}, name=f"{prefix}_{action.slug}")
            for action in self.row_actions
        ]
        return own + super().get_urls()

    def action_view(self, request: HttpRequest, object_id: int, action: RowAction) -> HttpResponse:
        if not self.allows(request, action):
            raise PermissionDenied
        try:
            row = self.get_object(request, str(object_id))
        except Http404:
            if not (message := just_did(request, self.model(pk=object_id))):
                raise
            messages.success(request, message)
            return self._to_list()
        asked = request.GET.get("next", "")
        back = asked if asked.startswith(reverse("admin:index")) and asked.isprintable() else page_of(row)
        form = self.get_action_form(request, action, row)
        try:
            if not form.is_valid():
                action.check(request, row)
                context = self.admin_site.each_context(request) | {
                    "title": f"{action.description}: {row}",
                    "action": action,
                    "adminform": AdminForm(form, [(None, {"fields": list(form.fields)})], {}),  # type: ignore[arg-type]
                    "losses": lots.counted(action.erases(row)),
                    "back": back,
                }
                return TemplateResponse(request, "admin/confirm_action.html", context)
            done = action.run(request, row, **form.cleaned_data)
        except Refused as refusal:
            if message := just_did(request, row):
                messages.success(request, message)
            messages.add_message(request, messages.WARNING if message else messages.ERROR, refusal.message)
            return redirect(back) if self._exists(row) else self._to_list()
        if done.response:
            return done.response
        messages.add_message(request, done.level, done.message)
        if back == page_of(row) and self.is_done_with(row):
            return self._to_list()
        return redirect(back)

    def get_action_form(self, request: HttpRequest, action: RowAction, row: Any) -> forms.Form:
        return action.form(request.POST if request.method == "POST" else None)

    def is_done_with(self, row: models.Model) -> bool:
        """Whether an action leads on to the list. Even stopping a match may delete it."""
        return not self._exists(row)

    def _exists(self, row: models.Model) -> bool:
        return bool(self.model._default_manager.filter(pk=row.pk).exists())

    def _to_list(self) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")


def _is_id(text: str) -> bool:
    """Django hands these to the database unchecked, and it fails on text or on more than 63 bits."""
    return text.isdecimal() and len(text) <= 18
