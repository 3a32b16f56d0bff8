"""The decks that every site has."""

from games.rules.one_pile.deck import PICTURES, PLAYING_CARDS

DECKS = {deck.key: deck for deck in (PLAYING_CARDS, PICTURES)}
