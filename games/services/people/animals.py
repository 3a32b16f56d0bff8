"""Choosing an animal. Like a name, it changes in all of a player's matches, those under way too."""

from django.db import transaction

from games.models import Match, Player
from games.services.common import locks, notify
from games.services.matches import access
from games.services.people import history


@transaction.atomic
def choose(player: Player, animal: str, occupant: int | None = None) -> None:
    """`occupant` is one of the device's seats. If somebody else sits there, the animal is only theirs."""
    access.require_not_banned(locks.player_with_all_theirs(player))
    if occupant is None or history.own_seats(player).filter(pk=occupant).exists():
        give(player, animal)
    else:
        player.seats.filter(pk=occupant).update(animal=animal)
    for match in Match.objects.naming(player).unfinished():
        notify.match_changed(match)


def give(player: Player, animal: str) -> None:
    """For a caller who has locked the player, and tells their matches."""
    player.animal = animal
    player.save(update_fields=["animal"])
    history.own_seats(player).exclude(animal=animal).update(animal=animal)
    player.shared_seats.update(animal=animal)
    player.memberships.filter(shared=False).update(animal=animal)
