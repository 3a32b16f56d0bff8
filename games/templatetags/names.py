from django import template
from django.utils.html import format_html

register = template.Library()


@register.filter
def isolated(name: str) -> str:
    """For a name inside a sentence, whose direction must leave the words round it alone."""
    return format_html("<bdi>{}</bdi>", name)
