"""What people do with their own account, or with the guest that they are."""

from datetime import timedelta

import msgspec
import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from games.forms.accounts import ChangePasswordForm, ConfirmForm, EmailForm, ProfileForm
from games.models import Player
from games.services import limits, links
from games.services.matches import access
from games.services.people import accounts, credentials, personal_data, players
from games.views.own_pages import account_page, form_page, player_page, posted


@player_page
def account(request: HttpRequest, player: Player) -> HttpResponse:
    form = ProfileForm(player, posted(request))
    if form.is_valid():
        limits.spend("account_change", str(player.pk))
        if form.cleaned_data["name"] != player.name:
            access.require_not_banned(player)
            players.rename(player, form.cleaned_data["name"], every_seat=False)
        player.on_leaderboard = not form.cleaned_data.get("stay_off")
        player.save(update_fields=["on_leaderboard"])
        messages.success(request, _("Saved!"))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "sends_email": settings.SNAP_SENDS_EMAIL})


@account_page
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = ChangePasswordForm(player, posted(request))
    if form.is_valid():
        limits.spend("account_change", str(player.pk))
        accounts.stay_signed_in(request, form.save())
        messages.success(request, _("Your password is changed. Your other devices are signed out."))
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


@account_page
def change_email(request: HttpRequest, player: Player) -> HttpResponse:
    # An address that was given while the site sent email can still be taken away.
    if not settings.SNAP_SENDS_EMAIL and not player.email:
        return redirect("account")
    form = EmailForm(player, posted(request), initial={"email": player.email})
    if form.is_valid():
        limits.spend("account_change", str(player.pk))
        player.email = form.cleaned_data["email"]
        player.save(update_fields=["email"])
        messages.success(request, _("Saved!"))
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@player_page
def download(request: HttpRequest, player: Player) -> HttpResponse:
    limits.spend("download", str(player.pk))
    site = links.shareable(request, "")
    return HttpResponse(
        msgspec.json.format(msgspec.json.encode(personal_data.collect(player, lambda path: site + path))),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="my-snap-data.json"'},
    )


@player_page
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmForm(player, posted(request))
    if form.is_valid():
        accounts.delete_own(request, player)
        messages.success(request, _("It is all deleted. Thank you for playing!"))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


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
    guest = credentials.guest_to_move(token)
    if request.method != "POST" or request.user == guest:
        return render(request, "accounts/move_here.html", {"guest": guest})
    accounts.move_here(request, guest)
    messages.success(request, _("Your matches are here now."))
    return redirect("me")


urlpatterns = [
    path("accounts/", account, name="account"),
    path("accounts/password_change/", change_password, name="password_change"),
    path("accounts/email/", change_email, name="change_email"),
    path("accounts/data.json", download, name="download_data"),
    path("accounts/delete/", delete, name="delete_account"),
    path("accounts/move/", move, name="move"),
    path("accounts/move/<token>/", move_here, name="move_here"),
]
