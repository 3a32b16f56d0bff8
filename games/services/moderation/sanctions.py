"""What staff can do to players, matches and decks, and who counts as a moderator."""

from datetime import timedelta

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.utils import timezone

from games.models import HomeMadeDeck, Match, Picture, Player
from games.services.common import locks, notify
from games.services.matches import interruptions
from games.services.matches.changing import changing

MODERATORS = "Moderators"
# Changing a player or a match means using the admin's tools on it: no form there edits a row.
MODERATOR_RIGHTS = [
    *("view_player", "change_player", "view_match", "change_match", "view_event"),
    *("view_report", "change_report", "view_flag", "change_flag", "view_logentry"),
    *("view_homemadedeck", "change_homemadedeck", "view_classroom", "change_classroom"),
    *("view_club", "change_club"),
    *("view_picture", "change_picture"),
]


@transaction.atomic
def ban(player: Player, length: timedelta, reason: str) -> None:
    locks.player_with_all_theirs(player)
    player.banned_until, player.ban_reason = timezone.now() + length, reason
    player.save(update_fields=["banned_until", "ban_reason"])
    for match in Match.objects.naming(player, also=["seats__sibling"]).unfinished():
        if match.status == Match.Status.WAITING and match.seats.filter(sibling=player).delete()[0]:
            notify.match_changed(match)
        if match.status == Match.Status.WAITING and (match.seats_of(player) or match.is_run_by(player)):
            interruptions.leave(match, player)
    notify.close_sockets_of_player(player.pk)


def unban(player: Player) -> None:
    player.banned_until, player.ban_reason = None, ""
    Player.objects.filter(pk=player.pk).update(banned_until=None, ban_reason="")


def set_hidden(match: Match, hidden: bool) -> None:
    with changing(match) as fresh:
        fresh.hidden = hidden


@transaction.atomic
def remove_deck(key: str) -> None:
    """Every match shows its copy to whoever has the code, so those go out of sight too."""
    for match in Match.objects.select_for_update(no_key=True).filter(deck_key=key, hidden=False).order_by("pk"):
        set_hidden(match, True)
        if match.status != Match.Status.ENDED:
            interruptions.stop(match)
    HomeMadeDeck.objects.filter(key=key).update(removed=True)


def restore_deck(key: str) -> None:
    HomeMadeDeck.objects.filter(key=key).update(removed=False)


def set_taken_down(picture: Picture, removed: bool) -> None:
    """Every deck and match that has it shows its text instead."""
    Picture.objects.filter(pk=picture.pk).update(removed=removed)


@transaction.atomic
def appoint(player: Player) -> None:
    # Another moderator may once have issued this account's recovery code, and must not hold a key to staff.
    player.is_staff, player.recovery_hash = True, ""
    player.save(update_fields=["is_staff", "recovery_hash"])
    player.groups.add(Group.objects.get(name=MODERATORS))


@transaction.atomic
def stand_down(player: Player) -> None:
    player.is_staff = False
    player.save(update_fields=["is_staff"])
    player.groups.clear()
    # A socket keeps the identity that it opened with, and staff can watch private matches.
    notify.close_sockets_of_player(player.pk)


def set_up_moderators() -> None:
    """Give the group exactly its rights, whatever it had."""
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.set(Permission.objects.filter(codename__in=MODERATOR_RIGHTS))
