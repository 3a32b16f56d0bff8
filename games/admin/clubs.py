from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from games.admin.actions import Done, row_action, staff
from games.admin.base import LiveFilter, ReadOnlyAdmin
from games.admin.classes import HandOnForm
from games.admin.display import link, table, when
from games.admin.matches import state
from games.models import Classroom, Club, ClubMember, Match, Player, codes
from games.services.clubs import access, parting
from games.web.clubs.forms import TitleField

MATCHES_SHOWN = 20


def live(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """With a lesson that is open, or a match that is being played."""
    playing = Match.objects.filter(status=Match.Status.PLAYING)
    return clubs.filter(Q(pk__in=playing.values("club")) | Q(pk__in=Classroom.objects.in_use().values("club")))


class LiveClubs(LiveFilter):
    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return live(queryset) if self.value() == "yes" else queryset


class HandClubOnForm(HandOnForm):
    alone = forms.BooleanField(label="Remove its other leaders", required=False)


class RenameForm(forms.Form):
    title = TitleField()


@row_action(
    "Hand on",
    permission="appoint",
    obstacle=lambda user, row: "",
    confirm="This account will lead the club, and see its children, their cards and their progress.",
    form=HandClubOnForm,
)
def hand_on(request: HttpRequest, club: Club, username: Player, alone: bool) -> Done:
    parting.hand_on(club, username, alone=alone)
    return Done(f"Handed the club on to player {username.pk}.")


@row_action("Rename", obstacle=lambda user, row: "", confirm="Its link stays the same.", form=RenameForm)
def rename(request: HttpRequest, club: Club, title: str) -> Done:
    with access.locked(club.pk) as club:
        club.title = title
    return Done("Renamed the club.")


@row_action(
    "Delete",
    permission="erase",
    obstacle=lambda user, row: "",
    confirm="This cannot be undone. Its leaders and members keep all that they have outside it.",
    erases=parting.what_goes_with_club,
)
def delete(request: HttpRequest, club: Club) -> Done:
    return Done("Deleted the club.")


class ClubAdmin(ReadOnlyAdmin):
    """It shows no card and no invitation: either would let staff in as somebody else."""

    row_actions = [hand_on, rename, delete]
    list_display = ["title", "size", "played_at", "created_at"]
    list_filter = [LiveClubs]
    search_fields = ["title"]
    search_help_text = "Title or key, or a name in the club"
    fields = ["title", "standings", "created_at", "played_at", "its_people", "its_matches"]

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return staff(request).is_superuser

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        people = ClubMember.objects.filter(club=OuterRef("pk")).order_by().values("club")
        clubs: QuerySet[Club] = super().get_queryset(request)
        return clubs.annotate(headcount=Subquery(people.annotate(size=Count("*")).values("size")))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        named = ClubMember.objects.filter(player__name__icontains=term).values("club")
        found = [queryset.filter(key=codes.tidy(term)), queryset.filter(title__icontains=term)]
        return found[0] | found[1] | queryset.filter(pk__in=named), False

    @admin.display(description="People")
    def size(self, club: Any) -> int:
        return club.headcount or 0

    @admin.display(description="People")
    def its_people(self, club: Club) -> str:
        people = club.people.select_related("player")
        rows = ([link(member.player), member.get_role_display(), when(member.joined_at)] for member in people)
        return table("People", ["Player", "Role", "Joined"], rows)

    @admin.display(description="Latest matches")
    def its_matches(self, club: Club) -> str:
        matches = club.matches.prefetch_related("seats").order_by("-pk")[:MATCHES_SHOWN]
        rows = ([link(match), state(match), ", ".join(seat.name for seat in match.seats.all())] for match in matches)
        return table("Matches", ["Match", "Status", "Players"], rows)
