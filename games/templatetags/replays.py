"""Replays, for templates."""

from django import template
from django.contrib.auth.models import AnonymousUser

from games.models import Match, Player
from games.services.matches import archive

register = template.Library()

RECENT = 3


@register.simple_tag
def recent_replays(viewer: Player | AnonymousUser) -> list[Match]:
    return list(archive.public_replays(viewer)[:RECENT])


@register.filter
def clock(duration_ms: int) -> str:
    minutes, seconds = divmod(duration_ms // 1000, 60)
    return f"{minutes}:{seconds:02}"
