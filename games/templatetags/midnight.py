from datetime import date, datetime, time, timedelta

from django import template
from django.utils import timezone

register = template.Library()


@register.filter
def end_of_day(day: date) -> datetime:
    """In the site's time zone."""
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time.min))
