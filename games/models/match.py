from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import outcome
from games.models import codes
from games.models.classroom import Classroom
from games.models.club import Club, ClubMember
from games.models.player import Player
from games.models.policy import PRACTICE, ROUND, USUAL, Policy
from games.models.stored_options import WithOptions
from games.variants import GAMES

if TYPE_CHECKING:
    from games.models.seat import Seat

ROOM_PARTS = ("creator", "paused_by", "classroom", "club")
# How `opened_with` begins.
DRILL_OF, SET_PRACTICE = "drill ", "practice"


class MatchQuerySet(models.QuerySet["Match"]):
    def room(self, **lookup: object) -> "Match | None":
        """One match, with who sits where and who may do what. Describing it needs no further query."""
        match = next(iter(self.filter(**lookup).prefetch_related("seats", "removed")), None)
        # Seldom are all set, and joining four wide tables costs Django more than asking for the one or two that are.
        if match and (present := [path for path in ROOM_PARTS if getattr(match, f"{path}_id")]):
            models.prefetch_related_objects([match], *present)
        if match:
            match.load_ahead()
        return match

    def with_code(self, typed: str) -> Self:
        """By its whole code, or by the short one with which that begins."""
        code = codes.tidy(typed)
        if len(code) != codes.LENGTH:
            return self.filter(code=code)
        # A range, since LIKE would not use the index.
        return self.filter(code__range=(code, code.ljust(codes.LONG_LENGTH, "Z")))

    def naming(self, *people: Player, also: Sequence[str] = ()) -> Self:
        """Those in which one of them has a seat, or any other part that the match's row records."""
        parts = ["seats__player", "owner", "creator", "paused_by", *also]
        # As a union, each part uses its index.
        first, *others = (Match.objects.filter(**{f"{part}__in": people}).values("pk") for part in parts)
        return self.filter(pk__in=first.union(*others))

    def tables_of(self, club: object) -> Self:
        return self.filter(club=club, is_club_table=True)

    def unfinished(self) -> Self:
        return self.exclude(status=Match.Status.ENDED).order_by("pk")

    def listed(self) -> Self:
        return self.filter(visibility=Match.Visibility.PUBLIC, hidden=False, unplayed=False)


