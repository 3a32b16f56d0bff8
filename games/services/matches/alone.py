"""One pile alone, on a run that is fixed beforehand: today's, somebody else's, or one for practising misses."""

from collections.abc import Sequence
from http import HTTPStatus
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine import ghosts
from games.engine.cards import MAX_PLAYERS
from games.engine.options import BaseOptions
from games.models import DailyRun, Match, Player, Seat
from games.models.match import DRILL_OF
from games.services.common import locks, site
from games.services.common.refusals import Refused
from games.services.matches import access, faces, lobby
from games.services.matches.changing import locked_player
from games.services.storage import store
from games.variants import PRESETS

DAILY = PRESETS["one_pile"]


@transaction.atomic
def daily(player: Player, name: str = "") -> Match:
    """The player's attempt at today's run, started if they have none."""
    player, today = locked_player(player), site.today()
    if attempt := access.attempt_at(today, player):
        return attempt
    drawn, is_new = DailyRun.objects.get_or_create(day=today, defaults={"run": lambda: DAILY.drawn(SystemRandom()).run})
    if is_new:
        DailyRun.objects.filter(day__lt=today).delete()
    return _start(player, DAILY.with_run(tuple(drawn.run)), name, day=today, first_attempt=True)


def race(source: Match, player: Player, name: str = "") -> Match:
    """Play a finished match's run against the ghosts of its players. A repeat leads to the race that is under way."""
    require_finished_run(source)
    log = store.read_log(source)
    with transaction.atomic():
        # Or it could be erased meanwhile, and leave its names behind in the ghosts.
        if not locks.hold(Match.objects.filter(pk=source.pk)):
            raise Refused("not_found", _("This table is gone."), HTTPStatus.NOT_FOUND)
        people = [player.pk, *(seat.sibling_id or seat.player_id or seat.ghost_of_id for seat in source.seats.all())]
        # The seats are read afterwards, with the names that they have by then.
        locks.players(people)
        player = locked_player(player)
        access.require_of_its_club(source, player)
        attempt = access.attempt_at(source.day, player) if source.day else None
        if attempt and attempt.status != Match.Status.ENDED:
            return attempt
        if under_way := source.races.filter(ended_at=None, seats__player=player, seats__left=False).first():
            return under_way
        presses = ghosts.presses(log)
        best_first = sorted(Seat.objects.filter(match=source), key=lambda seat: (seat.place or 0, seat.number))
        day = source.day if source.day == site.today() else None
        private = source.visibility == Match.Visibility.PRIVATE or access.is_withdrawn(source)
        return _start(
            player,
            source.options.with_run(log.final_state().run),
            name,
            [_ghost(seat, presses[seat.number]) for seat in best_first[: MAX_PLAYERS - 1]],
            raced=source,
            club_id=source.club_id,
            day=day,
            first_attempt=bool(day and not attempt),
            visibility=Match.Visibility.PRIVATE if private else Match.Visibility.LINK,
        )


@transaction.atomic
def drill(source: Match, player: Player) -> Match:
    """Practise with a run that dwells on what this device's players missed."""
    require_finished_run(source)
    assert source.deck
    player = locked_player(player)
    seats = source.seats.filter(player=player)
    missed = {source.deck.cards[card].group for seat in seats for card, _other in seat.result.missed}
    if not missed:
        raise Refused("nothing_missed", _("You missed no pair in that match."), match=source)
    return start_once(player, source.options.drawn(SystemRandom(), dwell_on=missed), DRILL_OF + source.code)


def start_once(player: Player, options: BaseOptions, once: str, **fields: object) -> Match:
    """For a caller who has locked the player. While one with the same `once` is under way, that is the answer."""
    if under_way := player.owned_matches.filter(opened_with=once, ended_at=None, owner_left=False).first():
        return under_way
    return _start(player, options, "", (), opened_with=once, **fields)


def require_finished_run(source: Match) -> None:
    if not source.options.game.draw_run:
        raise Refused("not_one_pile", _("That takes a match of One pile."), match=source)
    if source.status != Match.Status.ENDED:
        raise Refused("not_ended", _("This match has not ended yet."), match=source)


def _ghost(seat: Seat, presses: list[tuple[int, int]]) -> Seat:
    return Seat(
        name=seat.name,
        animal=seat.animal if seat.is_bot else seat.face,
        bot_level=seat.bot_level or Seat.Level.STEADY,
        handicap_ms=seat.handicap_ms,
        shared=seat.shared and not seat.sibling_id,
        presses=presses,
        ghost_of_id=seat.sibling_id or seat.player_id or seat.ghost_of_id,
    )


def _start(player: Player, options: BaseOptions, name: str, others: Sequence[Seat] = (), **fields: object) -> Match:
    match = lobby.new_match(options, owner=player, creator=player, size=1 + len(others), **fields)
    for number, seat in enumerate(others, start=1):
        seat.match, seat.number = match, number
    Seat.objects.bulk_create(others)
    match.seats.create(number=0, player=player, name=name or player.name, animal=faces.for_new_seat(match, player))
    lobby.start(match, player)
    return match
