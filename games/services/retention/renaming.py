"""Replacing the names that were typed before the site went over to made-up ones. It cannot be undone."""

from functools import partial

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.engine.cards import MAX_PLAYERS
from games.engine.simulation import BOT_NAMES
from games.models import Classroom, Match, Member, Player, Seat
from games.services.common import notify
from games.services.people import names, players
from games.services.retention.lots import Lot


def typed(spare_children: bool = False) -> list[Lot]:
    """Players come first, since their own seats take their new names."""
    people = Player.objects.exclude(name__in=_harmless()).exclude(is_guest=True, is_active=False)
    people = people.filter(child_of=None) if spare_children else people
    matches = Match.objects.filter(Exists(_typed_seats(spare_children).filter(match=OuterRef("pk")))).order_by("-pk")
    classes = Classroom.objects.filter(
        Exists(_typed_members(spare_children).filter(classroom=OuterRef("pk")))
    ).order_by("-pk")
    return [
        Lot("Players with a typed name", people.order_by("-seen_at"), _rename_players, 25),
        Lot("Classes with a typed name", classes, partial(_rename_members, spare_children=spare_children), 1),
        Lot("Matches with a typed name", matches, partial(rename_seats, spare_children=spare_children), 4),
    ]


def rename_seats(matches: QuerySet[Match], spare_children: bool = False) -> None:
    for match in matches:
        taken = set(match.seats.values_list("name", flat=True))
        for seat in _typed_seats(spare_children).filter(match=match).select_related("sibling", "player", "ghost_of"):
            person = seat.sibling if seat.shared else seat.player or seat.ghost_of
            is_free = person and names.is_made_up(person.name) and person.name not in taken
            taken.add(name := person.name if person and is_free else names.made_up_name(taken))
            Seat.objects.filter(pk=seat.pk).update(name=name)
        notify.match_changed(match)


def _rename_members(classes: QuerySet[Classroom], spare_children: bool) -> None:
    """One name for a child at all their tables, and no two alike."""
    for classroom in classes:
        taken = set(classroom.members.values_list("name", flat=True))
        for match in classroom.matches.filter(ended_at=None).order_by("pk"):
            notify.match_changed(match)
        for member in _typed_members(spare_children).filter(classroom=classroom).select_related("player"):
            person = member.sibling if member.shared else member.player
            is_free = person and names.is_made_up(person.name) and person.name not in taken
            taken.add(name := person.name if person and is_free else names.made_up_name(taken))
            Member.objects.filter(pk=member.pk).update(name=name)
            member.seats.update(name=name)
    classes.update(revision=F("revision") + 1)


def _typed_members(spare_children: bool) -> QuerySet[Member]:
    members = Member.objects.exclude(name__in=_harmless())
    return members.filter(player__child_of=None, sibling__child_of=None) if spare_children else members


def _rename_players(people: QuerySet[Player]) -> None:
    keys = list(people.values_list("pk", flat=True))
    for person in people.all():
        # A leader must still be able to tell the children apart.
        taken = Player.objects.filter(child_of=person.child_of_id or 0).values_list("name", flat=True)
        Player.objects.filter(pk=person.pk).update(name=names.made_up_name(list(taken) if person.child_of_id else ()))
    # A room also names those who have no seat in it.
    unfinished = Match.objects.exclude(status=Match.Status.ENDED).filter(Q(creator__in=keys) | Q(removed__in=keys))
    for match in unfinished.distinct():
        notify.match_changed(match)


def _typed_seats(spare_children: bool) -> QuerySet[Seat]:
    """A child may be called Robin, as a bot is."""
    bots = Q(name__in=BOT_NAMES, ghost_of=None) & ~Q(bot_level="")
    seats = Seat.objects.exclude(name__in=_harmless()).exclude(bots)
    return (
        seats.filter(player__child_of=None, ghost_of__child_of=None, sibling__child_of=None)
        if spare_children
        else seats
    )


def _harmless() -> list[str]:
    nameless = (f"{players.DELETED_NAME} {number}" for number in range(1, MAX_PLAYERS + 1))
    return [*names.all_made_up_names(), players.DELETED_NAME, *nameless]
