"""Who is behind the name at a seat."""

from games.engine.simulation import BOT_NAMES
from games.models import Seat


def is_person(seat: Seat) -> bool:
    """Or a person's ghost. One that was copied from an imported log has a typed name, and no player."""
    return not seat.is_bot or (seat.is_ghost and (seat.ghost_of_id is not None or seat.name not in BOT_NAMES))


def is_second_player(seat: Seat) -> bool:
    """Somebody else on a player's device. Where an old match marks no seat, it is any but the player's first."""
    if seat.shared or not (seat.pk and seat.player_id):
        return seat.shared
    return Seat.objects.filter(match=seat.match_id, player=seat.player_id, shared=False, pk__lt=seat.pk).exists()
