"""The two queues: reports and flags."""

from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.timesince import timesince

from games.admin import decks, matches, players
from games.admin.actions import Done, row_action, staff
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.display import concerns_table, latest, link, on_device_of, page_of, seats_table, table
from games.models import Flag, HomeMadeDeck, Match, Player, Report
from games.models.concerns import Concern
from games.services.moderation import concerns, sanctions
from games.services.people import sharers

CALL_TIMES = ["claimed", "observed", "allowance", "credited"]
DEVICE = "Whose device it is"


def _cannot_close(user: Player, row: Report | Flag) -> str:
    if not row.is_open:
        return "This has been closed already."
    return "Somebody else has to judge what is about you." if row.player == user and not user.is_superuser else ""


@row_action("Mark as handled", obstacle=_cannot_close)
def handle(request: HttpRequest, row: Concern) -> Done:
    concerns.close(row, Concern.Status.HANDLED, staff(request))
    return Done("Closed as handled.")


@row_action("Dismiss", obstacle=_cannot_close)
def dismiss(request: HttpRequest, row: Concern) -> Done:
    concerns.close(row, Concern.Status.DISMISSED, staff(request))
    return Done("Closed as dismissed.")


def _cannot_remove_deck(user: Player, report: Report) -> str:
    if not report.deck_key:
        return "This report is not about a deck."
    removed = HomeMadeDeck.objects.filter(key=report.deck_key, removed=True).exists()
    return "This deck is removed already." if removed else ""


@row_action("Remove the deck", permission="moderate_decks", obstacle=_cannot_remove_deck, confirm=decks.REMOVING)
def remove_deck(request: HttpRequest, report: Report) -> Done:
    """From here it also reaches the copies of a deck that its maker has deleted."""
    sanctions.remove_deck(report.deck_key)
    return Done(decks.REMOVED)


class StatusFilter(admin.SimpleListFilter):
    """A queue shows what is open until it is asked for more."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Concern.Status.choices, ("all", "All")]

    def value(self) -> str:
        return super().value() or Concern.Status.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _, *named = super().choices(changelist)
        return iter(named)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())


class ConcernAdmin(ReadOnlyAdmin):
    row_actions = [handle, dismiss]
    actions = [handle, dismiss]
    list_select_related = ["player", "match"]
    sortable_by = ["times", "age"]

    def is_done_with(self, row: Any) -> bool:
        return not type(row).objects.filter(pk=row.pk, status=Concern.Status.OPEN).exists()

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = list(super().get_fieldsets(request, obj))
        if obj.player:
            heading = DEVICE if isinstance(obj, Report) and obj.shared else "The player"
            fieldsets.append((heading, {"fields": ["player", "standing", "other_reports_and_flags"]}))
        if obj.match:
            fieldsets.append(("The match", {"fields": ["match", "match_status", "seats"]}))
        return fieldsets

    def get_buttons(self, request: HttpRequest, row: Report | Flag) -> dict[str, list[Button]]:
        """The player's and the match's actions too, which lead back here."""
        buttons, here = super().get_buttons(request, row), page_of(row)
        if row.player:
            buttons |= self._player_buttons(request, row, row.player)
        if row.match:
            owner = cast(ReadOnlyAdmin, self.admin_site.get_model_admin(Match))
            acting = owner.action_buttons(request, row.match, [matches.stop, matches.hide], here)
            buttons["The match"] = matches.watch_buttons(request, row.match) + acting
        return buttons

    def _player_buttons(self, request: HttpRequest, row: Report | Flag, player: Player) -> dict[str, list[Button]]:
        owner, here = cast(ReadOnlyAdmin, self.admin_site.get_model_admin(Player)), page_of(row)
        banning = owner.action_buttons(request, player, [players.ban, players.unban], here)
        if not (isinstance(row, Report) and row.shared):
            return {"The player": owner.action_buttons(request, player, [players.rename], here) + banning}
        actions = [players.rename_sharer] if row.name in sharers.names(player) else []
        renaming = owner.action_buttons(request, player, actions, here)
        return {"The player": [Button("Rename", f"{each.url}&report={row.pk}") for each in renaming], DEVICE: banning}

    @admin.display(description="Match")
    def where(self, row: Concern) -> str:
        if row.match:
            return link(row.match)
        if isinstance(row, Report) and not row.code:
            return "None: a deck’s page" if row.deck_key else "None: a profile"
        return "Gone"

    @admin.display(description="When", ordering="-created_at")
    def age(self, row: Concern) -> str:
        return f"{timesince(row.created_at, depth=1)} ago"

    def standing(self, row: Any) -> str:
        return players.standing(row.player)

    def other_reports_and_flags(self, row: Any) -> str:
        return concerns_table(each for each in latest(row.player.reports, row.player.flags) if each != row)

    def match_status(self, row: Any) -> str:
        return matches.state(row.match)

    def seats(self, row: Any) -> str:
        return seats_table(row.match)


class ReportAdmin(ConcernAdmin):
    row_actions = [handle, dismiss, remove_deck]
    list_display = ["reason", "about", "where", "times", "age", "status"]
    list_filter = [StatusFilter, "reason"]
    search_fields = ["name", "^code"]
    search_help_text = "Name at the table, or code"
    fields = ["reason", "about", "code", "times", "created_at", "status"]

    def has_moderate_decks_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_homemadedeck")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        first, *others = super().get_fieldsets(request, obj)
        deck = [("The deck, as it was reported", {"fields": ["deck", "cards"]})] if obj.deck_key else []
        return [first, *deck, *others]

    def about(self, report: Report) -> str:
        if report.player is None or report.deck_key:
            return report.subject
        return on_device_of(report.name, report.player) if report.shared else link(report.player, report.name)

    def deck(self, report: Any) -> str:
        title, made = report.deck_seen["title"], HomeMadeDeck.objects.filter(key=report.deck_key).first()
        if made and not made.removed:
            return link(made, title)
        return format_html("<bdi>{}</bdi> ({})", title, link(made, "removed") if made else "deleted")

    def cards(self, report: Any) -> str:
        return decks.cards_table("Cards", report.deck_seen["groups"], report.pictures.all())


class FlagAdmin(ConcernAdmin):
    list_display = ["kind", "about", "summary", "where", "times", "age", "status"]
    list_filter = [StatusFilter, "kind"]
    search_fields = ["player__name", "player__username"]
    search_help_text = "Name or username"
    fieldsets = [
        (None, {"fields": ["kind", "times", "created_at", "status"]}),
        (
            "The evidence, from the latest match",
            {
                "fields": ["summary", "evidence"],
                "description": "The player has not been told, and nothing happens unless you act. Claimed is what "
                "their device said. Observed is when the call reached the server. Allowance is how much of that "
                "their connection explains.",
            },
        ),
    ]

    @admin.display(description="Player")
    def about(self, flag: Flag) -> str:
        return link(flag.player)

    @admin.display(description="Calls")
    def evidence(self, flag: Flag) -> str:
        rows = []
        for call in flag.calls:
            event = f"Event {call['seq']}"
            if flag.match:
                event = link(flag, event, reverse("replay", args=[flag.match.code], query={"at": call["seq"]}))
            rows.append([event, call["verdict"], *(f"{call[f'{time}_ms']} ms" for time in CALL_TIMES)])
        return table("Calls", ["Call", "Verdict", *map(str.capitalize, CALL_TIMES)], rows)
