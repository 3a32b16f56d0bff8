"""A club's children, and the cards that sign them in."""

import secrets
from collections import Counter
from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.models import Club, ClubMember, Player, Role
from games.models.animals import Animal
from games.models.club import new_secret
from games.services.clubs import access, founding
from games.services.common import locks, site
from games.services.common.refusals import Refused
from games.services.people import credentials, names, players


class Added(NamedTuple):
    new: list[ClubMember]
    # The names that were in the club already.
    known: list[str]


def add(leader: ClubMember, listed: Sequence[str]) -> Added:
    """A repeat adds nobody twice. Where nobody types names, each line of the list gets a made-up one."""
    with access.changing(leader) as club:
        taken = names_in(club)
        if site.current().names_children:
            folded = {name.casefold() for name in taken}
            known = [name for name in listed if name.casefold() in folded]
            return Added(make(club, [name for name in listed if name not in known]), known)
        mark = salted_hmac("games.children", repr((club.key, list(listed))), algorithm="sha256").hexdigest()[:32]
        if mark == club.last_list:
            return Added([], [])
        club.last_list = mark
        founding.require_room(club, len(listed))
        made_up: list[str] = []
        for _name in listed:
            made_up.append(names.made_up_name([*taken, *made_up]))
        return Added(make(club, made_up), [])


def names_in(club: Club) -> list[str]:
    return list(club.children.values_list("name", flat=True))


def rename(leader: ClubMember, member: int, name: str) -> None:
    """Without a name, or on a site that takes none, they get a made-up one."""
    with access.changing(leader) as club:
        child = locks.player_with_all_theirs(child_of(club, member).player)
        if child.has_fixed_name:
            raise Refused(
                "name_fixed", _("A moderator chose this name. It cannot be changed yet."), HTTPStatus.FORBIDDEN
            )
        taken = set(names_in(club)) - {child.name}
        is_given = name and names.is_allowed(name, for_child=True)
        players.rename(child, names.unlike(name, taken) if is_given else names.made_up_name(taken))


def replace_card(leader: ClubMember, member: int, card: str = "") -> None:
    """Every device that the old one signed in is signed out. With `card`, only if it is still that one."""
    with access.changing(leader) as club:
        child = child_of(club, member)
        if card in ("", child.card):
            child.card = new_secret()
            child.save(update_fields=["card"])
            credentials.store_password(child.player, make_password(None))


def with_card(card: str, address: str) -> ClubMember:
    found = access.row_with_secret(ClubMember.objects.select_related("club", "player"), "card", card, address)
    if found is None:
        raise Refused("no_card", _("This card does not work any more. Please ask for a new one."), HTTPStatus.NOT_FOUND)
    return found


def with_cards(cards: Sequence[str]) -> list[ClubMember]:
    """Those that still work, of the cards that a device holds."""
    return list(ClubMember.objects.filter(card__in=cards).select_related("club", "player"))


def child_of(club: Club, member: int) -> ClubMember:
    if not (found := access.member_of(club, member)).is_child:
        raise Refused("not_a_child", _("That is only for the club’s children."))
    return found


def make(club: Club, listed: Sequence[str]) -> list[ClubMember]:
    """For a caller who is `changing` the club. Each gets the animal that the fewest in it have."""
    founding.require_room(club, len(listed))
    taken = Counter(member.player.face for member in club.people.select_related("player"))
    made = []
    for name in listed:
        taken[animal := min(Animal.values, key=taken.__getitem__)] += 1
        username = f"child-{secrets.token_hex(12)}"
        made.append(
            Player(
                username=username, password=make_password(None), name=name, animal=animal, is_guest=True, child_of=club
            )
        )
    return ClubMember.objects.bulk_create(
        ClubMember(club=club, player=child, role=Role.CHILD, card=new_secret())
        for child in Player.objects.bulk_create(made)
    )
