"""As clashes.py, for a club. Afterwards it has at most one open table, a leader, and no outsider in a seat."""

from itertools import combinations_with_replacement
from types import SimpleNamespace

from games.models import Club, Match, Seat
from games.services.clubs import founding, parting, tables
from games.services.people import players
from tests.support.clashes import clash
from tests.support.clubs import children_of, match_between, member_of
from tests.support.matches import guest

ACTIONS = {
    "child plays": lambda scene: lambda: tables.play(scene.child),
    "member plays": lambda scene: lambda: tables.play(scene.member),
    "remove the member": lambda scene: lambda: parting.remove(scene.leader, scene.member.pk),
    "leader leaves": lambda scene: lambda: parting.leave(scene.leader),
    "colleague is deleted": lambda scene: lambda: players.delete(scene.colleague.player),
    "delete the club": lambda scene: lambda: parting.delete(scene.leader),
}


def signed_up(name):
    player = guest(name)
    player.is_guest = False
    player.save()
    return player


def set_the_scene():
    leader = founding.found(signed_up("Ada"), "Sundays")
    colleague = leader.club.people.create(player=signed_up("Bea"), role="leader")
    [child], member = children_of(leader, "Sam"), member_of(leader)
    match_between(child, member, colleague)
    return SimpleNamespace(leader=leader, colleague=colleague, child=child, member=member)


def is_sound(scene):
    if (club := Club.objects.filter(pk=scene.leader.club_id).first()) is None:
        return True
    open_tables = Match.objects.tables_of(club).unfinished()
    outsiders = Seat.objects.filter(match__in=open_tables).exclude(player__in=club.people.values("player"))
    return len(open_tables) <= 1 and club.people.filter(role="leader").exists() and not outsiders


def main():
    clash(ACTIONS, list(combinations_with_replacement(ACTIONS, 2)), set_the_scene, is_sound)
