"""Built in, so no template has to load them."""

from django import template

from games.services.common import locales

register = template.Library()
register.filter("day", locales.day)
register.filter("decimal", locales.decimal)
