from django import template
from django.http import HttpRequest
from django.utils.html import format_html

from games.models import Player, Seat
from games.models.animals import Animal
from games.web.common import identity

register = template.Library()


@register.filter
def portrait(who: Player | Seat) -> str:
    """A holder that js/lib/animals.js draws in. Screen readers skip it."""
    if isinstance(who, Player):
        return format_html('<span class="animal" data-animal="{}"></span>', who.face)
    bot = " data-bot" * (who.is_bot or who.left) + " data-ghost" * who.is_ghost
    return format_html('<span class="animal" data-animal="{}" data-colour="{}"{}></span>', who.face, who.number, bot)


@register.simple_tag
def my_animal(request: HttpRequest) -> Animal | None:
    animal = request.user.face if isinstance(request.user, Player) else identity.animal_of_visitor(request)
    return Animal(animal) if animal else None


@register.simple_tag
def all_animals() -> list[Animal]:
    return list(Animal)
