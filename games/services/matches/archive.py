"""Finished matches: finding them, reading them, and adding ones that were not played here."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from random import Random

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.bots import DEFAULT_LEVEL, LEVELS
from games.engine.log import Log
from games.engine.options import BaseOptions, Entrant, Ghost
from games.engine.simulation import BOT_NAMES, simulate
from games.models import Event, Match, Player, Seat
from games.models.club import in_reach_of
from games.services.common import site, spelling
from games.services.common.refusals import Refused
from games.services.matches import lobby
from games.services.storage import store

# Near enough to each other for close races.
SIMULATED_LEVELS = ("quick", "quick", "steady")
# About half a second's work.
LONG_EVENTS = 10_000

_long_work = threading.Lock()


def finished_log(match: Match) -> Log:
    """The log holds the face-down cards, so it stays in until the match has ended."""
    if match.status != Match.Status.ENDED:
        message = _("This match has not ended yet. Its replay comes when it has.")
        raise Refused("not_ended", message, HTTPStatus.CONFLICT, match=match)
    return store.read_log(match)


def is_long(match: Match) -> bool:
    return match.last_seq > LONG_EVENTS


@contextmanager
def in_turn(*, long: bool) -> Iterator[None]:
    """One long log at a time: a busy thread delays live matches, and a waiting one holds a database connection."""
    if long and not _long_work.acquire(blocking=False):
        message = _("Another very long replay is being opened. Please try again in a few seconds.")
        raise Refused("busy", message, HTTPStatus.SERVICE_UNAVAILABLE, retry_after_s=5)
    try:
        yield
    finally:
        if long:
            _long_work.release()


def public_replays(viewer: Player | AnonymousUser) -> QuerySet[Match]:
    """Newest first. A match that had to be stopped is nothing to show to strangers."""
    if not site.for_person(viewer).strangers:
        return Match.objects.none()
    ended = Match.objects.listed().filter(status=Match.Status.ENDED)
    listed = ended.filter(~Q(end_reason="stopped") | Q(stop_reason="gave_up"))
    return _newest_first(listed.exclude(removed=viewer.pk) if viewer.pk else listed)


def own_replays(viewer: Player | AnonymousUser) -> QuerySet[Match]:
    """The matches that this person played in or ran, whatever their visibility."""
    if not viewer.pk:
        return Match.objects.none()
    seated = Seat.objects.filter(player=viewer.pk).order_by().values("match")
    own = Match.objects.filter(Q(pk__in=seated) | Q(creator=viewer.pk) | Q(owner=viewer.pk, owner_left=False))
    return _newest_first(own.filter(in_reach_of(viewer.pk), ended_at__isnull=False, hidden=False, unplayed=False))


def narrowed(
    matches: QuerySet[Match], *, player: str = "", game: str = "", mode: str = "", size: int | None = None
) -> QuerySet[Match]:
    """`player` is any part of the name that somebody played under, whatever its capitals and accents."""
    if game:
        matches = matches.filter(game=game)
    if mode:
        matches = matches.filter(stored_options__mode=mode)
    if size:
        matches = matches.filter(size=size)
    if player:
        named = spelling.contains("name", player)
        wanted = spelling.plain(player)
        if bots := [name for name in BOT_NAMES if _(name) != name and wanted in spelling.plain(_(name))]:
            named |= Q(name__in=bots) & ~Q(bot_level="")
        matches = matches.filter(pk__in=Seat.objects.filter(named).values("match"))
    return matches


def _newest_first(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Without those that were given up before anybody had called, in which there is nothing to watch."""
    called = Exists(Event.objects.filter(match=OuterRef("pk"), type="called"))
    return matches.filter(~Q(stop_reason="gave_up") | called).order_by("-ended_at", "pk").prefetch_related("seats")


def add_imported(log: Log) -> Match:
    """Store a verified log. Its seats belong to nobody, and only people with its link find it."""
    levels = [DEFAULT_LEVEL if player.bot else "" for player in log.players]
    return _add(log, levels, Match.Origin.IMPORTED, Match.Visibility.LINK)


def add_simulated(options: BaseOptions, size: int, random: Random) -> Match:
    players = [Entrant(name, bot=True) for name in random.sample(BOT_NAMES, size)]
    levels = [SIMULATED_LEVELS[seat % len(SIMULATED_LEVELS)] for seat in range(size)]
    events = simulate(options, players, [LEVELS[level] for level in levels], random)
    return _add(Log(options, players, events), levels, Match.Origin.SIMULATED, Match.Visibility.PUBLIC)


@transaction.atomic
def _add(log: Log, levels: Sequence[str], origin: str, visibility: str) -> Match:
    match = lobby.new_match(
        log.options, size=len(log.players), origin=origin, visibility=visibility, started_at=timezone.now()
    )
    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            name=player.name,
            bot_level=levels[number],
            handicap_ms=player.handicap_ms,
            presses=[] if isinstance(player, Ghost) else None,
        )
        for number, player in enumerate(log.players)
    )
    store.add_whole(match, log)
    return match
