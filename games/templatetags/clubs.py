"""My clubs, for the home page."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.models import Player
from games.services.clubs import children
from games.web.common import identity

register = template.Library()


@register.simple_tag
def my_clubs(request: HttpRequest) -> dict[str, Any]:
    """The club that played last comes first. `cards` are the other children whose cards the device holds."""
    user = request.user
    places = user.in_clubs.select_related("club").order_by("-club__played_at") if isinstance(user, Player) else []
    cards = children.with_cards(identity.cards_held(request))
    return {"places": places, "cards": [child for child in cards if child.player_id != user.pk]}
