"""The moderators' record of a player: reports, flags and the admin's History. It outlasts the player, not the name."""

import re
import secrets

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet

from games.models import Flag, Player, Report

RENAMED = re.compile(r"Renamed from “(.*)” to “(.*)”\.")


def history_of(player: Player) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk))


def keep_without_name(player: Player) -> None:
    """Hand all that was said about them, and all that they did as staff, to a row that nobody can sign in as."""
    parts: list[tuple[QuerySet[Report | Flag | LogEntry], str]] = [
        (LogEntry.objects.filter(user=player), "user"),
        *(
            (model.objects.filter(**{field: player}), field)
            for model in (Report, Flag)
            for field in ("player", "closed_by")
        ),
    ]
    entries = list(history_of(player))
    if not entries and not any(rows.exists() for rows, _ in parts):
        return
    nobody = Player.objects.create_user(
        f"deleted-{secrets.token_hex(12)}", name=f"Deleted player {player.pk}", is_guest=True, is_active=False
    )
    names = _names_of(player, entries)
    for entry in entries:
        message = RENAMED.sub("Renamed.", entry.change_message)
        # What comes first says what was done, whatever the player called themselves.
        action, gap, rest = message.partition(": " if ": " in message else " ")
        entry.change_message = action + gap + names.sub("…", rest)
        entry.object_id, entry.object_repr = str(nobody.pk), nobody.name
        entry.save()
    player.reports.update(name=nobody.name)
    for rows, field in parts:
        rows.update(**{field: nobody})


def _names_of(player: Player, entries: list[LogEntry]) -> re.Pattern[str]:
    names = {player.name, player.username, player.email, *(entry.object_repr for entry in entries)}
    names.update(player.seats.values_list("name", flat=True), player.reports.values_list("name", flat=True))
    names.update(name for entry in entries for pair in RENAMED.findall(entry.change_message) for name in pair)
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)
