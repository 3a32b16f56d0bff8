"""A class as each of its three screens sees it. docs/reference/protocol.md has the shapes."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any, get_args

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.events import BaseEvent, Called
from games.engine.options import BaseOptions
from games.models import Classroom, Event, Match, Member, Player, Seat
from games.models.seat import RESULT_COLUMNS
from games.services.classes import report
from games.services.common import spelling
from games.services.decks import built_in
from games.services.storage import store

SEEN_EVERY = timedelta(seconds=5)
AWAY_AFTER = timedelta(seconds=12)
# So many pairs in a row without a press of any kind.
QUIET_AFTER_PAIRS = 3
PODIUM_SIZE = 3


def for_players(classroom: Classroom, player_ids: Collection[int | None]) -> dict[int | None, dict[str, Any]]:
    """What each of these people is told, whether or not they have joined. Nothing in it is about anybody else."""
    members, stars = list(classroom.members.playing()), _stars(classroom, player_ids)
    tables = Seat.objects.filter(match__classroom=classroom, match__round=classroom.round, left=False)
    rows = tables.values_list("player", "match__code", "match__status")
    table_of: dict[int | None, tuple[str | None, str | None]] = {row[0]: row[1:] for row in rows}
    common = _common(classroom, members)
    told = {}
    for player_id in player_ids:
        own = [member for member in members if player_id and member.player_id == player_id]
        code, status = table_of.get(player_id, (None, None)) if own else (None, None)
        told[player_id] = common | {
            "name": own[0].name if own else None,
            "match": code,
            "at_table": status not in (None, Match.Status.ENDED) and classroom.status == Classroom.Status.PLAYING,
            "you": [_face(member) | {"shared": member.shared, "stars": stars[member.pk]} for member in own],
        }
    return told


def for_owner(classroom: Classroom) -> dict[str, Any]:
    everybody = sorted(classroom.members.exclude(player=None), key=lambda member: spelling.sort_key(member.name))
    tables, stars = _tables(classroom), _stars(classroom)
    away_since = timezone.now() - AWAY_AFTER
    return _common(classroom, [member for member in everybody if not (member.removed or member.left)]) | {
        "name": None,
        "match": None,
        "members": [
            _face(member)
            | {"removed": member.removed, "asking": member.asking, "left": member.left}
            | ({"freed": member.freed} if classroom.club_id else {})
            | {"away": member.seen_at < away_since, "stars": stars[member.pk]}
            for member in everybody
        ],
        "tables": tables,
        "title": title_of(classroom),
        "deck": classroom.deck_key or None,
    }


def for_projector(classroom: Classroom, person: Player | AnonymousUser) -> dict[str, Any]:
    """Anybody with the code may ask. They get no table's code, no score but the podium's, and no name afterwards."""
    members = list(classroom.members.playing())
    if not (classroom.is_owned_by(person) or person.is_staff or classroom.is_in_use):
        classroom.title = ""
        for member in members:
            member.name = ""
    tables, stars = _tables(classroom), _stars(classroom)
    running = sum(seat["stars"] for table in tables if table["status"] != Match.Status.ENDED for seat in table["seats"])
    return _common(classroom, members) | {
        "members": [_face(member) for member in members],
        "tables": [
            {"share": table["share"], "members": [seat["member"] for seat in table["seats"]]} for table in tables
        ],
        "total": sum(stars.values()) + running,
        "podium": _podium(members, stars),
        "title": title_of(classroom),
    }


def title_of(classroom: Classroom) -> str:
    plays = built_in.title_of(classroom.deck) if classroom.deck else _(classroom.options.title)
    return f"{classroom.title} · {plays}" if classroom.title else plays


def mark_seen(player_ids: Collection[int]) -> None:
    """In every class of theirs that is under way: they are at a device, whichever page it shows."""
    now = timezone.now()
    stale = Member.objects.filter(player__in=player_ids, seen_at__lt=now - SEEN_EVERY / 2)
    if ids := list(stale.exclude(classroom__status=Classroom.Status.ENDED).values_list("pk", flat=True)):
        with transaction.atomic():
            free = Member.objects.filter(pk__in=ids).select_for_update(skip_locked=True)
            Member.objects.filter(pk__in=free.values("pk")).update(seen_at=now)


def _common(classroom: Classroom, members: list[Member]) -> dict[str, Any]:
    return {
        "status": classroom.status,
        "round": classroom.round,
        "rounds": classroom.rounds,
        "players": len(members),
        "paused": classroom.paused_at is not None,
        "locked": classroom.locked,
    }


def _face(member: Member) -> dict[str, Any]:
    return {"id": member.pk, "name": member.name, "animal": member.animal}


def _stars(classroom: Classroom, player_ids: Collection[int | None] | None = None) -> Counter[int]:
    """By member, from the tables that have ended."""
    stars: Counter[int] = Counter()
    if not classroom.round:
        return stars
    seats = report.finished_seats(classroom)
    if player_ids is not None:
        seats = seats.filter(player__in=[pk for pk in player_ids if pk])
    for seat in seats.only("member", "left", "stored_result", *RESULT_COLUMNS):
        stars[seat.member_id or 0] += seat.result_in(classroom.game).stars_in_class(left=seat.left)
    return stars


def _podium(members: list[Member], stars: Counter[int]) -> list[dict[str, Any]]:
    """At most half of those who have played, and never one who shares the lowest score: it must not say who is last."""
    scores = sorted((stars[member.pk] for member in members if member.pk in stars), reverse=True)
    places = {member: 1 + scores.index(stars[member.pk]) for member in members if member.pk in stars}
    shown = [member for member, place in places.items() if place <= PODIUM_SIZE and stars[member.pk] > scores[-1]]
    while len(shown) > len(scores) // 2:
        lowest = max(places[member] for member in shown)
        shown = [member for member in shown if places[member] < lowest]
    shown.sort(key=places.__getitem__)
    return [_face(member) | {"place": places[member], "stars": stars[member.pk]} for member in shown]


def _tables(classroom: Classroom) -> list[dict[str, Any]]:
    """Asked for every two seconds by two screens, so it reads no column that it can do without."""
    rows = Match.objects.filter(classroom=classroom, round=classroom.round).order_by("pk")
    matches = {match.pk: match for match in rows.only("code", "status", "game")}
    options = classroom.options
    kinds = [kind.__name__.lower() for kind in get_args(options.game.event) if kind.settles_a_race]
    seats, moves = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(match__in=list(matches)).only(
        "match", "number", "member", "name", "animal", "left"
    ):
        seats[seat.match_id].append(seat)
    stored = Event.objects.filter(match__in=list(matches), type__in=["called", *kinds]).order_by("seq")
    for match_id, text in stored.values_list("match", "json"):
        moves[match_id].append(store.decode(matches[match_id], text))
    return [_table(match, options, seats[pk], moves[pk]) for pk, match in matches.items()]


def _table(match: Match, options: BaseOptions, seats: list[Seat], moves: list[BaseEvent]) -> dict[str, Any]:
    races = [index for index, move in enumerate(moves) if move.settles_a_race]
    share, stars = options.game.progress(options, moves)
    since = races[-QUIET_AFTER_PAIRS - 1] if len(races) > QUIET_AFTER_PAIRS else 0
    pressing = {move.seat for move in moves[since:] if isinstance(move, Called)}
    has_ended = match.status == Match.Status.ENDED
    is_telling = not has_ended and len(races) >= QUIET_AFTER_PAIRS
    return {
        "code": match.code,
        "status": match.status,
        "share": 1 if has_ended else round(min(1, share), 3),
        "seats": [
            {
                "member": seat.member_id,
                "name": seat.name,
                "animal": seat.animal,
                "stars": stars.get(seat.number, 0),
                "left": seat.left,
                "quiet": is_telling and not seat.left and seat.number not in pressing,
            }
            for seat in seats
        ],
    }
