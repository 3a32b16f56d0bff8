from django import template
from django.forms import Form
from django.http import HttpRequest

from games.services.storage import ratings
from games.web.matches import rated

register = template.Library()
register.filter("why_unrated", ratings.why_unrated)


@register.simple_tag
def why_form_unrated(request: HttpRequest, form: Form) -> str | None:
    return rated.why_unrated(request, form.data if form.is_bound else form.initial)
