"""Starting, pausing and ending a class's rounds. A round is ordinary matches, which their hosts play out."""

from collections import defaultdict
from datetime import datetime, timedelta
from random import SystemRandom
from statistics import median

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine.cards import MIN_PLAYERS
from games.engine.deck import Deck
from games.engine.options import BaseOptions
from games.models import Classroom, Match, Member, Player, Seat, StoredDeck
from games.services.classes import access, report, roll, seating
from games.services.classes.access import changing
from games.services.common import limits, locks
from games.services.common.refusals import Refused
from games.services.matches import interruptions, lobby
from games.services.matches.capacity import require_capacity, require_class_share
from games.services.matches.changing import locked_player
from games.services.matches.interruptions import UNDER_WAY
from games.services.retention.erasing import FORGOTTEN_AFTER
from games.variants import PRESETS

# Those that are not planned are for dwelling on the hardest facts.
MOST_PLANNED, MAX_ROUNDS = 10, 20
# A table whose players have all gone is waited for this long, once the others have finished or the deadline has passed.
DESERTED_FOR = timedelta(seconds=15)
SPARE_TIME = timedelta(minutes=1)
# After the deadline, for a table that is still playing because it was held up.
OVERTIME = timedelta(minutes=3)


def start(
    classroom: Classroom,
    owner: Player,
    dwell: bool | None = None,
    number: int | None = None,
    *,
    deck: str = "",
    address: str = "",
) -> None:
    """Seat everybody, and start every table or none. With a `number`, a repeat does nothing however late it comes.

    `deck` is the key of one that the class has played, to go back to.
    """
    with changing(classroom, owner) as classroom:
        if classroom.status == Classroom.Status.PLAYING or (number and number <= classroom.round):
            return
        if (classroom.status == Classroom.Status.ENDED and not dwell) or classroom.round >= MAX_ROUNDS:
            raise Refused("ended", _("This class has finished."))
        hardest = _turn_to_hardest(classroom, deck) if dwell else []
        if dwell and not hardest:
            raise Refused("nothing_missed", _("This class has missed nothing yet."))
        for practice in classroom.matches.filter(round=None, status__in=UNDER_WAY).order_by("pk"):
            interruptions.direct(practice, "owner")
        devices = _devices(classroom)
        if sum(map(len, devices)) < MIN_PLAYERS:
            raise Refused("too_few", _("A class needs two players. Wait for somebody to join."))
        tables = seating.tables(devices)
        _make_room(classroom, len(tables), address)
        options, now = classroom.options.drawn(SystemRandom(), hardest), timezone.now()
        if classroom.status == Classroom.Status.ENDED:
            # Nobody has been counted as present since, so they would all show as away.
            classroom.members.update(seen_at=now)
        classroom.round, classroom.status = classroom.round + 1, Classroom.Status.PLAYING
        classroom.rounds = max(classroom.rounds, classroom.round)
        classroom.deadline = now + timedelta(milliseconds=options.longest_ms() or 0) + SPARE_TIME
        for members in tables:
            _open_table(classroom, options, members, now, round=classroom.round)


def change_deck(classroom: Classroom, owner: Player, deck: Deck) -> None:
    with changing(classroom, owner) as classroom:
        if classroom.status == Classroom.Status.PLAYING:
            raise Refused("under_way", _("Wait until this round is over."))
        if classroom.status == Classroom.Status.ENDED:
            raise Refused("ended", _("This class has finished."))
        if not classroom.deck:
            raise Refused("no_deck", _("This game uses no deck."))
        _take_deck(classroom, deck)


def practise(classroom: Classroom, player: Player, *, address: str = "") -> Match:
    """A match of one's own with the class's cards, for somebody who has no table. The next round ends it."""
    with changing(classroom) as classroom:
        access.require_member(classroom, player)
        members = list(classroom.members.playing().filter(player=player)[: roll.MAX_MEMBERS_A_DEVICE])
        own = classroom.matches.filter(seats__player=player, seats__left=False, status__in=UNDER_WAY)
        if under_way := own.order_by("-pk").first():
            return under_way
        if classroom.status == Classroom.Status.ENDED:
            raise Refused("ended", _("This class has finished."))
        locked_player(player)
        limits.spend("practise", str(player.pk))
        _make_room(classroom, 1, address)
        return _open_table(classroom, classroom.options, members, timezone.now())


