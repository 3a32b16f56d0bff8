"""A club's one table. It is an ordinary match, and Play leads everybody to it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.options import BaseOptions
from games.models import Club, ClubMember, Match, Player, Seat
from games.services.clubs import access
from games.services.common.refusals import Refused
from games.services.decks import home_made
from games.services.matches import interruptions, lobby, rematches
from games.services.matches.changing import changing
from games.variants import PRESETS

# Within this, Play carries on the same sitting: its seats and its score. After it, a table has been left.
SITTING = timedelta(hours=1)
FIRST_GAME = "classic"


class Wishes(NamedTuple):
    """For a table that has to be opened. Without `options`, it has last time's game."""

    options: BaseOptions | None = None
    size: int = 4
    bots: int = 0
    bot_level: str = Seat.Level.STEADY


def is_open(table: Match) -> bool:
    if table.status == Match.Status.ENDED or table.hidden or table.stop_reason:
        return False
    if table.status == Match.Status.WAITING:
        return table.seen_at > timezone.now() - SITTING
    has_people = any(seat.player_id and not seat.left for seat in table.seats.all())
    return has_people and (table.status == Match.Status.PLAYING or _is_recent(table.paused_at))


def play(me: ClubMember, wishes: Wishes | None = None, name: str = "", siblings: Sequence[Player] = ()) -> Match:
    """Seats them if it can. At a table that is under way, full or locked, they watch."""
    # Two who press at the same instant queue here.
    with access.changing(me, as_leader=False, is_news=False) as club:
        table = _table(club, me.player, wishes, name)
    try:
        rematches.make_seat(table, me.player, name)
    except Refused as refusal:
        if refusal.code not in ("started", "table_full", "locked"):
            raise
        return table
    for sibling in siblings:
        lobby.seat_sibling(table, me.player, sibling)
    _let_leader_run(table, me)
    if table.series:
        with suppress(Refused):
            rematches.sit_down(table, me.player)
    return table


def play_again(match: Match, player: Player, name: str = "") -> Match:
    """From any of the club's tables, of whatever age. Whoever ran that one without playing is not seated."""
    me = ClubMember.objects.filter(club=match.club_id or 0, player=player).first()
    if me is None:
        raise access.not_yours()
    if match.status != Match.Status.ENDED:
        raise Refused("not_ended", _("A rematch comes after a match that was played to its end here."), match=match)
    if match.has_controls(player) and not match.seats.filter(player=player).exists():
        with access.changing(me, as_leader=False, is_news=False) as club:
            return _table(club, player, None, name)
    return play(me, name=name)


def _table(club: Club, player: Player, wishes: Wishes | None, name: str) -> Match:
    last = Match.objects.tables_of(club).last()
    if last and is_open(last):
        return last
    if last and not wishes and _is_recent(last.ended_at) and not last.hidden:
        return rematches.carry_on(last, player)
    wishes = wishes or Wishes()
    options = wishes.options or _game_of(last)
    if last and last.status == Match.Status.WAITING and not last.hidden:
        return _clear(last, player, options, wishes)
    if last and last.status == Match.Status.PAUSED:
        interruptions.stop(last, "abandoned")
    size = max(wishes.size, options.game.min_players)
    return lobby.open_room(
        player,
        options,
        size=size,
        bots=wishes.bots,
        bot_level=wishes.bot_level,
        name=name,
        club=club,
        is_club_table=True,
    )


def _game_of(last: Match | None) -> BaseOptions:
    with suppress(Refused):
        if last:
            home_made.require_not_removed(last.deck)
            return rematches.with_newer_cards(last) or last.options.with_run(None)
    return PRESETS[FIRST_GAME]


def _clear(room: Match, player: Player, options: BaseOptions, wishes: Wishes) -> Match:
    """A waiting room from another day is used again, so that a page which still shows it leads to today's table."""
    with changing(room) as room:
        if room.status == Match.Status.WAITING:
            room.seats.all().delete()
            room.removed.clear()
            room.options, room.size = options, max(wishes.size, options.game.min_players)
            room.owner = room.creator = player
            room.owner_left, room.locked, room.series, room.seen_at = False, False, None, timezone.now()
            for _bot in range(wishes.bots):
                lobby.seat_bot(room, wishes.bot_level)
    return room


def _let_leader_run(table: Match, me: ClubMember) -> None:
    """A five-year-old may be the first to press Play. A leader who follows can take the controls."""
    with changing(table) as table:
        if me.is_leader and table.status == Match.Status.WAITING and (not table.owner or table.owner.child_of_id):
            table.owner, table.owner_left = me.player, False


def _is_recent(moment: datetime | None) -> bool:
    return moment is not None and moment > timezone.now() - SITTING
