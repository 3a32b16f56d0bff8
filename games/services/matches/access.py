"""The one door to a match, for pages and sockets alike."""

from datetime import date, timedelta
from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, Player, codes
from games.services.common import limits, locales, site
from games.services.common.durations import time_left
from games.services.common.refusals import Refused

# For so long a short code still opens a match that waits for its players, and one that has ended.
WAITED_FOR, LOOKED_AT_FOR = timedelta(days=1), timedelta(hours=1)


def open_match(code: str, person: Player | AnonymousUser, address: str, *, with_cards: bool = True) -> Match:
    """The match with this code, if this person may see it. Codes that lead nowhere count against their address.

    Only what shows none of its cards may go without `with_cards`.
    """
    match = Match.objects.with_code(code).room()
    if match is None or not (match.code == codes.tidy(code) or match.involves(person.pk) or _is_in_use(match)):
        limits.spend_on_wrong_code(address, codes.tidy(code))
        raise Refused("not_found", _("There is no table with that code."), HTTPStatus.NOT_FOUND)
    # A guesser must not be able to tell a hit from a miss, but must not shut classmates out of their own seats either.
    teaches = match.classroom is not None and match.classroom.is_owned_by(person)
    if not match.seats_of(person) and not match.has_controls(person) and not teaches:
        limits.require_left("wrong_code", address)
    require_open(match, person)
    if with_cards:
        require_unsealed(match, person)
    return match


def _is_in_use(match: Match) -> bool:
    """It, or the last of its rematches."""
    match = match.latest
    if match.ended_at:
        return match.ended_at > timezone.now() - LOOKED_AT_FOR
    return match.status == Match.Status.PLAYING or (match.paused_at or match.seen_at) > timezone.now() - WAITED_FOR


def require_unsealed(match: Match, person: Player | AnonymousUser) -> None:
    if is_sealed(match, person):
        message = _("These are today’s cards. You can see them once you have played today’s run yourself.")
        raise Refused("sealed", message, HTTPStatus.FORBIDDEN)


def is_sealed(match: Match, person: Player | AnonymousUser) -> bool:
    """Whether it would show this person, staff or not, a daily run that they have yet to finish."""
    if match.day is None or match.involves(person.pk):
        return False
    attempt = attempt_at(match.day, person)
    return attempt.status != Match.Status.ENDED if attempt else match.day >= site.today()


def attempt_at(day: date, person: Player | AnonymousUser) -> Match | None:
    """A guest and the account that they joined may each have had one. The earlier counts."""
    if person.pk is None:
        return None
    return Match.objects.filter(day=day, first_attempt=True, seats__player=person.pk).order_by("pk").first()


def is_pupil(match: Match, person: Player | AnonymousUser) -> bool:
    """Whether they were seated at this table by a class, even if they have left it since."""
    return bool(match.classroom_id and person.pk) and any(seat.player_id == person.pk for seat in match.seats.all())


def require_no_class(match: Match) -> None:
    if match.classroom_id:
        message = _("This table belongs to a class. Its teacher runs all the tables together.")
        raise Refused("class_table", message, HTTPStatus.FORBIDDEN, match=match)


def require_of_its_club(match: Match, player: Player) -> None:
    """Under the locks, for somebody who may have been removed from the club since they came through the door."""
    site.require_may_enter(player, match.club_id)
    if match.club_id and player.pk not in match.club_people:
        raise Refused("forbidden", _("This table is not open to you."), HTTPStatus.FORBIDDEN)


def require_open(match: Match, person: Player | AnonymousUser) -> None:
    if match.is_open_to(person):
        if is_withdrawn(match) and is_stranger(match, person):
            raise site.no_strangers()
        return
    if match.hidden and match.involves(person.pk):
        raise Refused("forbidden", _("A moderator has hidden this match."), HTTPStatus.FORBIDDEN)
    wait_at = match.get_absolute_url() if match.status == Match.Status.WAITING else ""
    raise Refused("forbidden", _("This table is not open to you."), HTTPStatus.FORBIDDEN, wait_at=wait_at)


def is_open_to_all(match: Match) -> bool:
    """Whether its link would show its cards to anybody, such as a chat that makes a preview."""
    return match.admits(None) and not is_withdrawn(match) and not is_sealed(match, AnonymousUser())


def is_withdrawn(match: Match) -> bool:
    """Public, on a site that no longer has strangers. Any of them may know its code. The row keeps its choice."""
    return match.visibility == Match.Visibility.PUBLIC and not site.current().strangers


def is_stranger(match: Match, person: Player | AnonymousUser) -> bool:
    return not person.is_staff and not match.involves(person.pk)


def require_not_banned(person: Player | AnonymousUser) -> None:
    if isinstance(person, Player) and person.banned_until and person.is_banned:
        until = site.local(person.banned_until)
        facts = {
            "day": locales.day(until.date()),
            "hour": f"{until:%H:%M %Z}",
            "in_a_while": time_left(person.banned_until),
            "reason": person.ban_reason,
        }
        message = _("You cannot play here until %(day)s, %(hour)s. That is %(in_a_while)s. The reason: %(reason)s")
        raise Refused("forbidden", message % facts, HTTPStatus.FORBIDDEN)