def pause(classroom: Classroom, owner: Player) -> None:
    with changing(classroom, owner) as classroom:
        _require_playing(classroom)
        classroom.paused_at = classroom.paused_at or timezone.now()
        for match in _under_way(classroom):
            interruptions.direct(match, "pause", owner.pk)


def resume(classroom: Classroom, owner: Player) -> None:
    with changing(classroom, owner) as classroom:
        if classroom.paused_at and classroom.deadline:
            require_class_share(classroom, _under_way(classroom).filter(status=Match.Status.PAUSED).count())
            classroom.deadline, classroom.paused_at = classroom.deadline + (timezone.now() - classroom.paused_at), None
            for match in _under_way(classroom):
                interruptions.direct(match, "resume")


def end(classroom: Classroom, owner: Player) -> None:
    """What was played of the round counts in the report."""
    with changing(classroom, owner) as classroom:
        for match in _under_way(classroom):
            interruptions.direct(match, "owner")
        classroom.status, classroom.deadline, classroom.paused_at = Classroom.Status.ENDED, None, None


def end_round(classroom: Classroom, owner: Player) -> None:
    """Without ending the class. `move_on` does the rest, once every table has stored its result."""
    with changing(classroom, owner) as classroom:
        for match in _under_way(classroom).exclude(round=None):
            interruptions.direct(match, "owner")


def due_to_move_on() -> list[int]:
    """One query, however many classes are in the middle of a round."""
    running = Match.objects.filter(classroom=OuterRef("pk"), round=OuterRef("round"), status=Match.Status.PLAYING)
    playing = Classroom.objects.filter(status=Classroom.Status.PLAYING)
    due = playing.filter(~Exists(running) | Q(deadline__lt=timezone.now(), paused_at=None))
    return [classroom.pk for classroom in due if _is_over(classroom) or _given_up_on(classroom)]


def move_on(classroom_id: int, *, patient: bool = False) -> None:
    """Safe to run at any time, and in several processes at once. `patient` gives players time to come back."""
    try:
        with changing(Classroom(pk=classroom_id), is_use=False) as classroom:
            if classroom.status != Classroom.Status.PLAYING:
                return
            if _is_over(classroom):
                _close_round(classroom)
            elif not patient:
                for match in _given_up_on(classroom):
                    interruptions.direct(match, "abandoned")
    except Refused:
        # It may have been deleted since it fell due.
        if Classroom.objects.filter(pk=classroom_id).exists():
            raise


@transaction.atomic
def end_forgotten() -> None:
    """A class that was left between two rounds."""
    idle = Classroom.objects.filter(status=Classroom.Status.BETWEEN, changed_at__lt=timezone.now() - FORGOTTEN_AFTER)
    Classroom.objects.filter(pk__in=locks.hold(idle)).update(status=Classroom.Status.ENDED)


def _turn_to_hardest(classroom: Classroom, key: str) -> list[int]:
    found = report.report(classroom)
    if deck := next((deck for deck in found.decks if deck.key == key != classroom.deck_key), None):
        # Ending a practice locks its match, and that comes before a deck.
        locks.hold(_under_way(classroom))
        locks.players(classroom.members.values("player"))
        _take_deck(classroom, deck)
    return [met.fact.group for met in report.hardest(classroom.deck, found)] if classroom.deck else []


def has_usual_pace(classroom: Classroom) -> bool:
    return classroom.options.pace_ms == _usual_pace_ms(classroom, classroom.deck)


def _usual_pace_ms(classroom: Classroom, deck: Deck | None) -> int:
    return max(PRESETS[classroom.preset].pace_ms, deck.pace_ms if deck else 0)


