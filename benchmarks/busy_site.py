"""Fills an empty database as three busy months would. Django must be set up before this is imported."""

from datetime import timedelta
from itertools import cycle
from random import Random

import msgspec
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.utils import timezone
from msgspec.structs import replace
from tqdm import trange

from games.engine.bots import LEVELS
from games.engine.events import BaseEvent
from games.engine.simulation import BOT_NAMES, bot_entrants, simulate
from games.models import Flag, Match, Player, Rating, Report, Seat, codes
from games.services.classes import roll
from games.services.moderation import sanctions
from games.services.people.names import MADE_UP_NAMES
from games.services.storage import store
from games.variants import PRESETS
from tests.support import classes

PASSWORD = "three silly words"
SPAN = timedelta(days=90)
BATCH = 1000
PLAYING, WAITING = 200, 100
# The keen player has sat at this share of all tables, and the casual one at a hundredth as many.
KEEN_SHARE = 0.02
TABLES = [("quick", 3), ("quick", 4), ("classic", 2), ("junior", 3), ("classic", 4), ("quick", 3), ("classic", 6)]


def fill(matches: int, events: int) -> None:
    """The events are whole logs of the newest matches; older ones have only their rows and seats."""
    random = Random(1)
    keen, casual, moderator = (
        Player.objects.create_user(name, password=PASSWORD, on_leaderboard=True, has_rivals=True)
        for name in ("keen", "casual", "moderator")
    )
    keen.ratings.create(game="piles", matches=500)
    casual.ratings.create(game="piles", matches=5)
    Player.objects.create_superuser("administrator", password=PASSWORD)
    sanctions.appoint(moderator)
    _teach(keen)
    players = _players(matches // 2, random)
    accounts = (player for player in players if not player.is_guest)
    Rating.objects.bulk_create(
        (
            Rating(player=each, game="piles", mu=random.gauss(25, 5), matches=random.randrange(1, 40))
            for each in accounts
        ),
        BATCH,
    )
    logs = {
        (preset, size): simulate(PRESETS[preset], bot_entrants(size), [LEVELS["steady"]], random)
        for preset, size in TABLES
    }
    unique_codes: set[str] = set()
    while len(unique_codes) < matches:
        unique_codes.add(codes.new_code())
    tables = cycle(TABLES)
    for start in trange(0, matches, BATCH, desc="matches", unit_scale=BATCH, leave=False):
        rows = [
            _match(unique_codes.pop(), *next(tables), matches - number, matches, random)
            for number in range(start, min(matches, start + BATCH))
        ]
        seats = [seat for row in rows for seat in _seats(row, keen, casual, players, random)]
        Match.objects.bulk_create(rows)
        Seat.objects.bulk_create(seats)
    _events(logs, events)
    _concerns(moderator, matches // 20, random)


def _teach(teacher: Player) -> None:
    """A deck of their own, and a class of thirty that has played three rounds."""
    teacher.decks.create(title="Numbers", groups=[[str(number)] * 2 for number in range(100)])
    classroom = roll.open_class(teacher, "one_pile", replace(classes.BONDS, pairs=20), 3, "typed")
    for number in range(30):
        roll.join(classroom, classes.guest(f"Child {number}"), is_new=True)
    for _ in range(3):
        classes.play_round(classroom)


def _players(count: int, random: Random) -> list[Player]:
    now = timezone.now()
    return Player.objects.bulk_create(
        (
            Player(
                username=f"player-{number}",
                name=random.choice(MADE_UP_NAMES),
                is_guest=number % 3 > 0,
                on_leaderboard=number % 3 == 0,
                banned_until=None if number % 500 else now + SPAN,
                date_joined=now - SPAN * (1 - number / count),
            )
            for number in range(count)
        ),
        BATCH,
    )


def _match(code: str, preset: str, size: int, from_end: int, matches: int, random: Random) -> Match:
    now = timezone.now()
    at = now - SPAN * from_end / matches
    visibility = random.choices(Match.Visibility.values, (4, 5, 1))[0]
    match = Match(code=code, size=size, visibility=visibility, created_at=at)
    match.options = PRESETS[preset]
    if from_end <= WAITING:
        match.size, match.seen_at = size + 1, now + SPAN
    elif from_end <= WAITING + PLAYING:
        # A token whose lease never lapses keeps the server from hosting it.
        match.status, match.started_at, match.host_token = "playing", at, "elsewhere"
    else:
        match.status, match.started_at, match.ended_at = "ended", at, at + timedelta(minutes=3)
        match.end_reason, match.duration_ms, match.hidden = "time", 180_000, random.random() < 0.001
    return match


def _seats(match: Match, keen: Player, casual: Player, players: list[Player], random: Random) -> list[Seat]:
    draw = random.random()
    match.creator = casual if draw < KEEN_SHARE / 100 else keen if draw < KEEN_SHARE else random.choice(players)
    seats = []
    for number in range(match.size - (match.status == "waiting")):
        player = match.creator if number == 0 else random.choice([None, random.choice(players)])
        name, level = (player.name, "") if player else (BOT_NAMES[number], "steady")
        seat = Seat(match=match, number=number, player=player, name=name, bot_level=level, closest_race={})
        if match.ended_at:
            seat.place, seat.races_won = random.randint(1, match.size), random.randrange(20)
            seat.best_ms, seat.typical_ms = random.randint(300, 600), random.randint(600, 1200)
        seats.append(seat)
    return seats


def _events(logs: dict[tuple[str, int], list[BaseEvent]], count: int) -> None:
    encoded = {
        table: [(event.seq, event.type, msgspec.json.encode(event).decode()) for event in log]
        for table, log in logs.items()
    }
    chosen = []
    for match in Match.objects.exclude(status="waiting").order_by("-pk")[:count].iterator():
        rows = encoded[match.options.preset, match.size][: None if match.ended_at else 100]
        chosen.append((match.pk, rows))
        if (count := count - len(rows)) <= 0:
            break
    for pk, rows in reversed(chosen):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(store.INSERT, [(pk, *row) for row in rows])
            Match.objects.filter(pk=pk).update(last_seq=len(rows))


def _concerns(moderator: Player, count: int, random: Random) -> None:
    seats = list(Seat.objects.filter(number=0).select_related("match").order_by("-pk")[:count])
    statuses = random.choices(Report.Status.values, (1, 5, 5), k=count)
    Report.objects.bulk_create(
        Report(
            match=seat.match,
            code=seat.match.code,
            player_id=seat.player_id,
            name=seat.name,
            reason="name",
            status=status,
        )
        for seat, status in zip(seats, statuses, strict=True)
    )
    flags = (
        Flag(match=seat.match, player_id=seat.player_id, kind="quick", status=status)
        for seat, status in zip(seats, statuses, strict=True)
        if seat.player_id
    )
    Flag.objects.bulk_create(flags, ignore_conflicts=True)
    kind = ContentType.objects.get_for_model(Player)
    LogEntry.objects.bulk_create(
        LogEntry(user=moderator, content_type=kind, object_id=seat.player_id, object_repr=seat.name, action_flag=CHANGE)
        for seat in seats * 4
    )
