"""Which animal a new seat gets."""

from games.models import Match, Player
from games.models.animals import Animal, nth_animal


def for_new_seat(match: Match, player: Player, *, own: bool = True) -> str:
    """A chosen animal is kept, whoever else has it. Anybody else gets one that is free, their usual one if it is."""
    if own and player.animal:
        return player.animal
    taken = {seat.face for seat in match.seats.all()}
    usual_first = (nth_animal(player.pk + step) for step in range(len(Animal)))
    return next((animal for animal in usual_first if animal not in taken), player.face)