def _take_deck(classroom: Classroom, deck: Deck) -> None:
    """The pace follows the deck, unless the owner chose one."""
    options, before = classroom.options, classroom.stored_deck_id
    pace_ms = _usual_pace_ms(classroom, deck) if has_usual_pace(classroom) else options.pace_ms
    classroom.options = replace(options, deck=deck, pace_ms=pace_ms)
    classroom.save()
    StoredDeck.objects.filter(pk=before).drop_unused()


def _close_round(classroom: Classroom) -> None:
    locks.hold(classroom.matches.all())
    if not report.played_tables(classroom).filter(round=classroom.round).exists():
        # No card was shown, so the class gets this round again.
        classroom.matches.filter(round=classroom.round).update(round=None, unplayed=True)
        classroom.round -= 1
    is_last = classroom.round >= classroom.rounds
    classroom.status = Classroom.Status.ENDED if is_last else Classroom.Status.BETWEEN
    classroom.deadline = classroom.paused_at = None
    for practice in _under_way(classroom):
        interruptions.direct(practice, "owner" if is_last else "resume")


def _make_room(classroom: Classroom, tables: int, address: str) -> None:
    if classroom.deck:
        # Each table would lock it later, and out of order.
        StoredDeck.objects.keep(classroom.deck)
    locks.take_turn(locks.Turn.STARTING)
    require_class_share(classroom, tables)
    require_capacity(tables)
    limits.spend("class_table", address, uses=tables)


def _is_over(classroom: Classroom) -> bool:
    return not _under_way(classroom).filter(round=classroom.round).exists()


def _given_up_on(classroom: Classroom) -> list[Match]:
    """The tables that the round waits for no longer."""
    if classroom.paused_at or classroom.deadline is None:
        return []
    now, tables = timezone.now(), list(classroom.matches.filter(round=classroom.round))
    unfinished = [match for match in tables if match.status in UNDER_WAY and not match.stop_reason]
    if now > classroom.deadline + OVERTIME:
        return unfinished
    paused = [match for match in unfinished if match.status == Match.Status.PAUSED]
    others_are_waiting = len(paused) == len(unfinished) < len(tables)
    if others_are_waiting or now > classroom.deadline:
        return [match for match in paused if match.paused_at and match.paused_at < now - DESERTED_FOR]
    return []


def _devices(classroom: Classroom) -> list[list[Member]]:
    """Quickest first, by their results so far. Those who have none go in the middle."""
    members = classroom.members.playing().exclude(player__in=classroom.owner_ids)
    people = locks.players({pk for pair in members.values_list("player", "sibling") for pk in pair})
    welcome = {person.pk for person in people.values() if not person.is_banned}
    by_player = defaultdict(list)
    for member in members.filter(Q(sibling=None) | Q(sibling__in=welcome), player__in=welcome):
        by_player[member.player_id].append(member)
    devices = [own[: roll.MAX_MEMBERS_A_DEVICE] for own in by_player.values()]
    times_ms = report.usual_times_ms(classroom)
    middle_ms = median(times_ms.values()) if times_ms else 0
    SystemRandom().shuffle(devices)
    return sorted(devices, key=lambda device: median(times_ms.get(member.pk, middle_ms) for member in device))


def _open_table(
    classroom: Classroom, options: BaseOptions, members: list[Member], now: datetime, **fields: object
) -> Match:
    bots = max(0, options.game.min_players - len(members))
    match = lobby.new_match(
        options,
        classroom=classroom,
        size=len(members) + bots,
        visibility=Match.Visibility.PRIVATE,
        locked=True,
        status=Match.Status.PLAYING,
        started_at=now,
        **fields,
    )
    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            member=member,
            player_id=member.player_id,
            name=member.name,
            animal=member.animal,
            shared=member.shared,
            sibling_id=member.sibling_id,
        )
        for number, member in enumerate(members)
    )
    if bots:
        lobby.seat_bot(match, Seat.Level.GENTLE)
    return match


def _under_way(classroom: Classroom) -> QuerySet[Match]:
    return classroom.matches.filter(status__in=UNDER_WAY).order_by("pk")


def _require_playing(classroom: Classroom) -> None:
    if classroom.status != Classroom.Status.PLAYING:
        raise Refused("not_under_way", _("No round is being played right now."))
