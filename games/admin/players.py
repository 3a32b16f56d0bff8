from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters

from games.admin import matches
from games.admin.actions import Done, RowAction, row_action, staff
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.display import concerns_table, latest, link, ms, page_of, table, when
from games.admin.erasing import erase_of_player
from games.admin.pages import form_page
from games.models import Player, Process
from games.services.clubs import leaders
from games.services.common.refusals import Refused
from games.services.moderation import sanctions
from games.services.people import accounts, credentials, history, names, players, sharers
from games.services.retention import erasing
from games.services.storage import ratings
from games.web.accounts.forms import TAKEN, SignUpForm
from games.web.common import links
from games.web.common.fields import NameField

BAN_LENGTHS = {1: "1 hour", 24: "1 day", 7 * 24: "1 week", 30 * 24: "30 days", 365 * 24: "1 year"}
DELETED = "This player has been deleted."


class RenameForm(forms.Form):
    name = NameField(label="New name", required=True, initial=names.made_up_name)


class RenameSharerForm(RenameForm):
    # Not a ChoiceField: on a second tap the name is no longer among the choices, and the action says so.
    old = forms.CharField(label="Who?", widget=forms.Select)
    field_order = ["old"]


class BanForm(forms.Form):
    hours = forms.TypedChoiceField(label="For how long?", choices=BAN_LENGTHS, coerce=int, initial=24)
    reason = forms.CharField(max_length=200, help_text="The player reads this, and may be a child.")


def _is_staff(player: Player) -> bool:
    return player.is_staff or player.is_superuser


def _is_deleted(player: Player) -> bool:
    """What is left of a player about whom there is a record."""
    return player.is_guest and not player.is_active


def _untouchable(player: Player, verb: str) -> str:
    if _is_deleted(player):
        return DELETED
    return f"A member of staff cannot be {verb}." if _is_staff(player) else ""


def _irreplaceable(player: Player) -> str:
    return (
        "This is the only leader of a club. Hand that on, or delete it." if leaders.led_alone(player).exists() else ""
    )


def _outranked(user: Player, player: Player) -> str:
    if _is_deleted(player):
        return DELETED
    if _is_staff(player) and not user.is_superuser:
        return "Only an administrator can do that to a member of staff."
    return ""


def _unfit_to_moderate(user: Player, player: Player) -> str:
    if player.is_staff:
        return "This player is a member of staff already."
    return "A moderator needs an account that is not banned." if player.is_guest or player.is_banned else ""


@row_action(
    "Rename",
    obstacle=_outranked,
    confirm="The new name replaces the old one at every table, in every replay and in their classes. They cannot "
    f"choose another for {players.NAME_FIXED_FOR.days} days. Others on their device keep their own names.",
    form=RenameForm,
)
def rename(request: HttpRequest, player: Player, name: str) -> Done:
    old = player.name
    if name == old and player.has_fixed_name and not history.own_seats(player).exclude(name=name).exists():
        return Done(f"Their name is now “{name}”.", is_news=False)
    players.impose_name(player, name)
    return Done(f"Renamed from “{old}” to “{name}”.")


@row_action(
    "Rename somebody else on their device",
    obstacle=lambda user, row: _outranked(user, row) if sharers.names(row) else "Nobody else has used their device.",
    confirm="The new name replaces theirs at every table, in every replay and in their classes. The player whose "
    "device it is keeps their own name.",
    form=RenameSharerForm,
)
def rename_sharer(request: HttpRequest, player: Player, old: str, name: str) -> Done:
    if not sharers.rename(player, old, name):
        raise Refused("not_possible", "Nobody else on their device has that name any more.")
    return Done(f"Renamed from “{old}” to “{name}”. That is a second player on their device.")


@row_action(
    "Ban",
    obstacle=lambda _, player: _untouchable(player, "banned"),
    confirm="They are disconnected at once, lose any seat in a waiting room, and cannot play until the ban ends. "
    "It replaces any earlier ban.",
    form=BanForm,
)
def ban(request: HttpRequest, player: Player, hours: int, reason: str) -> Done:
    sanctions.ban(player, timedelta(hours=hours), reason)
    return Done(f"Banned for {BAN_LENGTHS[hours]}: {reason}")


