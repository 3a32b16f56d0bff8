"""Replays, for templates."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from games.models import Match, Player
from games.services.matches import archive
from games.services.people import closest_race
from games.web.matches.finish import Finish

register = template.Library()

RECENT = 3


@register.simple_tag
def recent_replays(viewer: Player | AnonymousUser) -> list[Match]:
    return list(archive.public_replays(viewer)[:RECENT])


@register.simple_tag
def my_closest_race(request: HttpRequest) -> dict[str, Any] | None:
    found = closest_race.of(request.user) if isinstance(request.user, Player) else None
    return found._asdict() | {"finish": Finish(request, found.match, found.photo)} if found else None


@register.filter
def clock(duration_ms: int) -> str:
    minutes, seconds = divmod(duration_ms // 1000, 60)
    return f"{minutes}:{seconds:02}"
