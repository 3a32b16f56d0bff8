from typing import Any

from django import template
from django.templatetags.static import static

from games.web.common import links

register = template.Library()


@register.simple_tag(takes_context=True)
def shareable_static(context: Any, name: str) -> str:
    return links.shareable(context["request"], static(name))
