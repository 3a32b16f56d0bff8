"""Choosing an animal. Like a name, it changes in all of a player's matches, those under way too."""

from django.db import transaction
from django.http import HttpRequest

from games.models import Match, Player
from games.models.animals import Animal
from games.services import locks, notify
from games.services.matches import access
from games.services.people import history

# A visitor's choice, until they have a row to keep it in. In `request.META`, it is what to put in that cookie.
ANIMAL_COOKIE = "animal"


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
    player.memberships.filter(shared=False).update(animal=animal)


def chosen_by_visitor(request: HttpRequest) -> str:
    animal = request.COOKIES.get(ANIMAL_COOKIE, "")
    return animal if animal in Animal.values else ""


def take_over_choice(request: HttpRequest, player: Player) -> None:
    """The visitor is now this player. The cookie goes, so that the next person at the device chooses afresh."""
    if animal := chosen_by_visitor(request):
        request.META[ANIMAL_COOKIE] = ""
        if not player.animal and not player.is_banned:
            choose(player, animal)
