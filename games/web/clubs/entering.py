"""The ways in: a child's card, and an invitation. Only a POST does anything, since a chat fetches every link."""

from http import HTTPStatus

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.models import Invitation, Player
from games.services.clubs import access, children, founding, invitations
from games.services.common import limits
from games.services.people import players
from games.web.clubs.door import cards_on
from games.web.clubs.forms import MemberForm
from games.web.common import identity, links
from games.web.common.acting import cleaned, go_to
from games.web.common.own_pages import form_page, posted
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of, player_for
from games.web.matches.forms import JoinForm


def qr_of(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)


@form_page
def card(request: HttpRequest, secret: str) -> HttpResponse:
    child = children.with_card(secret, address_of(request))
    if request.method != "POST":
        return render(request, "clubs/card.html", {"child": child})
    limits.spend("action", address_of(request))
    others = [other.card for other in children.with_cards(identity.cards_held(request)) if other != child]
    identity.sign_in_as_child(request, child.player)
    identity.hold_cards(request, list(filter(None, [*others, child.card])))
    return go_to(request, child.club)


@require_POST
def switch(request: HttpRequest, key: str) -> HttpResponse:
    """To another child whose card the device holds."""
    limits.spend("action", address_of(request))
    if not (held := {child.pk: child for child in cards_on(request, key)}):
        raise access.not_yours()
    if (child := held.get(cleaned(MemberForm(request.POST))["member"])) is None:
        raise access.not_yours()
    identity.sign_in_as_child(request, child.player)
    return go_to(request, child.club)


@form_page
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    invited = invitations.with_secret(secret, request.user, address_of(request))
    form = JoinForm(posted(request), initial={"name": getattr(request.user, "name", "")})
    if not form.is_bound or not (form.is_valid() or wants_json(request)):
        return _invitation_page(request, invited, form)
    data = cleaned(form)
    limits.spend("action", address_of(request))
    if _lacks_account(request, invited):
        raise founding.needs_account()
    if not isinstance(request.user, Player):
        # Before a guest is made for nothing.
        founding.require_room(invited.club)
    player = player_for(request, data["name"], data["animal"])
    if data["name"] and player.is_guest:
        players.choose_name(player, data["name"])
    invitations.accept(invited, player, identity.known_as(request))
    return go_to(request, invited.club)


def _invitation_page(request: HttpRequest, invited: Invitation, form: JoinForm) -> HttpResponse:
    """A leader is shown it as something to send."""
    me = invited.club.people.filter(player=request.user.pk or 0).first()
    context: dict[str, object] = {"invitation": invited, "club": invited.club, "form": form}
    if me and me.is_leader and not invited.used_by_id:
        link = links.shareable(request, invited.get_absolute_url())
        return render(request, "clubs/send.html", context | {"link": link, "qr": qr_of(link)})
    if me and (invited.used_by_id or not invited.has_one_use):
        return go_to(request, invited.club)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    context["lacks_account"] = _lacks_account(request, invited)
    return render(request, "clubs/invitation.html", context, status=status)


def _lacks_account(request: HttpRequest, invited: Invitation) -> bool:
    return invited.has_one_use and (not isinstance(request.user, Player) or request.user.is_guest)
