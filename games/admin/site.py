from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation

from games.admin.base import Section
from games.admin.concerns import FlagAdmin, Queue, ReportAdmin
from games.admin.events import EventAdmin
from games.admin.matches import MatchAdmin
from games.admin.overview import overview
from games.admin.players import PlayerAdmin
from games.admin.staff import GroupAdmin, HistoryAdmin
from games.forms.accounts import LimitedLogin
from games.models import Event, Flag, Match, Player, Report
from games.services.people import accounts

SECTIONS: dict[Any, type[Section[Any]]] = {
    Report: ReportAdmin,
    Flag: FlagAdmin,
    Player: PlayerAdmin,
    Match: MatchAdmin,
    Event: EventAdmin,
    LogEntry: HistoryAdmin,
    Group: GroupAdmin,
}


class StaffLogin(LimitedLogin, AdminAuthenticationForm):
    pass


class ModerationSite(admin.AdminSite):
    site_title = site_header = "Snap! admin"
    index_title = "Overview"
    login_form = StaffLogin

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        for model, section in SECTIONS.items():
            self.register(model, section)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """In English: Django's half of each page would otherwise follow the browser's language, and ours would not."""

        @wraps(view)
        def in_english(*args: Any, **kwargs: Any) -> Any:
            translation.activate("en")
            return view(*args, **kwargs)

        return super().admin_view(in_english, cacheable)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        translation.activate("en")
        return super().login(request, {"title": "Sign in"})

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        if request.method != "POST":
            return redirect("admin:index")
        accounts.sign_out(request)
        return redirect("admin:login")

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """The site's own page limits guesses and closes other sessions' sockets."""
        return redirect("password_change")

    password_change_done = password_change

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, overview())

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "sections": self._sections(request)}

    def _sections(self, request: HttpRequest) -> dict[str, dict[str, Any]]:
        sections = {}
        for model, section in self._registry.items():
            if isinstance(section, Section) and self.has_permission(request) and section.has_view_permission(request):
                url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
                sections[model.__name__.lower()] = {
                    "label": section.heading,
                    "icon": section.icon,
                    "url": url,
                    "is_current": request.path.startswith(url),
                    "open": model._default_manager.filter(status="open").count() if isinstance(section, Queue) else 0,
                }
        return sections
