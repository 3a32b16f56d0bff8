"""Replays, for templates."""

from django import template

register = template.Library()


@register.filter
def clock(duration_ms: int) -> str:
    minutes, seconds = divmod(duration_ms // 1000, 60)
    return f"{minutes}:{seconds:02}"
