"""Signing up, in and out."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import LoginView
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.models import Player
from games.services.classes import roll
from games.services.common import limits, site
from games.services.matches import finding
from games.web.accounts import recovery
from games.web.accounts.forms import TAKEN, SignInForm, SignUpForm
from games.web.common import identity
from games.web.common.own_pages import form_page, posted
from games.web.common.visitors import address_of


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    site.require_sign_up(request.user)
    form = SignUpForm(posted(request), guest=identity.guest_in(request))
    has_account = request.user.is_authenticated and not identity.guest_in(request)
    if form.is_bound:
        # Wide enough for slips, and it bounds the search for usernames that exist.
        limits.spend("sign_up_form", address_of(request))
        code = "" if has_account else _new_account(request, form)
        typed = [request.POST.get(field, "") for field in ("username", "password1")]
        if code := code or identity.repeat_sign_up(request, *typed):
            return recovery.show_code(code, request.GET.get("next", ""))
        if has_account and Player.normalize_username(typed[0]) == request.user.get_username():
            return redirect("recovery_code")
    if has_account:
        messages.info(request, _("You have an account already. Sign out first to make another."))
        return redirect("me")
    return render(request, "accounts/signup.html", {"form": form})


def _new_account(request: HttpRequest, form: SignUpForm) -> str:
    if form.is_valid():
        limits.spend("sign_up", address_of(request))
        data = form.cleaned_data
        try:
            return identity.sign_up(request, data["username"], data["password1"], data["name"], data.get("email", ""))
        except IntegrityError:
            form.add_error("username", TAKEN)
    return ""


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def form_valid(self, form: Any) -> HttpResponse:
        identity.sign_in(self.request, form.get_user(), bring_guest=not form.cleaned_data.get("leave_guest"))
        return HttpResponseRedirect(self.get_success_url())


@form_page
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        if request.method != "POST":
            return render(request, "accounts/logout.html")
        identity.sign_out(request)
    return redirect("home")


@form_page
def next_player(request: HttpRequest) -> HttpResponse:
    guest = identity.guest_in(request)
    if request.user.is_authenticated and not guest:
        return redirect("logout")
    if request.method == "POST":
        # The next child is most likely in the same class.
        classroom = guest and roll.running_class(guest, even_if_removed=True)
        if guest:
            roll.leave_all(guest)
        identity.next_player(request)
        # The tag tells static/js/pages/common/next-player.js to do the browser's half.
        messages.success(request, _("Ready for the next player!"), extra_tags="next-player")
        if guest and classroom and not classroom.is_owned_by(guest):
            return redirect(classroom)
    elif guest:
        classroom = roll.running_class(guest, even_if_removed=True)
        context = {
            "name": (guest.memberships.filter(classroom=classroom).first() or guest).name,
            "running": finding.running_match(guest),
            "classroom": classroom,
            "has_decks": guest.decks.exists(),
            "has_classes": guest.classes.exists(),
        }
        return render(request, "accounts/next_player.html", context)
    return redirect("home")
