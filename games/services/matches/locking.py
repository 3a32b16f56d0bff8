"""Holding a player still. The order is that of all who take a seat or end a match: matches by id, then players."""

from collections.abc import Sequence
from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Match, Player, Seat
from games.services.refusals import Refused


def matches_naming(*people: Player, also: Sequence[str] = ()) -> QuerySet[Match]:
    """Those in which one of them has a seat, or any other part that the match's row records."""
    seated = Seat.objects.filter(player__in=people).order_by().values("match")
    parts = [field.name for field in Match._meta.fields if field.related_model is Player]
    # As a union, each part uses its index.
    others = [Match.objects.filter(**{f"{part}__in": people}).values("pk") for part in [*parts, *also]]
    return Match.objects.filter(pk__in=seated.union(*others))


def unfinished_matches(*people: Player) -> list[Match]:
    return list(matches_naming(*people).exclude(status=Match.Status.ENDED).order_by("pk"))


def lock_players(*people: Player, deleting: bool = False) -> dict[int, Player]:
    """Fresh rows of those who still exist, locked with all their matches until the caller's transaction ends.

    Finished matches are locked too, because a rematch or a report copies players out of one.
    """
    matches = matches_naming(*people, also=["removed"]).order_by("pk").values_list("pk", flat=True)
    rows = Player.objects.filter(pk__in=[person.pk for person in people]).order_by("pk")
    while True:
        with transaction.atomic():
            held = set(matches.select_for_update())
            players = {player.pk: player for player in rows.select_for_update(no_key=not deleting)}
            if held.issuperset(matches.all()):
                return players
            # They sat down somewhere between the two locks. Waiting for that match now could deadlock, so let go.
            transaction.set_rollback(True)


def lock_player(player: Player) -> Player:
    if fresh := lock_players(player).get(player.pk):
        return fresh
    raise player_gone()


def player_gone() -> Refused:
    return Refused("not_found", _("This player is not here any more."), HTTPStatus.NOT_FOUND)
