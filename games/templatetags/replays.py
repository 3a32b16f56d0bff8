"""Replays, for templates."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.models import Player
from games.services.people import closest_race
from games.web.matches.finish import Finish

register = template.Library()


@register.simple_tag
def my_closest_race(request: HttpRequest) -> dict[str, Any] | None:
    found = closest_race.of(request.user) if isinstance(request.user, Player) else None
    return found._asdict() | {"finish": Finish(request, found.match, found.photo)} if found else None


@register.filter
def clock(duration_ms: int) -> str:
    minutes, seconds = divmod(duration_ms // 1000, 60)
    return f"{minutes}:{seconds:02}"
