"""What goes when a match, a class or a player is erased, and all that is older than `keep_days`.

No rating changes. It is a figure of the player's own, and is never worked out again from matches.
"""

import secrets
from datetime import date, datetime, time, timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.simulation import BOT_NAMES
from games.models import Classroom, Club, ClubDeck, FactProgress, Flag, Match, Member, Player, Report, Seat, StoredDeck
from games.services.common import notify
from games.services.people import accounts, players
from games.services.retention import guests
from games.services.retention.guests import Going
from games.services.retention.lots import Lot

ERASED_NAME = "(erased)"
FORGOTTEN_AFTER = timedelta(days=7)
# Each has hundreds of events, and may have thousands.
MATCHES_A_BATCH = 5
GUESTS_A_BATCH = 4
# A class's club must outlast a year in which it is not used, and the summer.
CLUB_KEPT_DAYS = 400


def expired(days: int) -> list[Lot]:
    """All that `keep_days` erases, in that order."""
    if not days:
        return []
    before = timezone.now() - timedelta(days)
    about_players = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
    # One that was opened ahead of its lesson holds nobody's name yet.
    holds_names = Exists(Member.objects.filter(classroom=OuterRef("pk"))) | Q(status=Classroom.Status.ENDED)
    classes = Classroom.objects.filter(holds_names, changed_at__lt=before)
    ended = Match.objects.filter(Q(ended_at__lt=before) | Q(classroom__in=classes))
    # No note holds a name for longer: one that stays loses it with its guest.
    going = Going(ended, classes, notes=Q(pk__isnull=False))
    idle_clubs = Club.objects.filter(played_at__lt=timezone.now() - _club_lasts(days))
    return [
        *(lot._replace(label=f"Idle clubs: {lot.label}") for lot in of_clubs(idle_clubs) if idle_clubs.exists()),
        *_notes(Q(created_at__lt=before) | Q(match__in=ended)),
        Lot("Lines of the History about players", about_players.filter(action_time__lt=before)),
        Lot("Bans that have ended", Player.objects.filter(banned_until__lt=before), _forget_bans),
        matches(ended),
        _classes(classes),
        idle_guests(Q(seen_at__lt=before, is_active=True) | _made_by(classes), going),
    ]


def club_goes_at(club: Club, days: int) -> datetime | None:
    """Unless somebody plays in it before then."""
    return club.played_at + _club_lasts(days) if days else None


def _club_lasts(days: int) -> timedelta:
    return timedelta(max(days, CLUB_KEPT_DAYS))


def of_clubs(clubs: QuerySet[Club]) -> list[Lot]:
    """Nothing that a leader or a member has outside the club."""
    return [
        matches(Match.objects.filter(club__in=clubs), _("Matches played in the club")),
        progress_of(Q(member__club__in=clubs)),
        _classes(Classroom.objects.filter(club__in=clubs))._replace(label=_("Lessons, with their reports")),
        Lot(
            _("Children, with their progress"), Player.objects.filter(child_of__in=clubs), _erase_guests, GUESTS_A_BATCH
        ),
        Lot(_("Clubs"), clubs, _erase_clubs, 1),
    ]


def with_child(child: Player) -> list[Lot]:
    """To erase before `players.delete`. A match that others played in stays for them, without the child's name."""
    theirs = Match.objects.filter(pk__in=child.seats.values("match"), round=None, is_club_table=False)
    others = Seat.objects.filter(match=OuterRef("pk"), bot_level="").exclude(player=child, sibling=None)
    return [
        matches(theirs.filter(~Exists(others)), _("Matches played alone or with bots")),
        progress_of(Q(member__player=child)),
    ]


def progress_of(whose: Q) -> Lot:
    return Lot(_("Facts in the club’s progress"), FactProgress.objects.filter(whose), batch=500)


def of_classes(classes: QuerySet[Classroom]) -> list[Lot]:
    tables = Match.objects.filter(classroom__in=classes)
    return [
        matches(tables, _("Matches played in class")),
        _classes(classes),
        idle_guests(_made_by(classes), Going(tables, classes, notes=Q(match__in=tables) & ~Q(status="open"))),
    ]


def with_player(player: Player) -> list[Lot]:
    """To erase before `players.delete`."""
    if player.child_of_id:
        return with_child(player)
    own = [Lot(_("Decks"), player.decks.all()), Lot(_("Uploaded pictures"), player.pictures.all())]
    # A club's lessons pass to another of its leaders.
    return [*of_classes(player.classes.filter(club=None)), *own]


def delete_but_for_a_stand_in(player: Player) -> int | None:
    """A nameless guest carries on their ban and their removals, for the browser to be known by. Returns its id."""
    tables = list(player.removed_from.all())
    members = list(player.memberships.filter(removed=True, asking=False).values_list("pk", flat=True))
    players.delete(player)
    if not (player.is_banned or tables or members):
        return None
    stand_in = accounts.guest_of(secrets.token_hex(), players.DELETED_NAME)
    stand_in.banned_until = player.banned_until
    stand_in.save(update_fields=["banned_until"])
    stand_in.removed_from.set(tables)
    Member.objects.filter(pk__in=members).update(player=stand_in, left=True, made_guest=True)
    return stand_in.pk


