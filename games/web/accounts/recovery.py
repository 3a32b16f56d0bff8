"""Recovery codes, and password resets by email."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView

from games.models import Player
from games.services.common import limits
from games.services.common.refusals import Refused
from games.services.people import credentials
from games.web.accounts.forms import ConfirmForm, NewPasswordForm, owner_of_new_password
from games.web.accounts.recovery_forms import WRONG_CODE, RecoverForm, ResetByEmailForm
from games.web.common import browsers, identity, links
from games.web.common.own_pages import account_page, form_page, posted
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of

# The code travels to its page in a cookie, so it survives a reload and is never stored on the server.
CODE_COOKIE = "recovery_code"
CODE_SHOWN_S = 300


def show_code(code: str, next_url: str = "") -> HttpResponse:
    response = redirect(reverse("recovery_code", query={"next": next_url} if next_url else None))
    response.set_cookie(
        CODE_COOKIE,
        code.replace(" ", "-"),
        max_age=CODE_SHOWN_S,
        path=reverse("recovery_code"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@account_page
def recovery_code(request: HttpRequest, player: Player) -> HttpResponse:
    code = request.COOKIES.get(CODE_COOKIE, "")
    if request.method != "POST" and credentials.is_recovery_code(player, code):
        next_url = request.GET.get("next")
        is_ours = url_has_allowed_host_and_scheme(next_url, request.get_host())
        context = {"groups": code.split("-"), "next": next_url if is_ours else reverse("me")}
        return render(request, "accounts/recovery_code.html", context)
    form = ConfirmForm(player, posted(request))
    if form.is_valid():
        limits.spend("account_change", str(player.pk))
        # Two taps that overlap start from the same code, so they end with the same code.
        return show_code(credentials.issue_recovery_code(player, browsers.key_of(request) + player.recovery_hash))
    return render(request, "accounts/new_recovery_code.html", {"form": form})


@form_page
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoverForm(request, posted(request))
    if form.is_valid():
        data = form.cleaned_data
        bring_guest = not data.get("leave_guest")
        if code := identity.recover(
            request, data["player"], data["code"], data["new_password1"], bring_guest=bring_guest
        ):
            messages.success(request, _("Your password is changed. The old code is used up, so here is a new one."))
            request.session["recovered"] = True
            return show_code(code)
        form.add_error(None, WRONG_CODE)
    elif request.session.get("recovered") and owner_of_new_password(request, form["username"].data) == request.user:
        return redirect("recovery_code")
    return render(request, "accounts/recover.html", {"form": form, "sends_email": settings.SNAP_SENDS_EMAIL})


@form_page
def reset_by_email(request: HttpRequest) -> HttpResponse:
    if not settings.SNAP_SENDS_EMAIL:
        return redirect("recover")
    form = ResetByEmailForm(posted(request))
    if form.is_valid():
        limits.spend("reset_email_to", form.cleaned_data["email"].casefold())
        limits.spend("reset_email", address_of(request))
        form.save(
            request=request,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_email.txt",
            extra_email_context={"site": links.shareable(request, "")},
        )
        if not form.errors:
            return redirect("password_reset_done")
        return render(request, "accounts/reset.html", {"form": form}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return render(request, "accounts/reset.html", {"form": form})


class ResetConfirmView(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/reset_confirm.html"
    success_url = reverse_lazy("login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        resetting = request.session.get("resetting")
        try:
            return super().dispatch(request, *args, **kwargs)
        except Refused as refusal:
            # The first of two taps spends the link.
            user = self.user
            if isinstance(user, Player) and user.pk == resetting and owner_of_new_password(request, user.username):
                self._say_changed()
                return redirect("login")
            if refusal.code != "spent_link" or wants_json(request):
                raise
            return render(request, "accounts/reset_spent.html", {"message": refusal.message}, status=refusal.status)

    def get_form(self, form_class: Any = None) -> Any:
        self.request.session["resetting"] = self.user.pk
        return super().get_form(form_class)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        self._say_changed()
        return response

    def _say_changed(self) -> None:
        messages.success(self.request, _("Your password is changed. You can sign in with it now."))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if not self.validlink:
            raise Refused(
                "spent_link", _("This link has been used, or is too old. Please ask for a new one."), HTTPStatus.GONE
            )
        return super().get_context_data(**kwargs)


sent = require_safe(never_cache(TemplateView.as_view(template_name="accounts/reset_sent.html")))
