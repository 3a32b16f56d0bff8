"""The links by which somebody joins a club, comes to lead it, or takes over a child's history."""

from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Club, ClubMember, Invitation, Player, Role
from games.services.clubs import access, children, founding
from games.services.common import locks, site
from games.services.common.refusals import Refused
from games.services.matches.access import require_not_banned
from games.services.people import players
from games.services.storage import progress

MAX_OPEN = 30


def invite(leader: ClubMember, role: str, child: int | None = None) -> Invitation:
    with access.changing(leader, is_news=False) as club:
        if open_ones(club).count() >= MAX_OPEN:
            message = _("This club has %(number)s invitations open. Withdraw them first.") % {"number": MAX_OPEN}
            raise Refused("too_many_invitations", message)
        return club.invitations.create(role=role, child=children.child_of(club, child) if child else None)


def open_ones(club: Club) -> QuerySet[Invitation]:
    return club.invitations.filter(expires_at__gt=timezone.now(), used_by=None).order_by("pk")


def withdraw(leader: ClubMember, invitation: int | None = None) -> None:
    """One, or all."""
    with access.changing(leader, is_news=False) as club:
        (club.invitations.filter(pk=invitation) if invitation else club.invitations.all()).delete()


def with_secret(secret: str, person: Player | AnonymousUser, address: str) -> Invitation:
    """One that has been used still opens for whoever used it, who may not have had their answer."""
    require_not_banned(person)
    site.require_may_enter(person)
    rows = Invitation.objects.select_related("club", "child__player")
    return _usable(access.row_with_secret(rows, "secret", secret, address), person)


def accept(invitation: Invitation, player: Player, known_as: list[int]) -> None:
    """A repeat does nothing. `known_as` are the other players that this browser has been, whose removals count too."""
    with access.locked(invitation.club_id) as club:
        invitation = _usable(club.invitations.filter(pk=invitation.pk).first(), player)
        both = [player, *([invitation.child.player] if invitation.child else [])]
        if (fresh := locks.players_with_all_theirs(*both).get(player.pk)) is None:
            raise locks.signed_out()
        site.require_may_enter(fresh)
        place = club.people.filter(player=fresh).first()
        if invitation.used_by_id or (place and not invitation.child and invitation.role in (place.role, Role.MEMBER)):
            return
        if not place and invitation.barred.filter(pk__in=[fresh.pk, *known_as]).exists():
            raise _spent()
        if invitation.child:
            _give_history(invitation, fresh, place)
        elif invitation.role == Role.LEADER:
            make_leader(club, fresh)
        else:
            founding.require_room(club)
            club.people.create(player=fresh, role=Role.MEMBER)
        if invitation.has_one_use:
            club.invitations.filter(pk=invitation.pk).update(used_by=fresh)


def make_leader(club: Club, player: Player) -> None:
    """For a caller who has locked both."""
    place = club.people.filter(player=player).first()
    if place and place.is_leader:
        return
    founding.require_may_lead(player)
    if club.people.filter(role=Role.LEADER).count() >= founding.MAX_LEADERS:
        message = _("A club can have %(number)s leaders at most.") % {"number": founding.MAX_LEADERS}
        raise Refused("too_many_leaders", message)
    founding.require_room(club, 0 if place else 1)
    club.people.update_or_create(player=player, defaults={"role": Role.LEADER})


def _give_history(invitation: Invitation, account: Player, place: ClubMember | None) -> None:
    """The child's place in the club becomes the account's, so that all which hangs on it stays."""
    if account.is_guest:
        raise founding.needs_account()
    assert invitation.child
    child = invitation.child.player
    if child.is_banned:
        raise Refused("forbidden", _("This child is banned for now. Try again afterwards."), HTTPStatus.FORBIDDEN)
    others = Invitation.objects.filter(child=invitation.child)
    others.exclude(pk=invitation.pk).delete()
    others.update(child=None)
    if place:
        progress.hand_over(place, invitation.child)
        place.delete()
    ClubMember.objects.filter(pk=invitation.child.pk).update(role=place.role if place else Role.MEMBER, card=None)
    Player.objects.filter(pk=child.pk).update(child_of=None)
    players.merge(child, account)


def _usable(invitation: Invitation | None, person: Player | AnonymousUser) -> Invitation:
    if invitation and invitation.expires_at > timezone.now() and invitation.used_by_id in (None, person.pk):
        return invitation
    raise _spent()


def _spent() -> Refused:
    return Refused(
        "spent_link", _("This invitation does not work any more. Please ask for a new one."), HTTPStatus.GONE
    )
