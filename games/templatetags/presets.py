"""The presets, for templates."""

from django import template
from django.utils.html import json_script
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from games.play.options import PRESETS, Options

register = template.Library()


@register.simple_tag
def presets_as_json(element_id: str) -> str:
    return json_script({name: asdict(options) for name, options in PRESETS.items()}, element_id)


@register.filter
def preset_name(options: Options) -> str:
    return {"classic": _("Classic"), "quick": _("Quick"), "junior": _("Junior")}.get(options.preset, _("House rules"))
