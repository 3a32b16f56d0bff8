"""The presets and the decks, for templates."""

from html import unescape
from itertools import product

from django import template
from django.utils.html import escape, format_html, json_script
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.deck import Deck, Face
from games.engine.options import BaseOptions, Choice
from games.services.classes import overview
from games.services.common import locales
from games.services.decks import built_in
from games.variants import CHOICES, GAMES, PRESETS
from games.web.matches.options_form import presets_with

register = template.Library()
register.filter("deck_name", built_in.title_of)
register.filter("class_title", overview.title_of)
register.filter("example_pair", built_in.sample_of)


@register.filter
def deck_heading(deck: Deck) -> str:
    """A browser may translate the title of a built-in deck, but not one that somebody has typed."""
    is_ours = deck.key.partition("-")[0] in built_in.CATALOGUE
    return format_html('<bdi translate="yes">{}</bdi>' if is_ours else "<bdi>{}</bdi>", built_in.title_of(deck))


@register.filter
def folded(decks: list[Deck], chosen: str | None) -> list[tuple[bool, list[Deck]]]:
    """Those to show, and then those to fold away."""
    away = [deck for deck in decks if built_in.is_foreign(deck) and deck.key != chosen]
    return [(False, [deck for deck in decks if deck not in away]), (True, away)]


@register.filter
def faces_by_group(deck: Deck) -> list[list[Face]]:
    return [[deck.cards[card] for card in cards] for cards in deck.groups.values()]


@register.filter
def usual_preset(deck: Deck) -> str:
    presets = presets_with(deck)
    return next((name for name, options in presets.items() if options.junior), next(iter(presets)))


@register.simple_tag
def starts_as_json(element_id: str) -> str:
    """What each game is, with each setting of the two switches."""
    starts = []
    for game, junior in product(GAMES.values(), (False, True)):
        name = game.preset_for(junior=junior)
        full, short = game.presets[name], game.short[name]
        shortened = next(sentence for icon, sentence in rules(short) if (icon, sentence) not in rules(full))
        alike = {"game": game.name, "junior": junior, "paces_ms": game.paces_ms, "shortened": unescape(shortened)}
        for options in full, short:
            preset = options.preset if options.preset in PRESETS else name
            starts.append({**alike, "short": options is short, "fields": {"preset": preset, **options.settings}})
    return json_script(starts, element_id)


@register.simple_tag
def pictured_choices() -> list[Choice]:
    """Those of every game, since a waiting room can change its game."""
    return [choice for choice in CHOICES.values() if choice.picture]


@register.filter
def preset_name(options: BaseOptions) -> str:
    return _(options.title)


@register.filter
def played_with(options: BaseOptions) -> str:
    """Its deck or its mode, for a list."""
    if options.deck:
        return deck_heading(options.deck)
    return _(CHOICES["mode"].labels[mode]) if (mode := options.settings.get("mode")) else ""


@register.filter
def pace_and_length(options: BaseOptions) -> str:
    """What a Snap time is for."""
    pairs = options.settings["pairs"]
    sentence = ngettext("%(pairs)s pair, %(pace)s s a card", "%(pairs)s pairs, %(pace)s s a card", pairs)
    return sentence % {"pairs": pairs, "pace": locales.decimal(options.pace_ms / 1000, "0.###")}


@register.filter
def rules(options: BaseOptions) -> list[tuple[str, str]]:
    """Each with its icon."""
    values: dict[str, str] = {name: escape(value) for name, value in options.settings.items()}
    values["time_limit"] = escape(_duration(options.settings.get("time_limit_s", 0)))
    if options.deck:
        values["deck"] = deck_heading(options.deck)
    return [(icon, mark_safe(escape(_(sentence)) % values)) for icon, sentence in options.summary]


def _duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}
