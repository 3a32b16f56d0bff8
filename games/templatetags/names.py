import re

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe

register = template.Library()


@register.filter
def isolated(name: str) -> str:
    """For a name inside a sentence, whose direction must leave the words round it alone."""
    return format_html("<bdi>{}</bdi>", name)


@register.filter
def quotes_isolated(message: str) -> str:
    """For a message that quotes what somebody typed."""
    return mark_safe(re.sub("“[^“”]*”", r"<bdi>\g<0></bdi>", conditional_escape(message)))
