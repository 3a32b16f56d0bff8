"""The one rule for when a guest has nothing else, and so can be erased."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Classroom, Flag, Match, Member, Player, Report, Seat
from games.services.people import players


class Going(NamedTuple):
    """What is being erased together with the guests, and so keeps nobody."""

    matches: QuerySet[Match] = Match.objects.none()
    classes: QuerySet[Classroom] = Classroom.objects.none()
    # Reports and flags. An open one stays, without the name.
    notes: Q = Q(pk__in=[])


def with_nothing_else(candidates: Q, going: Going) -> QuerySet[Player]:
    """Anything that points at a guest keeps them: a seat, a table, a deck, a class, a note. So does a ban."""
    excused = {
        Match: Q(pk__in=going.matches),
        Seat: Q(match__in=going.matches),
        Match.removed.through: Q(match__in=going.matches) | Q(match__status=Match.Status.ENDED),
        Player.turned_down.through: Q(pk__isnull=False),
        Classroom: Q(pk__in=going.classes),
        Member: Q(classroom__in=going.classes),
        Report: going.notes,
        Flag: going.notes,
    }
    guests = Player.objects.filter(candidates, is_guest=True).exclude(banned_until__gt=timezone.now())
    for model, field in players.references():
        rows = model._base_manager.filter(**{field.name: OuterRef("pk")}).exclude(excused.get(model, Q()))
        if field.name == "ghost_of":
            rows = rows.exclude(match__raced__in=going.matches)
        guests = guests.filter(~Exists(rows))
    return guests
