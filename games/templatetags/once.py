"""The field by which the server tells a second tap from a second wish."""

import secrets

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def once_field() -> str:
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_hex(8))
