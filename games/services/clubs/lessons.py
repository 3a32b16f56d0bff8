"""A lesson is a class on a club's roll. A club has one open at a time."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.options import BaseOptions
from games.models import Classroom, Club, ClubMember, Match, Member, Player, Role
from games.services.classes import access as class_access
from games.services.classes import roll, rounds
from games.services.clubs import access, children, founding
from games.services.common import locks
from games.services.common.refusals import Refused
from games.services.matches.changing import locked_player
from games.services.storage import progress, store


def open_now(club: Club) -> Classroom | None:
    return club.lessons.in_use().order_by("-pk").first()


def start(
    leader: ClubMember, preset: str, options: BaseOptions, planned: int, title: str, asked: dict[str, Any]
) -> Classroom:
    """It ends the lesson before, unless that is in a round or is this one over again. `asked` is for next time."""
    with access.changing(leader) as club:
        if (before := open_now(club)) and (
            before.status == Classroom.Status.PLAYING
            or (
                not before.round
                and (before.options, before.rounds, before.title) == (options.for_a_class(), planned, title)
            )
        ):
            return before
        for lesson in club.lessons.exclude(status=Classroom.Status.ENDED).order_by("pk"):
            rounds.end(lesson, leader.player)
        Club.objects.filter(pk=club.pk).update(last_lesson=asked)
        return roll.open_class(leader.player, preset, options, planned, Classroom.Names.MADE_UP, club=club, title=title)


@transaction.atomic
def keep(classroom: Classroom, owner: Player, title: str) -> Club:
    """Make a club of a finished class, which becomes its first lesson. A repeat gets the same club.

    An account becomes a member. Every other player becomes a child who takes over their seats: their guest was a
    tablet, which somebody else will have next week.
    """
    with class_access.changing(classroom, owner) as classroom:
        if classroom.club:
            return classroom.club
        if classroom.status != Classroom.Status.ENDED:
            raise Refused("not_ended", _("End the class first."))
        locks.hold(classroom.matches.all())
        players = locks.players([owner.pk, *classroom.members.values_list("player", flat=True)])
        founding.require_may_lead(locked_player(owner))
        asked = _choices_of(classroom)
        club = classroom.club = Club.objects.create(title=title, standings=False, last_lesson=asked)
        club.people.create(player=owner, role=Role.LEADER)
        members = classroom.members.filter(removed=False, player__isnull=False).exclude(player=owner)
        _enrol(club, [member for member in members if not players[member.player_id or 0].is_banned], players)
        classroom.matches.update(club=club)
        for match in classroom.matches.filter(status=Match.Status.ENDED).order_by("ended_at"):
            progress.record(match, store.read_log(match))
        return club


def _choices_of(classroom: Classroom) -> dict[str, Any]:
    """As the fields that would open it again. A pace that only follows the deck is no choice."""
    options, planned = classroom.options, min(classroom.rounds, rounds.MOST_PLANNED)
    pace_ms = None if rounds.has_usual_pace(classroom) else options.pace_ms
    asked = {
        "preset": classroom.preset,
        "rounds": planned,
        "pace_ms": pace_ms,
        "deck": classroom.deck_key,
        "pairs": options.settings.get("pairs"),
    }
    return {name: value for name, value in asked.items() if value}


def _enrol(club: Club, members: list[Member], players: dict[int, Player]) -> None:
    guests = [member for member in members if member.shared or players[member.player_id or 0].is_guest]
    accounts = {member.player_id for member in members if member not in guests}
    founding.require_room(club, len(guests) + len(accounts))
    ClubMember.objects.bulk_create(ClubMember(club=club, player_id=pk, role=Role.MEMBER) for pk in accounts if pk)
    for member, child in zip(guests, children.make(club, [member.name for member in guests]), strict=True):
        Player.objects.filter(pk=child.player_id).update(animal=member.animal or child.player.animal)
        own = {"player": child.player, "shared": False}
        member.seats.update(**own)
        Member.objects.filter(pk=member.pk).update(**own, made_guest=False, left=True, freed=True)
