"""Filing a report, and closing a report or a flag. Neither does anything to a player or a match."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.engine.deck import Deck
from games.models import HomeMadeDeck, Match, Picture, Player, Report, Seat
from games.models.concerns import Concern
from games.services.common import locks
from games.services.moderation import seats


@transaction.atomic
def report(match: Match, seat: Seat | None, reason: str, sent_before: Collection[int] = ()) -> Report:
    """Report a seat, or the whole match. An open report that says the same is counted up, once for each sender.

    The seat need not be stored: a player who was removed has none any more.
    """
    # The lock makes a class that reports at the same moment queue up behind one row.
    locked = Match.objects.select_for_update(no_key=True).filter(pk=match.pk).first()
    player_id, name, shared = None, "", False
    if seat:
        # Its player may have been renamed, merged or deleted since it was read.
        seat = Seat.objects.filter(pk=seat.pk).first() or seat
        behind = seat.sibling_id or seat.player_id or seat.ghost_of_id
        player_id, name, shared = (
            behind and _lock(behind).pk,
            seat.name,
            not seat.sibling_id and seats.is_second_player(seat),
        )
    who = {"player_id": player_id, "name": name, "shared": shared}
    return _file(sent_before, match=locked, code=match.code, **who, reason=reason)


@transaction.atomic
def report_player(player: Player, reason: str, sent_before: Collection[int] = ()) -> Report:
    """Report somebody who was seen on the leaderboard, and at no table."""
    return _file(sent_before, code="", player=player, name=_lock(player.pk).name, reason=reason)


@transaction.atomic
def report_deck(deck: Deck, match: Match | None, reason: str, sent_before: Collection[int] = ()) -> Report:
    """Report a deck as it is on its page, or a match's copy of it. The report's player is its maker."""
    locked = match and Match.objects.select_for_update(no_key=True).filter(pk=match.pk).first()
    makers = HomeMadeDeck.objects.filter(key=deck.key).values("maker")
    maker = next(iter(locks.players(makers).values()), None)
    where = {"match": locked, "code": match.code if match else ""}
    who = {"player": maker, "name": maker.name if maker else ""}
    seen = {"title": deck.title, "groups": deck.cells}
    filed = _file(sent_before, **where, **who, reason=reason, deck_key=deck.key, deck_seen=seen)
    shown = (
        Picture.objects.filter(stored_decks=match.stored_deck_id)
        if match
        else Picture.objects.filter(decks__key=deck.key)
    )
    filed.pictures.add(*shown.lock())
    return filed


def _lock(player_id: int) -> Player:
    if player := locks.players([player_id]).get(player_id):
        return player
    raise locks.player_gone()


def _file(sent_before: Collection[int], **same: object) -> Report:
    found = Report.objects.filter(status=Report.Status.OPEN, **{"deck_key": "", **same}).first()
    if found is None:
        return Report.objects.create(**same)
    if found.pk not in sent_before:
        Report.objects.filter(pk=found.pk).update(times=F("times") + 1)
    return found


def close(concern: Concern, status: str, moderator: Player) -> None:
    concern.status, concern.closed_by, concern.closed_at = status, moderator, timezone.now()
    concern.save(update_fields=["status", "closed_by", "closed_at"])