def of_matches(rows: QuerySet[Match]) -> list[Lot]:
    ghosts = _named_ghosts(Seat.objects.filter(match__raced__in=rows).exclude(match__in=rows))
    return [*_notes(Q(match__in=rows)), Lot("Names of ghosts in other races", ghosts, _unname_ghosts), matches(rows)]


def of_player(player: Player) -> QuerySet[Match]:
    """Whole matches, so the others who played in them lose them too."""
    return Match.objects.naming(player).filter(ended_at__isnull=False)


def of_period(first: date, last: date) -> QuerySet[Match]:
    start, end = (timezone.make_aware(datetime.combine(day, time.min)) for day in (first, last + timedelta(1)))
    return Match.objects.filter(status=Match.Status.ENDED, ended_at__gte=start, ended_at__lt=end)


def matches(rows: QuerySet[Match], label: str = "Finished matches") -> Lot:
    return Lot(label, rows, _erase_matches, MATCHES_A_BATCH)


def idle_guests(candidates: Q, going: Going) -> Lot:
    return Lot(
        _("Guests with nothing else"), guests.with_nothing_else(candidates, going), _erase_guests, GUESTS_A_BATCH
    )


def _classes(rows: QuerySet[Classroom]) -> Lot:
    return Lot(_("Classes, with their reports"), rows, _erase_classes, 1)


def _notes(going: Q) -> list[Lot]:
    named = Report.objects.filter(going, status="open").exclude(name__in=["", ERASED_NAME])
    return [
        Lot("Closed reports", Report.objects.filter(going).exclude(status="open")),
        Lot("Closed flags", Flag.objects.filter(going).exclude(status="open")),
        Lot("Names in open reports", named, _unname),
    ]


def _made_by(classes: QuerySet[Classroom]) -> Q:
    """Read now, since their classes go before they do."""
    made = Member.objects.filter(classroom__in=classes, made_guest=True, player__isnull=False)
    return Q(pk__in=list(made.values_list("player", flat=True)))


def _erase_matches(rows: QuerySet[Match]) -> None:
    """An open report or flag stays in its queue, without what it took from the match."""
    decks = dict(rows.values_list("pk", "stored_deck"))
    doomed = list(decks)
    _unname_ghosts(Seat.objects.filter(match__raced__in=doomed))
    for lot in _notes(Q(match__in=doomed)):
        lot.erase(lot.rows)
    Flag.objects.filter(match__in=doomed).update(calls=[])
    for previous in Match.objects.filter(rematch__in=doomed).exclude(pk__in=doomed):
        notify.match_changed(previous)
    Match.objects.filter(pk__in=doomed).delete()
    StoredDeck.objects.filter(pk__in=decks.values()).drop_unused()


def _erase_classes(rows: QuerySet[Classroom]) -> None:
    for classroom in rows:
        # Any that has started since the others went.
        _erase_matches(classroom.matches.all())
        # A guest who is in another class by now goes with that one.
        elsewhere = Member.objects.filter(player__in=classroom.members.filter(made_guest=True).values("player"))
        free = elsewhere.select_for_update(skip_locked=True).values("pk")
        Member.objects.filter(pk__in=free).update(made_guest=True)
        classroom.delete()
        StoredDeck.objects.filter(pk=classroom.stored_deck_id).drop_unused()


def _erase_clubs(rows: QuerySet[Club]) -> None:
    """With whatever has been added since the other lots went."""
    _erase_classes(Classroom.objects.filter(club__in=rows))
    _erase_matches(Match.objects.filter(club__in=rows))
    _erase_guests(Player.objects.filter(child_of__in=rows))
    decks = list(ClubDeck.objects.filter(club__in=rows).values_list("stored_deck", flat=True))
    rows.delete()
    StoredDeck.objects.filter(pk__in=decks).drop_unused()


def _unname(reports: QuerySet[Report]) -> None:
    reports.exclude(name="").update(name=ERASED_NAME)


def _forget_bans(people: QuerySet[Player]) -> None:
    people.update(banned_until=None, ban_reason="")


def _unname_ghosts(seats: QuerySet[Seat]) -> None:
    """Their presses stay, since somebody else's race must still replay. A race of that race copied them again."""
    for ghost in list(_named_ghosts(seats).order_by("match", "pk")):
        _unname_ghosts(Seat.objects.filter(match__raced=ghost.match_id, ghost_of=ghost.ghost_of_id, name=ghost.name))
        players.change_ghosts(Seat.objects.filter(pk=ghost.pk), name=players.NAMELESS, animal="", ghost_of=None)


def _named_ghosts(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    named = seats.filter(presses__isnull=False).exclude(ghost_of=None, name__in=BOT_NAMES)
    return named.exclude(ghost_of=None, name=players.NAMELESS)


def _erase_guests(rows: QuerySet[Player]) -> None:
    # These are all that was left of somebody deleted, and have no name to take out.
    rows.filter(is_active=False).delete()
    for guest in rows:
        players.delete(guest)
