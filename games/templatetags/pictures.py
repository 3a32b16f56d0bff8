"""Puts uploaded pictures inside a page. So whoever may open the page has them, before it runs, and nobody else."""

import json

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from games.engine.deck import Deck
from games.models.stored_options import WithOptions
from games.services.decks import built_in, pictures

register = template.Library()


@register.simple_tag
def deck_pictures(deck: Deck) -> str:
    return _script(pictures.of_deck(deck.key, deck.pictures))


@register.simple_tag
def sample_pictures(deck: Deck) -> str:
    return _script(pictures.of_deck(deck.key, {face.picture for face in built_in.sample_of(deck) if face.picture}))


@register.simple_tag
def played_pictures(match_or_class: WithOptions | None) -> str:
    return _script(pictures.of_copy(match_or_class) if match_or_class else {})


def _script(sources: dict[str, str]) -> str:
    """Keys and base64 have nothing to escape."""
    tag = '<script type="application/json" data-pictures>{}</script>'
    return format_html(tag, mark_safe(json.dumps(sources))) if sources else ""
