"""The next match for the same people, with the same options and a running score. Any match of a series leads to it."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.engine.options import BaseOptions
from games.models import Match, Player, Seat
from games.services.common import locks, notify, site
from games.services.common.refusals import Refused
from games.services.decks import home_made
from games.services.matches import lobby
from games.services.matches.capacity import require_capacity
from games.services.matches.changing import changing, locked_match, locked_player
from games.services.storage import store

# A watcher's page asks for its seat at once, and must not take that of a player who is a moment slower.
ON_THE_WAY_FOR = timedelta(seconds=10)


def next_match(
    match: Match, player: Player, name: str = "", known_as: Collection[int] = (), *, newer_cards: bool = False
) -> Match:
    """The series' open table, opened if need be, with this player in it if it has not started without them."""
    if match.visibility == Match.Visibility.PUBLIC:
        site.require_strangers(player)
    with changing(match) as match:
        if match.status != Match.Status.ENDED or match.origin != Match.Origin.PLAYED:
            raise Refused("not_ended", _("A rematch comes after a match that was played to its end here."), match=match)
        rematch = _carry_on(match, player, known_as, newer_cards)
    runs_without_playing = match.has_controls(player) and not match.seats.filter(player=player).exists()
    if rematch.status == Match.Status.WAITING and not runs_without_playing:
        sit_down(rematch, player, name, known_as)
    return rematch


def open_now(match: Match) -> Match | None:
    """The later match of its series that is waiting or under way."""
    latest = match.latest
    return latest if latest != match and latest.status != Match.Status.ENDED else None


def may_ask(match: Match, player_id: int | None) -> bool:
    """Whether they may open the series' next table."""
    latest = match.latest
    if player_id is None or not match.policy.is_run_from_table or _shuts_out(latest, [player_id]):
        return False
    return (
        match.is_club_table
        or _belongs(latest, player_id)
        or (
            (not latest.locked or open_now(match) is not None)
            and (_belongs(match, player_id) or player_id in match.regulars)
        )
    )


def prospect(match: Match, player_id: int | None) -> Literal["play", "watch"] | None:
    """What the next match has for this person, so that no page promises more."""
    if not match.policy.is_run_from_table or _shuts_out(match.latest, [player_id]):
        return None
    if (rematch := open_now(match)) is None:
        has_room = not match.latest.locked and len(_staying(match.latest)) < MAX_PLAYERS
        return "play" if has_room or may_ask(match, player_id) else None
    if not rematch.admits(player_id):
        return None
    taken = sum(not seat.held for seat in rematch.seats.all())
    has_room = rematch.status == Match.Status.WAITING and not rematch.locked and taken < MAX_PLAYERS
    return "play" if has_room or rematch.involves(player_id) else "watch"


def with_newer_cards(match: Match) -> BaseOptions | None:
    """Its options, if the maker of its deck has edited that since."""
    if not match.deck or not (deck := home_made.newer_than(match.deck)):
        return None
    options = match.options.with_run(None)
    is_harder_to_read = deck.pace_ms > match.deck.pace_ms
    return replace(options, deck=deck, pace_ms=max(options.pace_ms, deck.pace_ms * is_harder_to_read))


def carry_on(last: Match, player: Player) -> Match:
    """The table after a club's last, for a caller who has locked the club."""
    with changing(last) as last:
        return _carry_on(last, player, (), newer_cards=True)


def sit_down(rematch: Match, player: Player, name: str = "", known_as: Collection[int] = ()) -> None:
    make_seat(rematch, player, name, known_as)
    if rematch.options.junior:
        _start_once_all_are_there(rematch)


def _belongs(match: Match, player_id: int) -> bool:
    return player_id in (match.owner_id, match.creator_id, *(seat.player_id for seat in _staying(match)))


def _shuts_out(match: Match, known_as: Collection[int | None]) -> bool:
    """An earlier link is no way round a removal, or round a moderator."""
    return match.hidden or (any(each.pk in known_as for each in match.removed.all()) and match.owner_id not in known_as)


def _carry_on(match: Match, player: Player, known_as: Collection[int], newer_cards: bool) -> Match:
    """The open table, for a caller who is `changing` the match. By whichever link, all queue for the series' last."""
    last = match
    while last.latest != last:
        last = locked_match(last.latest)
    if _shuts_out(last, [player.pk]) or (not _belongs(last, player.pk) and _shuts_out(last, known_as)):
        raise Refused("removed", _("You cannot join this table."), HTTPStatus.FORBIDDEN)
    if last.status != Match.Status.ENDED:
        return last
    if not may_ask(match, player.pk):
        message = _("The players have not asked for a rematch yet.")
        raise Refused("not_playing", message, HTTPStatus.FORBIDDEN, match=match)
    last.series = last.series or last.pk
    last.rematch = _open(last, player, (newer_cards and with_newer_cards(last)) or last.options.with_run(None))
    if last != match:
        last.save(update_fields=["rematch"])
        notify.match_changed(last)
    notify.series_changed(last)
    return last.rematch


