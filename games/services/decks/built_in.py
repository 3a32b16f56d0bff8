"""The decks that every site has."""

from django.utils.translation import gettext, gettext_noop

from games.rules.one_pile.deck import PICTURES, PLAYING_CARDS, Deck

DECKS = {deck.key: deck for deck in (PLAYING_CARDS, PICTURES)}
# Their titles, marked for translation; the core cannot import Django to do it.
TRANSLATED_TITLES = (gettext_noop("Playing cards"), gettext_noop("Pictures"))


def shown_title(deck: Deck) -> str:
    return gettext(deck.title) if deck.title in TRANSLATED_TITLES else deck.title