@row_action(
    "Lift the ban",
    obstacle=lambda user, player: _outranked(user, player) if player.is_banned else "This player is not banned.",
)
def unban(request: HttpRequest, player: Player) -> Done:
    sanctions.unban(player)
    return Done("Lifted the ban.")


@row_action(
    "Issue a recovery code",
    obstacle=lambda user, row: "A guest has no password to recover." if row.is_guest else _outranked(user, row),
    confirm="Whoever has the code can set a new password and take over the account, so be sure who is asking. "
    "Any earlier code stops working.",
)
def recovery_code(request: HttpRequest, player: Player) -> Done:
    return Done("Issued a recovery code.", response=_new_recovery_code(request, player))


def _new_recovery_code(request: HttpRequest, player: Player) -> HttpResponse:
    context = admin.site.each_context(request) | {
        "title": f"Recovery code for {player}",
        "player": player,
        "back": page_of(player),
        "code": credentials.issue_recovery_code(player),
        "address": links.shareable(request, reverse("recover")),
    }
    return TemplateResponse(request, "admin/recovery_code.html", context)


@sensitive_post_parameters()
def make_account(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("games.change_player"):
        raise PermissionDenied
    form = SignUpForm(request.POST if request.method == "POST" else None, guest=None)
    if form.is_valid():
        data = form.cleaned_data
        try:
            player = accounts.make(
                data["username"], make_password(data["password1"]), data["name"], data.get("email", "")
            )
        except IntegrityError:
            form.add_error("username", TAKEN)
        else:
            LogEntry.objects.log_actions(staff(request).pk, [player], ADDITION, "Made the account.")
            messages.success(request, "The account is made. Give them the username, the password and this code.")
            return _new_recovery_code(request, player)
    intro = "For somebody else: you stay signed in as yourself. They can change the password later."
    return form_page(request, "Make an account", form, "Make the account", intro=intro)


@row_action(
    "Make a moderator",
    permission="appoint",
    obstacle=_unfit_to_moderate,
    confirm="They will be able to open every match, private ones too, and to rename and ban players and issue "
    "recovery codes. Their own recovery code stops working.",
)
def appoint(request: HttpRequest, player: Player) -> Done:
    sanctions.appoint(player)
    return Done("Made a moderator.")


@row_action(
    "Remove as moderator",
    permission="appoint",
    obstacle=lambda _, player: "" if player.is_staff and not player.is_superuser else "This player is not a moderator.",
    confirm="They keep their account, and what they did stays in the history.",
)
def stand_down(request: HttpRequest, player: Player) -> Done:
    sanctions.stand_down(player)
    return Done("Removed as moderator.")


@row_action(
    "Delete",
    permission="erase",
    obstacle=lambda _, player: _untouchable(player, "deleted") or _irreplaceable(player),
    confirm="This cannot be undone. The matches that they played in stay whole, without this name. So do reports, "
    "flags and the history.",
    erases=erasing.with_player,
)
def delete(request: HttpRequest, player: Player) -> Done:
    players.delete(player)
    # The history is written next, and must not bring the name back.
    player.name = f"Deleted player {player.pk}"
    return Done("Deleted the player.")


class KindFilter(admin.SimpleListFilter):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("account", "Accounts"),
            ("guest", "Guests"),
            ("banned", "Banned"),
            ("staff", "Staff"),
            ("online", "Online"),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        if self.value() == "online":
            return queryset.filter(pk__in=Process.objects.players_online())
        conditions: dict[str | None, dict[str, Any]] = {
            "account": {"is_guest": False},
            "guest": {"is_guest": True},
            "banned": {"banned_until__gt": timezone.now()},
            "staff": {"is_staff": True},
        }
        return queryset.filter(**conditions.get(self.value(), {}))


def standing(player: Player) -> str:
    if _is_deleted(player):
        return "Deleted"
    if player.banned_until and player.is_banned:
        return f"Banned until {when(player.banned_until)}"
    if player.is_staff:
        return "Administrator" if player.is_superuser else "Moderator"
    return "Player"


class PlayerAdmin(ReadOnlyAdmin):
    row_actions = [rename, rename_sharer, ban, unban, recovery_code, appoint, stand_down, delete]
    actions = [unban]
    list_display = ["name", "account", "state", "date_joined"]
    list_filter = [KindFilter]
    search_fields = ["name", "username"]
    search_help_text = "Name or username"
    sortable_by = ["name", "date_joined"]

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return staff(request).is_superuser

    def get_urls(self) -> list[URLPattern]:
        return [
            path("new/", self.admin_site.admin_view(make_account), name="make_account"),
            path("<int:pk>/erase-matches/", self.admin_site.admin_view(erase_of_player), name="erase_of_player"),
            *super().get_urls(),
        ]

    def get_action_form(self, request: HttpRequest, action: RowAction, row: Player) -> forms.Form:
        form = super().get_action_form(request, action, row)
        if action is rename_sharer:
            form.fields["old"].widget.choices = [("", "Choose a name"), *((name, name) for name in sharers.names(row))]
            reported = {str(report.pk): report.name for report in row.reports.filter(shared=True)}
            form.initial["old"] = reported.get(request.GET.get("report", ""))
        return form

    def get_list_tools(self, request: HttpRequest) -> list[Button]:
        making = Button("Make an account", reverse("admin:make_account"))
        return [making] if self.has_moderate_permission(request) else []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        fields = ["account", "state"]
        if obj.is_banned:
            fields += ["ban_reason"]
        if obj.has_fixed_name:
            fields += ["name_fixed_until"]
        if not obj.is_guest:
            fields += ["has_email", "rating", "on_leaderboard"]
        if obj.in_clubs.exists():
            fields += ["clubs"]
        fields += ["date_joined", "reports_and_flags"]
        return [*fields, "latest_matches"] if request.user.has_perm("games.view_match") else fields

    def get_buttons(self, request: HttpRequest, row: Player) -> dict[str, list[Button]]:
        buttons = super().get_buttons(request, row)
        if request.user.has_perm("games.view_match"):
            url = reverse("admin:games_match_changelist", query={"seats__player": row.pk})
            buttons[""].append(Button("All their matches", url))
        if request.user.has_perm("games.delete_match"):
            buttons[""].append(Button("Erase their matches", reverse("admin:erase_of_player", args=[row.pk])))
        return buttons

    @admin.display(description="Username")
    def account(self, player: Player) -> str:
        if _is_deleted(player):
            return "-"
        if player.child_of_id:
            return "(a club’s child)"
        return "(guest)" if player.is_guest else player.username

    @admin.display(description="Standing")
    def state(self, player: Player) -> str:
        return standing(player)

    @admin.display(boolean=True)
    def has_email(self, player: Player) -> bool:
        return bool(player.email)

    def rating(self, player: Player) -> str:
        return "; ".join(f"{each} (rated matches: {each.matches})" for each in ratings.all_of(player)) or "None yet"

    def clubs(self, player: Player) -> str:
        places = player.in_clubs.select_related("club")
        return table("Clubs", ["Club", "Role"], ([link(place.club), place.get_role_display()] for place in places))

    def reports_and_flags(self, player: Player) -> str:
        return concerns_table(latest(player.reports.all(), player.flags.all()))

    def latest_matches(self, player: Player) -> str:
        rows = []
        for seat in latest(player.seats.select_related("match")):
            opened, status = when(seat.match.created_at), matches.state(seat.match)
            rows.append([link(seat.match), seat.name, opened, status, seat.place or "-", ms(seat.typical_ms)])
        return table("Latest matches", ["Match", "Name at the table", "Opened", "Status", "Place", "Typical"], rows)