def _staying(match: Match, asker_id: int | None = None) -> list[Seat]:
    """Whoever gives up sees the result with the others, and may well want another try."""
    gave_up = match.stop_reason == "gave_up"
    seats = (seat for seat in match.seats.all() if not seat.is_ghost)
    return [
        seat
        for seat in seats
        if seat.is_bot or (seat.player_id and (gave_up or not seat.left or seat.player_id == asker_id))
    ]


def _open(match: Match, player: Player, options: BaseOptions) -> Match:
    require_capacity()
    people = [player.pk, match.owner_id, match.creator_id, *match.seats.values_list("player", flat=True)]
    people += match.seats.values_list("sibling", flat=True)
    # Their seats are read afterwards, with the names that they have by then.
    welcome = {person.pk for person in locks.players(people).values() if not person.is_banned}
    if match.club_id:
        welcome &= match.club_people
    player = locked_player(player)
    owner_id = next((pk for pk in (match.owner_id, match.creator_id) if pk in welcome), player.pk)
    owner_left = match.owner_left and owner_id == match.owner_id and owner_id != player.pk
    creator_id = match.creator_id if match.creator_id in welcome and owner_id != player.pk else player.pk
    rematch = lobby.new_match(
        options,
        series=match.series,
        club_id=match.club_id,
        is_club_table=match.is_club_table,
        owner_id=owner_id,
        owner_left=owner_left,
        creator_id=creator_id,
        size=match.room_size or match.size,
        visibility=match.visibility,
        locked=match.locked,
    )
    rematch.removed.set(match.removed.all())
    handicaps = store.read_log(match).final_state().rematch_handicaps
    own = {seat.player_id: seat for seat in match.seats.filter(shared=False).order_by("-pk")}
    seats = Seat.objects.bulk_create(
        Seat(
            match=rematch,
            number=seat.number,
            player_id=seat.player_id,
            sibling_id=seat.sibling_id,
            name=seat.name,
            animal=seat.animal,
            bot_level=seat.bot_level,
            handicap_ms=handicaps[seat.number],
            held=seat.player_id not in (None, player.pk),
            shared=not seat.is_bot and seat != own.get(seat.player_id),
            earlier_wins=seat.wins,
        )
        for seat in _staying(match, player.pk)
        if seat.is_bot or welcome >= {seat.player_id, seat.sibling_id or seat.player_id}
    )
    # With nobody to wait for, a child who cannot read need not find a second button.
    alone = not match.watchers and not match.is_club_table and not any(seat.held for seat in seats)
    is_in_it = match.involves(player.pk)
    if alone and is_in_it and len(seats) >= match.min_players and rematch.is_run_by(player):
        lobby.start(rematch, player)
        rematch.refresh_from_db()
    return rematch


@transaction.atomic
def make_seat(rematch: Match, player: Player, name: str = "", known_as: Collection[int] = ()) -> None:
    """A table that is full grows by one."""
    with changing(rematch) as rematch:
        if rematch.status != Match.Status.WAITING:
            return
        newcomer = not rematch.seats_of(player)
        absent = rematch.created_at < timezone.now() - ON_THE_WAY_FOR and rematch.seats.filter(held=True).exists()
        if newcomer and not absent and rematch.seats.count() == rematch.size < MAX_PLAYERS:
            rematch.size += 1
    lobby.join(rematch, player, name, known_as=known_as)
    # Their seat may have gone to somebody else while they were away, but their score has not.
    played = player.seats.filter(match__series=rematch.series, shared=False).exclude(match=rematch)
    if newcomer and rematch.series and (earlier := played.order_by("-match", "pk").first()):
        rematch.seats.filter(player=player).update(earlier_wins=earlier.wins)


def _start_once_all_are_there(rematch: Match) -> None:
    """Junior's players cannot read a waiting room. If the site is full they stay in it, and Start says why."""
    with suppress(Refused), changing(rematch) as rematch:
        came_back = rematch.status == Match.Status.WAITING and not rematch.seats.filter(held=True).exists()
        previous = Match.objects.filter(rematch=rematch).first()
        # Somebody who watched may be about to ask for a seat.
        if previous and previous.watchers:
            return
        if came_back and rematch.seats.count() >= (previous.seats.count() if previous else MIN_PLAYERS):
            lobby.deal(rematch)
