"""Rows for tests that need no server."""

import secrets
from random import Random

from django.db import transaction

from games.engine.bots import LEVELS
from games.engine.simulation import simulate
from games.models import Match, Player
from games.services.matches import lobby
from games.services.storage import store
from games.variants.piles.options import PilesOptions


def guest(name="Ada"):
    return Player.objects.create_user(f"guest-{secrets.token_hex(6)}", name=name, is_guest=True)


def waiting_match(creator, *others, bots=0, options=None, **fields):
    fields.setdefault("size", 1 + len(others) + bots)
    match = lobby.open_room(creator, options or PilesOptions(ranks=6), bots=bots, **fields)
    for player in others:
        lobby.join(match, player)
    return Match.objects.get(pk=match.pk)


# Or a server on the same database would take the match up half-way.
@transaction.atomic
def running_match(creator, *others, events=12, seed=1, levels=("steady",), **fields):
    """A match with its first `events` stored, as a host would; None plays it out. Bots play the people's parts."""
    match = waiting_match(creator, *others, **fields)
    lobby.start(match, creator)
    Match.objects.filter(pk=match.pk).update(host_token="test")
    entrants = [seat.entrant for seat in match.seats.all()]
    played = simulate(match.options, entrants, [LEVELS[level] for level in levels], Random(seed))
    assert store.append_all("test", [store.Append(match.pk, played[:events])]) == [True]
    return Match.objects.get(pk=match.pk)


def ended_match(creator, *others, **fields):
    return running_match(creator, *others, events=None, **fields)
