from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils import translation

from games.admin import hosting
from games.admin.actions import staff
from games.admin.attention import checks
from games.admin.classes import ClassAdmin
from games.admin.clubs import ClubAdmin
from games.admin.concerns import FlagAdmin, ReportAdmin
from games.admin.decks import DeckAdmin
from games.admin.events import EventAdmin
from games.admin.matches import MatchAdmin
from games.admin.overview import overview
from games.admin.pictures import PictureAdmin
from games.admin.players import PlayerAdmin
from games.admin.settings import SettingsAdmin
from games.admin.staff import GroupAdmin, HistoryAdmin
from games.models import Classroom, Club, Event, Flag, HomeMadeDeck, Match, Picture, Player, Report, SiteSettings
from games.web.accounts.forms import LimitedLogin
from games.web.common import identity

# In the order of the menu.
MODEL_ADMINS: dict[Any, Any] = {
    Report: ReportAdmin,
    Flag: FlagAdmin,
    Player: PlayerAdmin,
    Match: MatchAdmin,
    Classroom: ClassAdmin,
    Club: ClubAdmin,
    HomeMadeDeck: DeckAdmin,
    Picture: PictureAdmin,
    Event: EventAdmin,
    LogEntry: HistoryAdmin,
    Group: GroupAdmin,
    SiteSettings: SettingsAdmin,
}


class StaffLogin(LimitedLogin, AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors:
            # Django's view comes next, and would throw away the session of a guest who plays on this device.
            assert self.request is not None
            identity.sign_in(self.request, self.get_user(), bring_guest=False)
        return data


class ModerationSite(admin.AdminSite):
    site_title = site_header = "Snap! admin"
    index_title = "Overview"
    login_form = StaffLogin

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        for model, model_admin in MODEL_ADMINS.items():
            self.register(model, model_admin)

    def get_urls(self) -> list[Any]:
        return [
            path("about/", self.admin_view(hosting.about), name="about"),
            path("backup/", self.admin_view(hosting.download_backup), name="download_backup"),
            *super().get_urls(),
        ]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """In English: Django's half of each page would otherwise follow the browser's language, and ours would not."""

        @wraps(view)
        def in_english(*args: Any, **kwargs: Any) -> Any:
            translation.activate("en")
            return view(*args, **kwargs)

        return super().admin_view(in_english, cacheable)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        translation.activate("en")
        # Django names whoever is signed in without being staff, and a guest's username is not for showing.
        return super().login(request, {"username": str(request.user)})

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        if request.method != "POST":
            return redirect("admin:index")
        identity.sign_out(request)
        return redirect("admin:login")

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """The site's own page limits guesses and closes other sessions' sockets."""
        return redirect("password_change")

    password_change_done = password_change

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, overview(staff(request)) | {"checks": checks(request)})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """One menu, in which a queue says how much is waiting."""
        entries = {entry["model"]: entry for app in super().get_app_list(request) for entry in app["models"]}
        for model, entry in entries.items():
            if model is LogEntry:
                entry["name"] = "History"
            elif model in (Report, Flag) and (waiting := model.objects.filter(status=model.Status.OPEN).count()):
                entry["name"] = f"{entry['name']} ({waiting} open)"
        menu = [entries[model] for model in MODEL_ADMINS if model in entries]
        return [{"name": "Moderation", "app_label": "games", "app_url": reverse("admin:index"), "models": menu}]
