"""Erasing finished matches with all that was copied out of them, and whatever else is older than `keep_days`.

No rating changes. It is a figure of the player's own, like `rated_matches`, and is never worked out again from matches.
"""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Classroom, Flag, Match, Member, Player, Report, Seat
from games.play.simulation import BOT_NAMES
from games.services import notify
from games.services.matches import locking
from games.services.people import players

ERASED_NAME = "(erased)"
# Each has hundreds of events, and may have thousands.
MATCHES_A_BATCH = 5


class Lot(NamedTuple):
    """Rows of one kind, and how to erase a batch of them inside a transaction."""

    label: str
    rows: QuerySet[Any]
    erase: Callable[[QuerySet[Any]], object] = QuerySet.delete
    batch: int | None = None


def expired(days: int) -> list[Lot]:
    """All that `keep_days` erases, in that order. What is listed here is also counted before the setting is saved."""
    if not days:
        return []
    before = timezone.now() - timedelta(days)
    about_players = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
    ended = _finished().filter(ended_at__lt=before)
    old = Q(created_at__lt=before) | Exists(ended.filter(pk=OuterRef("match")))
    named = Report.objects.filter(old, status="open").exclude(name__in=["", ERASED_NAME])
    return [
        Lot("Closed reports", Report.objects.filter(old).exclude(status="open")),
        Lot("Closed flags", Flag.objects.filter(old).exclude(status="open")),
        Lot("Names in open reports", named, _unname),
        Lot("Lines of the History about players", about_players.filter(action_time__lt=before)),
        Lot("Bans that have ended", Player.objects.filter(banned_until__lt=before), _forget_bans),
        matches(ended),
        # Their matches have just gone, a few at a time, and their guests go next unless they have something else.
        Lot("Finished classes", _classes_ended(before), batch=1),
        Lot("Guests with nothing else", _guests_with_nothing_since(before), _erase_guests, 1),
    ]


def matches(rows: QuerySet[Match]) -> Lot:
    return Lot("Finished matches", rows, erase_matches, MATCHES_A_BATCH)


def of_player(player: Player) -> Lot:
    """Whole matches, so the others who played in them lose them too."""
    return matches(locking.matches_naming(player).filter(ended_at__isnull=False))


def of_period(first: date, last: date) -> Lot:
    start, end = (timezone.make_aware(datetime.combine(day, time.min)) for day in (first, last + timedelta(1)))
    return matches(_finished().filter(ended_at__gte=start, ended_at__lt=end))


@transaction.atomic
def erase_matches(rows: QuerySet[Match]) -> None:
    """An open report or flag stays in its queue, without what it took from the match."""
    doomed = list(rows.values_list("pk", flat=True))
    _unname_ghosts(Seat.objects.filter(match__raced__in=doomed))
    for model in (Report, Flag):
        model.objects.filter(match__in=doomed).exclude(status=model.Status.OPEN).delete()
    _unname(Report.objects.filter(match__in=doomed))
    Flag.objects.filter(match__in=doomed).update(calls=[])
    for previous in Match.objects.filter(rematch__in=doomed).exclude(pk__in=doomed):
        notify.match_changed(previous)
    Match.objects.filter(pk__in=doomed).delete()


def _finished() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.ENDED)


def _classes_ended(before: datetime) -> QuerySet[Classroom]:
    return Classroom.objects.filter(status=Classroom.Status.ENDED, changed_at__lt=before)


def _unname(reports: QuerySet[Report]) -> None:
    reports.exclude(name="").update(name=ERASED_NAME)


def _forget_bans(people: QuerySet[Player]) -> None:
    people.update(banned_until=None, ban_reason="")


def _unname_ghosts(seats: QuerySet[Seat]) -> None:
    """Their presses stay, since somebody else's race must still replay. A race of that race copied them again."""
    ghosts = seats.filter(presses__isnull=False).exclude(ghost_of=None, name__in=BOT_NAMES)
    for ghost in list(ghosts.order_by("match", "pk")):
        _unname_ghosts(Seat.objects.filter(match__raced=ghost.match_id, ghost_of=ghost.ghost_of_id, name=ghost.name))
        players.change_ghosts(Seat.objects.filter(pk=ghost.pk), name=players.NAMELESS, animal="", ghost_of=None)


def _guests_with_nothing_since(before: datetime) -> QuerySet[Player]:
    """Anything that points at a guest keeps them, such as a deck, unless it goes with a match. So does a ban."""
    guests = Player.objects.filter(is_guest=True, is_active=True, seen_at__lt=before)
    guests = guests.exclude(banned_until__gt=timezone.now())
    for model, field in players.references():
        rows = model._base_manager.filter(**{field.name: OuterRef("pk")})
        if model in (Report, Flag):
            # These outlast a player anyway, without the name.
            continue
        if model is Match:
            rows = rows.exclude(ended_at__lt=before)
        elif model in (Seat, Match.removed.through):
            rows = rows.exclude(match__ended_at__lt=before)
        elif model in (Classroom, Member):
            rows = rows.exclude(**{"classroom__in" if model is Member else "pk__in": _classes_ended(before)})
        if field.name == "ghost_of":
            rows = rows.exclude(match__raced__ended_at__lt=before)
        guests = guests.filter(~Exists(rows))
    return guests


def _erase_guests(guests: QuerySet[Player]) -> None:
    for guest in guests:
        players.delete(guest)
