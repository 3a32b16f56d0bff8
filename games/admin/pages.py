"""The admin's pages that are about no one row: a form, and the question before something is erased."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import AdminForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


def form_page(
    request: HttpRequest,
    title: str,
    form: forms.Form,
    button: str,
    *,
    intro: str = "",
    fieldsets: Mapping[str, list[str]] | None = None,
    hidden: Mapping[str, str] | None = None,
) -> HttpResponse:
    groups: Any = [(name, {"fields": fields}) for name, fields in (fieldsets or {"": list(form.fields)}).items()]
    adminform = AdminForm(form, groups, {})  # type: ignore[arg-type]
    context = {"title": title, "intro": intro, "adminform": adminform, "button": button, "hidden": hidden}
    return TemplateResponse(request, "admin/form_page.html", admin.site.each_context(request) | context)


def ask_first(
    request: HttpRequest, title: str, losses: Mapping[str, Mapping[str, int]], button: str, intro: str = ""
) -> HttpResponse:
    """Shows the counts, under their headings. Its button sends the same request again, as `is_confirmed`."""
    hidden = {name: value for name, value in request.POST.items() if name not in ("csrfmiddlewaretoken", "confirmed")}
    context = {"title": title, "intro": intro, "losses": losses, "button": button, "hidden": hidden}
    return TemplateResponse(request, "admin/form_page.html", admin.site.each_context(request) | context)


def is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("confirmed") == "yes"
