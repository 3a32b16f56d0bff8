"""A club's children, and the cards that sign them in."""

import secrets
from collections import Counter
from collections.abc import Sequence

from django.contrib.auth.hashers import make_password

from games.models import Club, ClubMember, Player, Role
from games.models.animals import Animal
from games.models.club import new_secret
from games.services.clubs import founding


def make(club: Club, names: Sequence[str]) -> list[ClubMember]:
    """For a caller who is `changing` the club. Each gets the animal that the fewest in it have."""
    founding.require_room(club, len(names))
    taken = Counter(member.player.face for member in club.people.select_related("player"))
    made = []
    for name in names:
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
