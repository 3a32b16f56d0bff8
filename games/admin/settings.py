"""The one page of the site's settings."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from games.admin.actions import staff
from games.admin.pages import ask_first, form_page, is_confirmed
from games.services.common import site
from games.services.retention import pruning
from games.web.site.settings_form import SiteForm, as_text

FIELDSETS = {
    "About this site": ["name", "contact", "notice", "time_zone"],
    "Who can do what": ["strangers", "typed_names", "sign_up", "own_decks", "pictures"],
    "How long things are kept": ["keep_days"],
}


class SettingsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.page), name="games_sitesettings_changelist")]

    def page(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        now = as_text(row := site.read())
        form = SiteForm(request.POST if request.method == "POST" else None, initial=now)
        # A page that has stood open must not undo what somebody else has changed since.
        seen = {name: request.POST.get(f"was_{name}", value) for name, value in now.items()}
        if not form.is_valid():
            hidden = {f"was_{name}": value for name, value in seen.items()}
            return form_page(request, "Site settings", form, "Save", fieldsets=FIELDSETS, hidden=hidden)
        wanted: dict[str, Any] = {name: str(value) for name, value in form.cleaned_data.items()}
        changed = [name for name, value in wanted.items() if value not in (seen[name], now[name])]
        values = form.values(changed)
        if (losses := pruning.losses(values)) and not is_confirmed(request):
            return ask_first(request, "Save these settings?", losses, "Yes, save them")
        if values:
            site.change(**values)
            said = ", ".join(f"{name}={wanted[name]}" for name in changed)
            LogEntry.objects.log_actions(staff(request).pk, [row], CHANGE, f"Set {said}")
        messages.success(request, "Saved. It holds everywhere within a few seconds.")
        return redirect(request.path)
