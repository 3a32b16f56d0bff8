"""What is known of the device, for templates."""

from django import template
from django.http import HttpRequest

from games.models import Member, Player, Seat
from games.web.common import identity

register = template.Library()


@register.filter
def may_be_handed_on(request: HttpRequest) -> bool:
    """Whether a guest's device has had another player, been shared at a table, or been in a class."""
    guest = request.user
    if not isinstance(guest, Player) or not guest.is_guest:
        return False
    return (
        bool(identity.known_as(request))
        or Member.objects.filter(player=guest).exists()
        or Seat.objects.filter(player=guest, shared=True).exists()
    )
