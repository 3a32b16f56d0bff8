"""Who is asking, and for which match or deck."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.models import Match, Player
from games.services.common import limits, site
from games.services.decks.shelf import Shelf
from games.services.matches import access
from games.services.people import animals, names, players
from games.web.common import identity


def among_strangers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a route that `strangers=off` closes."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        site.require_strangers(request.user)
        return view(request, **kwargs)

    return checked


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def match_for(request: HttpRequest, code: str, *, with_cards: bool = True) -> Match:
    """The match, with its seats, or a refusal. Every page of a match comes through here."""
    return access.open_match(code, request.user, address_of(request), with_cards=with_cards)


def shelf_of(request: HttpRequest) -> Shelf:
    return Shelf(request.user, address_of(request))


def player_for(request: HttpRequest, name: str = "", animal: str = "", *, in_class: bool = False) -> Player:
    """The person who is about to take a seat. A visitor becomes a guest; someone who is banned is refused."""
    access.require_not_banned(request.user)
    if not isinstance(request.user, Player):
        limits.spend("class_guest" if in_class else "new_guest", address_of(request))
    elif name and name != request.user.name and not names.is_made_up(name):
        # A name for one table would undo a moderator's rename too.
        players.require_free_to_rename(request.user)
    player = identity.player_or_new_guest(request, name, keep_name=not in_class)
    if not names.is_allowed(player.name, for_child=bool(player.child_of_id)):
        # Typed names are replaced a batch at a time, and theirs may not have had its turn.
        players.rename(player, names.made_up_name(), every_seat=False)
    if animal and animal != player.animal:
        limits.spend("animal", str(player.pk))
        animals.choose(player, animal)
    return player
