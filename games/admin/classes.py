from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.admin.actions import Done, row_action, staff
from games.admin.base import Button, LiveFilter, ReadOnlyAdmin
from games.admin.display import link, table
from games.admin.matches import state
from games.models import Classroom, Member, Player, codes
from games.services.classes import overview, roll, rounds
from games.services.retention import erasing

MATCHES_SHOWN = 100


class HandOnForm(forms.Form):
    username = forms.CharField(label="To which account?", help_text="Its username.", max_length=150)

    def clean_username(self) -> Player:
        account = Player.objects.account_named(self.cleaned_data["username"])
        if account is None or account.is_banned:
            raise forms.ValidationError("There is no such account, or it is banned.")
        return account


@row_action(
    "Hand on",
    permission="appoint",
    obstacle=lambda _, row: "This is a club’s lesson. Hand the club on." if row.club_id else "",
    confirm="This account will run the class and have its report. Whoever opened it no longer will.",
    form=HandOnForm,
)
def hand_on(request: HttpRequest, classroom: Classroom, username: Player) -> Done:
    roll.hand_on(classroom, username)
    return Done(f"Handed the class on to player {username.pk}.")


@row_action(
    "End the class",
    obstacle=lambda _, row: "This class has ended already." if row.status == Classroom.Status.ENDED else "",
    confirm="Every table stops, and nobody else can join. Its owner keeps the report.",
)
def end(request: HttpRequest, classroom: Classroom) -> Done:
    rounds.end(classroom, classroom.owner)
    return Done("Ended the class.")


@row_action(
    "Delete",
    permission="erase",
    obstacle=lambda _, row: "" if row.status == Classroom.Status.ENDED else "End the class before you delete it.",
    confirm="This cannot be undone.",
    erases=lambda row: erasing.of_classes(Classroom.objects.filter(pk=row.pk)),
)
def delete(request: HttpRequest, classroom: Classroom) -> Done:
    return Done("Deleted the class.")


class ClassAdmin(ReadOnlyAdmin):
    row_actions = [end, hand_on, delete]
    actions = [end]
    list_display = ["code", "status", "progress", "players", "plays", "opened_by", "created_at"]
    list_filter = [LiveFilter, "status"]
    list_select_related = ["owner"]
    search_fields = ["code"]
    search_help_text = "Code, or a name in the class"
    fields = [
        "status",
        "progress",
        "opened_by",
        "club",
        "plays",
        "names",
        "locked",
        "created_at",
        "its_members",
        "its_matches",
    ]

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return staff(request).is_superuser

    def get_queryset(self, request: HttpRequest) -> QuerySet[Classroom]:
        members = Member.objects.filter(classroom=OuterRef("pk"), removed=False).order_by().values("classroom")
        classes: QuerySet[Classroom] = super().get_queryset(request)
        return classes.annotate(size=Subquery(members.annotate(size=Count("*")).values("size")))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if (by_code := queryset.filter(code=codes.tidy(term))).exists():
            return by_code, False
        return queryset.filter(pk__in=Member.objects.filter(name__icontains=term).values("classroom")), False

    def get_buttons(self, request: HttpRequest, row: Classroom) -> dict[str, list[Button]]:
        projector = Button("Projector", reverse("class_screen", args=[row.code]))
        return {"": [projector, *self.action_buttons(request, row, self.row_actions)]}

    @admin.display(description="Round")
    def progress(self, classroom: Classroom) -> str:
        return f"{classroom.round} of {classroom.rounds}"

    def players(self, classroom: Any) -> int:
        return classroom.size or 0

    def plays(self, classroom: Classroom) -> str:
        return format_html("<bdi>{}</bdi>", overview.title_of(classroom))

    def opened_by(self, classroom: Classroom) -> str:
        return link(classroom.owner)

    @admin.display(description="Members")
    def its_members(self, classroom: Classroom) -> str:
        def cells(member: Member) -> list[str]:
            gone = "Removed" if member.removed else "Left" if member.left else "-"
            return [member.name, link(member.player) if member.player else "Deleted", gone]

        members = classroom.members.select_related("player")
        return table("Members", ["Name in the class", "Player", "Gone"], map(cells, members))

    @admin.display(description="Latest matches")
    def its_matches(self, classroom: Classroom) -> str:
        matches = classroom.matches.prefetch_related("seats").order_by("-pk")[:MATCHES_SHOWN]
        rows = (
            [link(match), match.round or "Practice", state(match), ", ".join(seat.name for seat in match.seats.all())]
            for match in matches
        )
        return table("Matches", ["Match", "Round", "Status", "Players"], rows)
