"""What people do with their own account, or with the guest that they are."""

import time
from datetime import timedelta

import msgspec
import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.models import Player
from games.services.common import limits, site
from games.services.common.refusals import Refused
from games.services.matches import access
from games.services.people import credentials, leaders, personal_data, players
from games.services.retention import erasing, lots
from games.web.accounts.forms import ChangePasswordForm, ConfirmForm, EmailForm, ProfileForm, owner_of_new_password
from games.web.common import browsers, identity, links
from games.web.common.own_pages import account_page, form_page, player_page, posted

SECOND_TAP_WITHIN_S = 10


@player_page
def account(request: HttpRequest, player: Player) -> HttpResponse:
    site.require_may_enter(player)
    form = ProfileForm(player, posted(request))
    if form.is_valid():
        limits.spend("account_change", str(player.pk))
        if form.cleaned_data["name"] != player.name:
            players.choose_name(player, form.cleaned_data["name"])
        if "on_leaderboard" in form.changed_data:
            Player.objects.filter(pk=player.pk).update(on_leaderboard=form.cleaned_data["on_leaderboard"])
        messages.success(request, _("Saved!"))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "sends_email": settings.SNAP_SENDS_EMAIL})


@account_page
def join_leaderboard(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    site.require_strangers(request.user)
    access.require_not_banned(player)
    limits.spend("account_change", str(player.pk))
    Player.objects.filter(pk=player.pk).update(on_leaderboard=True)
    back = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
    return HttpResponseRedirect(back if is_ours else reverse("leaderboard"))


@form_page
def change_password(request: HttpRequest) -> HttpResponse:
    """The first of two taps ends the session that the second comes with, so the form names its account."""
    if not request.user.is_authenticated and _sign_in_with_new_password(request, request.POST.get("username", "")):
        return _password_changed(request)
    return _change_password(request)


@account_page
def _change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = ChangePasswordForm(player, posted(request))
    if not form.is_valid():
        just_changed = time.time() - request.session.get("password_changed_at", 0) < SECOND_TAP_WITHIN_S
        if just_changed and form.has_error("old_password") and owner_of_new_password(request, player.username):
            return _password_changed(request)
        return render(request, "accounts/password.html", {"form": form})
    limits.spend("account_change", str(player.pk))
    try:
        identity.stay_signed_in(request, form.save())
        request.session["password_changed_at"] = time.time()
    except Refused:
        if not _sign_in_with_new_password(request, player.username):
            raise
    return _password_changed(request)


def _sign_in_with_new_password(request: HttpRequest, username: str) -> bool:
    if player := owner_of_new_password(request, username):
        identity.sign_in(request, player)
    return player is not None


def _password_changed(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Your password is changed. Your other devices are signed out."))
    return redirect("account")


@account_page
def change_email(request: HttpRequest, player: Player) -> HttpResponse:
    # An address that was given while the site sent email can still be taken away.
    if not settings.SNAP_SENDS_EMAIL and not player.email:
        return redirect("account")
    form = EmailForm(player, posted(request), initial={"email": player.email})
    if form.is_valid():
        limits.spend("account_change", str(player.pk))
        Player.objects.filter(pk=player.pk).update(email=form.cleaned_data["email"])
        messages.success(request, _("Saved!"))
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@player_page
def download(request: HttpRequest, player: Player) -> HttpResponse:
    site.require_may_enter(player)
    limits.spend("download", str(player.pk))
    origin = links.shareable(request, "")
    return HttpResponse(
        msgspec.json.format(msgspec.json.encode(personal_data.collect(player, lambda path: origin + path))),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="my-snap-data.json"'},
    )


@form_page
def delete(request: HttpRequest) -> HttpResponse:
    return _deleted(request) if request.method == "POST" and identity.has_just_deleted(request) else _delete(request)


@player_page
def _delete(request: HttpRequest, player: Player) -> HttpResponse:
    site.require_may_enter(player)
    leaders.require_successors(player)
    form = ConfirmForm(player, posted(request))
    if form.is_valid():
        identity.delete_own(request, player)
        return _deleted(request)
    return render(request, "accounts/delete.html", {"form": form, "losses": lots.counted(erasing.with_player(player))})


def _deleted(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("It is all deleted. Thank you for playing!"))
    return redirect("home")


@player_page
def move(request: HttpRequest, player: Player) -> HttpResponse:
    if not player.is_guest:
        messages.info(request, _("You have an account, so just sign in on the other device."))
        return redirect("account")
    access.require_not_banned(player)
    link = links.shareable(request, reverse("move_here", args=[credentials.move_token(player)]))
    context = {
        "link": link,
        "qr": segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True),
        "minutes": credentials.MOVE_LINK_LASTS // timedelta(minutes=1),
    }
    return render(request, "accounts/move.html", context)


@form_page
def move_here(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST moves anyone: a chat app fetches every link that it is given."""
    try:
        guest = credentials.guest_to_move(token, browsers.key_of(request))
        if request.method != "POST" or request.user == guest:
            return render(request, "accounts/move_here.html", {"guest": guest})
        identity.move_here(request, guest)
    except Refused:
        if not identity.has_moved_here(request, credentials.id_in_move_link(token)):
            raise
    messages.success(request, _("Your matches are here now."))
    return redirect("me")
