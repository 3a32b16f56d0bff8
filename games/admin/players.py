from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from games.admin.base import RECENT, Section, badge, page_of
from games.admin.tools import Done, Tool
from games.forms.fields import NameField
from games.models import Player
from games.services import links
from games.services.moderation import sanctions
from games.services.people import credentials, names, players

BAN_LENGTHS = {1: "1 hour", 24: "1 day", 7 * 24: "1 week", 30 * 24: "30 days", 365 * 24: "1 year"}


class PlayerTool(Tool[Player]):
    def obstacle(self, user: Player, row: Player) -> str:
        if (row.is_staff or row.is_superuser) and not user.is_superuser:
            return "Only an administrator can do that to a member of staff."
        return ""


class Rename(PlayerTool):
    class Form(forms.Form):
        name = NameField(label="New name", required=True)

    slug, label, icon, form_class = "rename", "Rename", "user", Form
    explanation = (
        "The new name replaces the old one at every table and in every replay, for all who share their device."
    )

    def initial(self, row: Player) -> dict[str, Any]:
        return {"name": names.made_up_name()}

    def act(self, request: HttpRequest, row: Player, fields: dict[str, Any]) -> Done:
        old = row.name
        players.rename(row, fields["name"])
        return Done(f"Renamed from “{old}” to “{row.name}”.")


class Ban(PlayerTool):
    class Form(forms.Form):
        hours = forms.TypedChoiceField(
            label="For how long?", choices=BAN_LENGTHS, coerce=int, initial=24, widget=forms.RadioSelect
        )
        reason = forms.CharField(max_length=200, help_text="The player reads this, and may be a child.")

    slug, label, icon, form_class, is_drastic = "ban", "Ban", "lock", Form, True
    explanation = "They are disconnected at once, and cannot play until the ban ends. It replaces any earlier ban."

    def obstacle(self, user: Player, row: Player) -> str:
        return "A member of staff cannot be banned." if row.is_staff or row.is_superuser else ""

    def act(self, request: HttpRequest, row: Player, fields: dict[str, Any]) -> Done:
        sanctions.ban(row, timedelta(hours=fields["hours"]), fields["reason"])
        return Done(f"Banned for {BAN_LENGTHS[fields['hours']]}: {fields['reason']}")


class Unban(PlayerTool):
    slug, label, icon, in_bulk = "unban", "Lift the ban", "check", True

    def obstacle(self, user: Player, row: Player) -> str:
        return super().obstacle(user, row) if row.is_banned else "This player is not banned."

    def act(self, request: HttpRequest, row: Player, fields: dict[str, Any]) -> Done:
        sanctions.unban(row)
        return Done("Lifted the ban.")


class IssueRecoveryCode(PlayerTool):
    slug, label, icon = "recovery_code", "Issue a recovery code", "keyboard"
    explanation = (
        "Whoever has the code can set a new password and take over the account, so be sure who is asking. "
        "Any earlier code stops working."
    )

    def obstacle(self, user: Player, row: Player) -> str:
        return "A guest has no password to recover." if row.is_guest else super().obstacle(user, row)

    def act(self, request: HttpRequest, row: Player, fields: dict[str, Any]) -> Done:
        context = {
            **admin.site.each_context(request),
            "title": f"Recovery code for {row}",
            "row": row,
            "back": page_of(row),
            "code": credentials.issue_recovery_code(row),
            "address": links.shareable(request, reverse("recover")),
        }
        return Done("Issued a recovery code.", response=TemplateResponse(request, "admin/recovery_code.html", context))


class RoleTool(PlayerTool):
    def is_for(self, user: Player, model: type[Player]) -> bool:
        return user.is_superuser


class Appoint(RoleTool):
    slug, label, icon = "appoint", "Make a moderator", "star"
    explanation = (
        "They will be able to open every match, private ones too, and to rename and ban players and issue recovery "
        "codes. Their own recovery code stops working."
    )

    def obstacle(self, user: Player, row: Player) -> str:
        if row.is_staff:
            return "This player is a member of staff already."
        return "A moderator needs an account that is not banned." if row.is_guest or row.is_banned else ""

    def act(self, request: HttpRequest, row: Player, fields: dict[str, Any]) -> Done:
        sanctions.appoint(row)
        return Done("Made a moderator.")


class StandDown(RoleTool):
    slug, label, icon = "stand_down", "Remove as moderator", "minus"
    explanation = "They keep their account, and what they did stays in the history."

    def obstacle(self, user: Player, row: Player) -> str:
        return "" if row.is_staff and not row.is_superuser else "This player is not a moderator."

    def act(self, request: HttpRequest, row: Player, fields: dict[str, Any]) -> Done:
        sanctions.stand_down(row)
        return Done("Removed as moderator.")


class Delete(PlayerTool):
    slug, label, icon, right, is_drastic = "delete", "Delete", "trash", "delete", True
    explanation = (
        "This cannot be undone. Other people's replays stay whole, without this name. Reports and flags about the "
        "player go too, and so does their part of the history if they were ever a moderator."
    )

    def obstacle(self, user: Player, row: Player) -> str:
        return "A member of staff cannot be deleted." if row.is_staff or row.is_superuser else ""

    def act(self, request: HttpRequest, row: Player, fields: dict[str, Any]) -> Done:
        players.delete(row)
        # The history is written next, and must not bring the name back.
        row.name = f"Deleted player {row.pk}"
        return Done("Deleted the player.")


class KindFilter(admin.SimpleListFilter):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("account", "Accounts"), ("guest", "Guests"), ("banned", "Banned"), ("staff", "Staff")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        conditions: dict[str | None, dict[str, Any]] = {
            "account": {"is_guest": False},
            "guest": {"is_guest": True},
            "banned": {"banned_until__gt": timezone.now()},
            "staff": {"is_staff": True},
        }
        return queryset.filter(**conditions.get(self.value(), {}))


@admin.display(description="Standing")
def standing(player: Player) -> str:
    if player.is_banned:
        return badge(f"Banned until {player.banned_until:%d %b %Y %H:%M}", "error")
    if player.is_staff:
        return badge("Administrator" if player.is_superuser else "Moderator", "info")
    return ""


class PlayerAdmin(Section[Player]):
    icon = "users"
    tools = [Rename(), Ban(), Unban(), IssueRecoveryCode(), Appoint(), StandDown(), Delete()]
    list_display = ["name", "account", standing, "joined"]
    list_filter = [KindFilter]
    search_fields = ["name", "username"]
    search_help_text = "Name or username"
    sortable_by = ["name", "joined"]

    @admin.display(description="Username")
    def account(self, player: Player) -> str:
        return badge("Guest") if player.is_guest else player.username

    @admin.display(description="Joined", ordering="date_joined")
    def joined(self, player: Player) -> str:
        return f"{player.date_joined:%d %b %Y}"

    def details(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        return {
            "state": standing(row),
            "seats": row.seats.select_related("match").order_by("-id")[:RECENT],
            "concerns": [*row.reports.order_by("-id")[:RECENT], *row.flags.order_by("-id")[:RECENT]],
        }
