from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from games.models import Player
from games.services.people import rivals

register = template.Library()

ON_THE_HOME_PAGE = 3


@register.simple_tag
def my_people(person: Player | AnonymousUser) -> dict[str, Any]:
    if not isinstance(person, Player):
        return {}
    return {"kept": rivals.kept_seat(person), "rivals": rivals.latest(person, ON_THE_HOME_PAGE)}
