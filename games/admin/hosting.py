"""The admin's pages about the installation: what is running, and a backup to take away."""

import platform

import django
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.debug import sensitive_post_parameters

from games.admin.actions import staff
from games.admin.pages import form_page
from games.services.common import limits, site
from games.services.common.refusals import Refused
from games.services.storage import backups, daily_backups
from games.web.accounts.forms import ConfirmForm
from games.web.common.own_pages import posted


def about(request: HttpRequest) -> HttpResponse:
    if not staff(request).is_superuser:
        raise PermissionDenied
    days = daily_backups.days_kept()
    facts = {
        "Runs on": f"Python {platform.python_version()}, Django {django.get_version()}, {connection.display_name}",
        "Data folder": settings.SNAP_DATA_DIR,
        "Daily backups": f"The last {days}, in {daily_backups.folder()}" if days else "Snap makes none",
        "Time zone": timezone.get_current_timezone_name(),
        "Email": "For password resets" if settings.SNAP_SENDS_EMAIL else "None is sent",
    }
    context = {"title": f"Snap {settings.SNAP_VERSION}", "facts": facts}
    return TemplateResponse(request, "admin/about.html", admin.site.each_context(request) | context)


@sensitive_post_parameters()
def download_backup(request: HttpRequest) -> HttpResponse:
    """No permission gives this to a moderator: the secret key in it makes anybody an administrator."""
    if not (user := staff(request)).is_superuser:
        raise PermissionDenied
    if connection.vendor != "sqlite":
        raise Http404
    form = ConfirmForm(user, posted(request))
    form.fields["password"].widget.attrs["data-forget"] = True
    if form.is_valid():
        try:
            limits.spend("download", str(user.pk))
            response = HttpResponse(backups.contents(), content_type="application/vnd.sqlite3")
        except Refused as refusal:
            form.add_error("password", refusal.message)
        else:
            site.record_backup()
            LogEntry.objects.log_actions(user.pk, [site.read()], CHANGE, "Downloaded a backup.")
            name = f"snap-{timezone.localtime():%Y%m%d-%H%M%S}.sqlite3"
            response["Content-Disposition"] = content_disposition_header(True, name) or ""
            return response
    intro = (
        "One file with the whole site, as it is now. Whoever has it can read everything and sign in as anybody, "
        "so do not leave it on a shared device. To put it back, use “snapsite restore”."
    )
    return form_page(request, "Download a backup", form, "Make and download", intro=intro)
