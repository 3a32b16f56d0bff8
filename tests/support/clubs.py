"""A club with its people. Each builder returns somebody's place in it: a `ClubMember`."""

from random import Random

from games.engine.bots import LEVELS
from games.engine.simulation import simulate
from games.models import Match, Role
from games.services.clubs import access, children, founding, tables
from games.services.matches import lobby
from games.services.storage import store
from games.variants.piles.options import PilesOptions
from tests.support.matches import guest
from tests.support.people import account, browser

SHORT = tables.Wishes(PilesOptions(ranks=6))


def club_led_by(name="Ada", title="Sunday Snap", **choices):
    return founding.found(account(name), title, **choices)


def children_of(leader, *names):
    with access.changing(leader) as club:
        return children.make(club, names)


def member_of(leader, name="Gran"):
    return leader.club.people.create(player=guest(name), role=Role.MEMBER)


def colleague_of(leader, name="Bea"):
    return leader.club.people.create(player=account(name), role=Role.LEADER)


def device_with(*cards):
    """A browser that has been shown these children's cards, and is the last of them."""
    client = browser()
    for child in cards:
        assert client.post(child.card_path).status_code == 302
    return client


def played_out(match, seed=1):
    """Bots play the people's parts."""
    match = Match.objects.get(pk=match.pk)
    lobby.start(match, match.creator)
    Match.objects.filter(pk=match.pk).update(host_token="test")
    entrants = [seat.entrant for seat in match.seats.all()]
    events = simulate(match.options, entrants, [LEVELS["steady"]], Random(seed))
    assert store.append_all("test", [store.Append(match.pk, events)]) == [True]
    return Match.objects.get(pk=match.pk)


def match_between(*people, seed=1, wishes=SHORT):
    return played_out([tables.play(each, wishes) for each in people][-1], seed)
