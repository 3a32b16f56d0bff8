"""The one list of games. The first is what a form, a row or a log means if it names none."""

from games.variants import grab, one_pile, piles

GAMES = {game.name: game for game in (piles.GAME, one_pile.GAME, grab.GAME)}

PRESETS = {name: options for game in GAMES.values() for name, options in game.presets.items()}
CHOICES = {choice.name: choice for game in GAMES.values() for choice in game.choices}
