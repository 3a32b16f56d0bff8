"""What the site's settings are now. Each process reads them at most once a second."""

import asyncio
import time
from contextlib import suppress
from copy import copy
from datetime import date, datetime
from http import HTTPStatus
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import Error, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Player, SiteSettings
from games.services.common.refusals import Refused

FRESH_FOR_S = 1.0
ROW = 1

# Until when it is fresh, and what was read.
_known = (0.0, SiteSettings(pk=ROW))


def current() -> SiteSettings:
    """Shared by all threads, so not to be changed. The event loop never waits, and gets what a thread last read."""
    fresh_until_s, known = _known
    return known if time.monotonic() < fresh_until_s or _on_event_loop() else read()


def for_person(person: Player | AnonymousUser) -> SiteSettings:
    """To a club's child, the site has no strangers, typed names, own decks or sign-up, whatever its host chose."""
    if not isinstance(person, Player) or person.may_enter(None):
        return current()
    closed = copy(current())
    closed.strangers = closed.typed_names = closed.sign_up = False
    closed.own_decks = SiteSettings.DeckMakers.STAFF
    return closed


def read() -> SiteSettings:
    global _known
    fresh_until_s = time.monotonic() + FRESH_FOR_S
    row = SiteSettings.objects.filter(pk=ROW).first() or SiteSettings(pk=ROW)
    _known = fresh_until_s, row
    return row


def last_read() -> SiteSettings:
    """For what must answer without the database too. Most pages read them anyway, and `serve` does each second."""
    if not _known[0]:
        with suppress(Error):
            read()
    return _known[1]


def time_zone(chosen: SiteSettings) -> ZoneInfo:
    return ZoneInfo(settings.SNAP_TIME_ZONE or chosen.time_zone or settings.TIME_ZONE)


def local(moment: datetime) -> datetime:
    """Also outside a page, where no time zone is active."""
    return moment.astimezone(time_zone(current()))


def today() -> date:
    return local(timezone.now()).date()


def change(**values: object) -> None:
    """The settings that are not named stay as they are, whoever else is changing them."""
    _store(**values, changed_at=timezone.now())
    read()


def record_backup() -> None:
    _store(backed_up_at=timezone.now())


def record_backup_problem(problem: str) -> None:
    _store(backup_problem=problem)


def require_may_enter(person: Player | AnonymousUser, club_id: int | None = None) -> None:
    """At every door that leads out of a club."""
    if isinstance(person, Player) and not person.may_enter(club_id):
        raise Refused("child", _("That is for grown-ups. You can play in your club."), HTTPStatus.FORBIDDEN)


def require_strangers(person: Player | AnonymousUser) -> None:
    require_may_enter(person)
    if not current().strangers:
        raise no_strangers()


def no_strangers() -> Refused:
    message = _("Nothing is public on this site. To play together, share your table’s code or link.")
    return Refused("no_strangers", message, HTTPStatus.FORBIDDEN)


def require_sign_up(person: Player | AnonymousUser) -> None:
    require_may_enter(person)
    if not current().sign_up:
        message = _("Only the people who run this site make accounts. You can play without one.")
        raise Refused("no_sign_up", message, HTTPStatus.FORBIDDEN)


@transaction.atomic
def _store(**values: object) -> None:
    SiteSettings.objects.get_or_create(pk=ROW)
    SiteSettings.objects.filter(pk=ROW).update(**values)


def _on_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
