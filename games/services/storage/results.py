"""What is written about a match's players, in the transaction that ends it."""

import msgspec
from django.db.models import F

from games.engine import results, suspicion
from games.engine.events import Left
from games.engine.log import Log
from games.engine.photo_finish import Photos
from games.engine.races import story
from games.models import Flag, Match, Player, Seat
from games.services.common import locks, notify
from games.services.storage import progress, ratings

CALLS_KEPT = 50


def record(match: Match, log: Log) -> None:
    # Somebody who went away when they were already out has not left early, and the log does not say that they did.
    left = {event.seat for event in log.events if isinstance(event, Left)}
    photos = Photos(log, story(log))
    for number, result in enumerate(results.results(log, match.stop_reason)):
        own_closest = None if log.players[number].bot else photos.closest(number)
        seat = Seat.objects.filter(match=match, number=number)
        seat.update(**Seat.fields_for(result), left=number in left, closest_race=own_closest or {})
    if closest := photos.closest():
        Match.objects.filter(pk=match.pk).update(photo_finish=closest)
    ratings.rate(match, log)
    if match.origin == Match.Origin.PLAYED and not match.rated and not results.anybody_played(log):
        Match.objects.filter(pk=match.pk).update(unplayed=True)
    _note_rivals(match)
    notify.series_changed(match)
    flag_suspects(match, log)
    progress.record(match, log)


def _note_rivals(match: Match) -> None:
    """Only a hint, which may be set in vain. `games.services.people.rivals` says who is a rival."""
    if match.classroom_id:
        return
    people = dict(Seat.objects.filter(match=match, player__isnull=False).values_list("player", "player__has_rivals"))
    if len(people) > 1 and not all(people.values()):
        Player.objects.filter(pk__in=locks.players(people)).update(has_rivals=True)


def flag_suspects(match: Match, log: Log) -> None:
    """Runs in the transaction that ends a match, while other matches' events wait."""
    # Somebody who races a run that they know is quick on its pairs alone, and honestly so.
    if match.origin != Match.Origin.PLAYED or (match.raced_id and not match.first_attempt):
        return
    players = dict(match.seats.exclude(player=None).values_list("number", "player"))
    found = {(players[finding.seat], finding.kind): finding for finding in suspicion.findings(log, players)}
    for (player_id, kind), finding in sorted(found.items()):
        key = {"player_id": player_id, "kind": kind, "status": Flag.Status.OPEN}
        # Another process may be flagging the same player, and a clash must not undo the end of a match.
        Flag.objects.bulk_create([Flag(**key, times=0)], ignore_conflicts=True)
        calls = msgspec.to_builtins(finding.calls[:CALLS_KEPT])
        Flag.objects.filter(**key).update(times=F("times") + 1, match=match, summary=finding.summary, calls=calls)
