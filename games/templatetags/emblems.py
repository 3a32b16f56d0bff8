from django import template

from games.models import Player
from games.rules.cards import RANKS

register = template.Library()


@register.filter
def emblem(player: Player) -> str:
    """The picture card that stands for a player. It tells two Adas apart, and nobody has to upload a photo."""
    return f"{RANKS[player.pk % len(RANKS)]}H"
