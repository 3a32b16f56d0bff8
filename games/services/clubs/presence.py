"""What is going on in a club now: who has its page open, who is at its table, and whether there is a lesson."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum
from django.utils import timezone

from games.models import Classroom, Club, ClubMember, Match
from games.services.clubs import tables

# Its process renews it, so nobody stays here after a crash.
HERE_FOR = timedelta(seconds=45)


def now(club: Club, people: Collection[ClubMember]) -> dict[str, Any]:
    """A page is out of date once its `edition` is not this one."""
    last = Match.objects.tables_of(club).prefetch_related("seats").last()
    table = last if last and tables.is_open(last) else None
    seated = {seat.person_id for seat in table.seats.all() if not seat.held and not seat.left} if table else set()
    lesson = _lessons(club).values_list("code", flat=True).first()
    finished = Match.objects.tables_of(club).filter(ended_at__isnull=False).values_list("pk", flat=True).last()
    return {
        "table": table and table.code,
        "playing": bool(table and table.status != Match.Status.WAITING),
        "lesson": lesson,
        "here": [member.pk for member in people if member.here_until and member.here_until > timezone.now()],
        "seated": [member.pk for member in people if member.player_id in seated],
        "edition": f"{club.revision}.{finished or 0}.{lesson or ''}",
    }


def signs(club_ids: Collection[int]) -> dict[int, tuple[Any, ...]]:
    """For each club, something that changes whenever `now` does. One query serves them all."""
    last = Match.objects.tables_of(OuterRef("pk")).order_by("-pk")
    here = ClubMember.objects.filter(club=OuterRef("pk"), here_until__gt=timezone.now()).order_by().values("club")
    rows = Club.objects.filter(pk__in=club_ids).values_list(
        "pk",
        "revision",
        *(Subquery(last.values(field)[:1]) for field in ("pk", "revision", "status")),
        *(Subquery(here.annotate(total=total).values("total")) for total in (Count("pk"), Sum("pk"))),
        Subquery(_lessons(OuterRef("pk")).values("pk")[:1]),
    )
    return {pk: tuple(rest) for pk, *rest in rows}


@transaction.atomic
def mark(here: Collection[int], gone: Collection[int]) -> None:
    for ids, until in [(here, timezone.now() + HERE_FOR), (gone, None)]:
        if ids:
            free = ClubMember.objects.filter(pk__in=ids).select_for_update(skip_locked=True, no_key=True)
            ClubMember.objects.filter(pk__in=free.values("pk")).update(here_until=until)


def _lessons(club: Any) -> QuerySet[Classroom]:
    return Classroom.objects.in_use().filter(club=club).order_by("-pk")
