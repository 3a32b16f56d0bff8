"""The presets and the decks, for templates."""

from django import template
from django.utils.html import format_html, json_script
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.models import Classroom
from games.play.game import ALL_PRESETS
from games.play.options import JUNIOR_DECKS, PRESETS, AnyOptions, Options
from games.rules.one_pile.deck import Deck, Face
from games.services.decks import built_in
from games.web.matches.forms import PRESET_NAMES

register = template.Library()
register.filter("deck_name", built_in.title_of)
register.filter("example_pair", built_in.sample_of)


@register.filter
def deck_heading(deck: Deck) -> str:
    """A browser may translate the title of a built-in deck, but not one that somebody has typed."""
    is_ours = deck.key.partition("-")[0] in built_in.CATALOGUE
    return format_html('<bdi translate="yes">{}</bdi>' if is_ours else "<bdi>{}</bdi>", built_in.title_of(deck))


@register.filter
def faces_by_group(deck: Deck) -> list[list[Face]]:
    return [[deck.cards[card] for card in cards] for cards in deck.groups.values()]


@register.filter
def usual_preset(deck: Deck) -> str:
    return "junior_pile" if deck.key in JUNIOR_DECKS else "one_pile"


@register.filter
def class_title(classroom: Classroom) -> str:
    return built_in.title_of(classroom.deck) if classroom.deck else str(PRESET_NAMES[classroom.preset])


@register.simple_tag
def presets_as_json(element_id: str) -> str:
    presets = {name: {"game": options.game, **options.settings} for name, options in ALL_PRESETS.items()}
    return json_script(presets, element_id)


@register.filter
def preset_name(options: AnyOptions) -> str:
    """By the kind of match: a shorter one is still Quick, and One pile is that with any deck."""
    if not isinstance(options, Options):
        return str(PRESET_NAMES["junior_pile" if options.junior else "one_pile"])
    usual = replace(options, time_limit_s=options.time_limit_s and PRESETS["quick"].time_limit_s)
    return str(PRESET_NAMES.get(usual.preset) or _("House rules"))
