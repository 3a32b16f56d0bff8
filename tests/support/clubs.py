"""A club with its people. Each builder returns somebody's place in it: a `ClubMember`."""

from games.models import Role
from games.services.clubs import access, children, founding
from tests.support.matches import guest
from tests.support.people import account


def club_led_by(name="Ada", title="Sunday Snap", **choices):
    return founding.found(account(name), title, **choices)


def children_of(leader, *names):
    with access.changing(leader) as club:
        return children.make(club, names)


def member_of(leader, name="Gran"):
    return leader.club.people.create(player=guest(name), role=Role.MEMBER)


def colleague_of(leader, name="Bea"):
    return leader.club.people.create(player=account(name), role=Role.LEADER)