class Match(WithOptions):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        PAUSED = "paused", _("Paused")
        ENDED = "ended", _("Ended")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        LINK = "link", _("Anyone with the link")
        PRIVATE = "private", _("Private")

    class Origin(models.TextChoices):
        PLAYED = "played", _("Played here")
        SIMULATED = "simulated", _("Simulated")
        IMPORTED = "imported", _("Imported")

    code = models.CharField(max_length=codes.LONG_LENGTH, unique=True, default=codes.new_long_code, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.LINK)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PLAYED)
    hidden = models.BooleanField(default=False, help_text="Only staff can open a hidden match.")
    unplayed = models.BooleanField(
        default=False, help_text="No person played in it, so it is never listed, and is pruned."
    )

    # Where its run came from, if that was fixed beforehand.
    day = models.DateField(null=True, blank=True, help_text="Set if it was started on the day whose run it plays.")
    first_attempt = models.BooleanField(default=False, help_text="Its player's, at that day's run.")
    raced = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="races")

    # A table of a class has no owner or creator. A latecomer's practice belongs to the class too, and to no round.
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, blank=True, related_name="matches")
    round = models.PositiveSmallIntegerField(null=True, blank=True)

    # Only a club's people can open its matches: its own tables, its lessons', and whatever its children play.
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="matches")
    is_club_table = models.BooleanField(default=False, help_text="Opened by its club's Play.")

    # The room.
    size = models.PositiveSmallIntegerField("seats", default=4)
    room_size = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Its seats before the deal.")
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="owned_matches")
    owner_left = models.BooleanField(default=False)
    creator = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="created_matches")
    locked = models.BooleanField(default=False)
    self_starting = models.BooleanField(default=False, help_text="Opened by looking for players.")
    opened_with = models.CharField(
        max_length=32, blank=True, default="", help_text="Tells a repeat of the request that opened it."
    )
    removed = models.ManyToManyField(Player, blank=True, related_name="removed_from")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="previous")
    series = models.BigIntegerField(null=True, blank=True, help_text="Its first match's id, once there is a rematch.")
    watchers = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When somebody was last in its waiting room.")
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes to the room, to show up a lost notice.")

    # What the host is asked to do. A pause that nobody asked for is one for absence.
    paused_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    paused_at = models.DateTimeField(null=True, blank=True)
    stop_reason = models.CharField(max_length=10, blank=True)

    # Which process may append, for as long as its lease lasts.
    host_token = models.CharField(max_length=32, blank=True)
    last_seq = models.PositiveIntegerField("events", default=0)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    end_reason = models.CharField(max_length=10, blank=True)
    duration_ms = models.PositiveIntegerField(default=0)
    rated = models.BooleanField(default=False)
    photo_finish = models.JSONField(null=True, blank=True, help_text="Its closest race, for the result page.")

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "visibility", "-ended_at"], name="match_by_status"),
            # Over all matches, SQLite would take this for lists of ended ones too, and sort ten times as slowly.
            models.Index(fields=["status", "host_token"], condition=models.Q(status="playing"), name="match_by_host"),
            models.Index(fields=["day"], condition=models.Q(first_attempt=True), name="attempt_by_day"),
            models.Index(fields=["club", "id"], condition=models.Q(is_club_table=True), name="table_by_club"),
            models.Index(fields=["series"], condition=models.Q(series__isnull=False), name="match_by_series"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def short_code(self) -> str:
        """For reading aloud. It is short enough to guess, so it opens the match only while that is in use."""
        return self.code[: codes.LENGTH]

    def load_ahead(self) -> None:
        """For a row that goes to the event loop."""
        self.load_deck()
        for name in ("latest", "regulars") if self.status == self.Status.ENDED else ("accounts",):
            getattr(self, name)
        if self.club_id:
            self.latest.club_people = self.club_people

    @cached_property
    def latest(self) -> "Match":
        """The newest match of its series, or the newest table of its club. That may be this one."""
        if not (self.series or self.is_club_table) or self.status != self.Status.ENDED:
            return self
        kin = Match.objects.tables_of(self.club_id) if self.is_club_table else Match.objects.filter(series=self.series)
        return kin.filter(pk__gt=self.pk).prefetch_related("seats", "removed").last() or self

    @cached_property
    def regulars(self) -> set[int]:
        """Whoever has played another match of its series to the end."""
        if self.series is None or self.status != self.Status.ENDED:
            return set()
        others = Match.objects.filter(series=self.series, seats__left=False, seats__place__isnull=False)
        return set(filter(None, others.exclude(pk=self.pk).values_list("seats__player", flat=True).distinct()))

    @cached_property
    def accounts(self) -> int:
        """How many of its players are signed in, or 0 if that could not make it rated."""
        people = {seat.player_id for seat in self.seats.all() if seat.player_id}
        if len(people) < 2 or not self.policy.may_be_rated:
            return 0
        return Player.objects.filter(pk__in=people, is_guest=False).count()

    @property
    def is_drill(self) -> bool:
        return self.opened_with.startswith(DRILL_OF)

    @property
    def is_race(self) -> bool:
        """Even if the match that it raced has been erased."""
        return any(seat.is_ghost for seat in self.seats.all())

    @property
    def policy(self) -> Policy:
        if self.classroom_id is None:
            return USUAL
        return ROUND if self.round else PRACTICE

    @property
    def is_set_practice(self) -> bool:
        return self.opened_with.startswith(SET_PRACTICE)

    @property
    def min_players(self) -> int:
        return GAMES[self.game].min_players

    @property
    def ending(self) -> str:
        """Names the sentence that explains its result."""
        seats = self.seats.all()
        # An imported match has no stop reason, and has places after a stop only if it was given up.
        stop_reason = self.stop_reason or ("gave_up" if any(seat.place for seat in seats) else "")
        left = [seat.number for seat in seats if seat.left]
        return outcome.ending(self.end_reason, stop_reason, left, [seat.result.score for seat in seats])

    @cached_property
    def club_people(self) -> frozenset[int]:
        return frozenset(ClubMember.objects.filter(club=self.club_id or 0).values_list("player", flat=True))

    def seats_of(self, person: Player | AnonymousUser) -> list["Seat"]:
        """The seats that this person plays from: not those that they have left."""
        return [seat for seat in self.seats.all() if person.pk and seat.player_id == person.pk and not seat.left]

    def is_run_by(self, person: Player | AnonymousUser) -> bool:
        return person.pk is not None and person.pk == self.creator_id

    def is_owned_by(self, person: Player | AnonymousUser) -> bool:
        return person.pk is not None and person.pk == self.owner_id

    def has_controls(self, person: Player | AnonymousUser) -> bool:
        """The creator has them now, and the owner may take them back at any time."""
        return self.is_run_by(person) or self.is_owned_by(person)

    def is_open_to(self, person: Player | AnonymousUser) -> bool:
        """The one rule for who may see a match: on its pages, its socket and its log."""
        if isinstance(person, Player) and not person.may_enter(self.club_id):
            return False
        return person.is_staff or self.admits(person.pk)

    def admits(self, player_id: int | None) -> bool:
        """The same, for anybody who is not staff."""
        if self.hidden or (self.club_id and player_id not in self.club_people):
            return False
        if player_id and player_id in (self.owner_id, self.classroom and self.classroom.owner_id):
            return True
        if any(player_id == removed.pk for removed in self.removed.all()):
            return False
        if self.club_id or self.visibility != self.Visibility.PRIVATE or self.status == self.Status.WAITING:
            return True
        return self.involves(player_id) or any(player_id and seat.ghost_of_id == player_id for seat in self.seats.all())

    def involves(self, player_id: int | None) -> bool:
        """Whether this player has or had a seat, or has the controls."""
        seated = (seat.player_id for seat in self.seats.all())
        return player_id is not None and player_id in (self.owner_id, self.creator_id, *seated)
