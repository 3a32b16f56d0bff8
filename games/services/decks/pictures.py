"""Uploaded pictures. One is its uploader's: only their decks show it, and the matches that were played with those."""

import hashlib
import logging
import subprocess
import sys
import threading
from collections.abc import Collection, Iterable
from datetime import timedelta
from http import HTTPStatus
from typing import IO

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Exists, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import HomeMadeDeck, Picture, Player, SiteSettings
from games.models.stored_options import WithOptions
from games.services.common import limits, locks, site
from games.services.common.refusals import Refused
from games.services.decks import redraw

logger = logging.getLogger(__name__)

MAX_MEGABYTES = 20
MAX_OWN = 500
# A page holds all of them.
MAX_IN_A_DECK = 100
# How long an upload waits for its deck to be saved.
AWAITED_FOR = timedelta(days=2)
# Together under what deploy/nginx.conf waits for an answer.
LONGEST_WAIT_S, LONGEST_DECODING_S = 8, 15

_one_decoder = threading.Lock()


def may_upload(person: Player | AnonymousUser) -> bool:
    if not isinstance(person, Player) or person.is_guest or person.is_banned:
        return False
    settings = site.current()
    if settings.pictures == SiteSettings.Uploaders.NOBODY:
        return False
    return person.is_staff or "staff" not in (settings.pictures, settings.own_decks)


def require_may_upload(person: Player | AnonymousUser) -> Player:
    if isinstance(person, Player) and may_upload(person):
        return person
    # Somebody with an account and nothing else.
    if may_upload(Player()) and (not isinstance(person, Player) or person.is_guest):
        raise Refused("forbidden", _("Sign in to add pictures."), HTTPStatus.FORBIDDEN)
    raise Refused("forbidden", _("You cannot add pictures here."), HTTPStatus.FORBIDDEN)


def upload(uploader: Player, file: IO[bytes]) -> Picture:
    """The same picture again is the same row."""
    limits.spend("upload_picture", str(uploader.pk))
    webp = _redrawn(file)
    digest = hashlib.sha256(webp).hexdigest()
    with transaction.atomic():
        if (fresh := locks.players([uploader.pk]).get(uploader.pk)) is None:
            raise locks.signed_out()
        if (picture := fresh.pictures.select_for_update().filter(digest=digest).first()) is None:
            fresh.pictures.drop_unused()
            if fresh.pictures.count() >= MAX_OWN:
                message = _("You have %(count)s pictures, which is the most. Delete some to make room.")
                raise Refused("too_many_pictures", message % {"count": MAX_OWN})
            picture = Picture(uploader=fresh, digest=digest, webp=webp)
        if picture.removed:
            raise Refused("picture_removed", _("A moderator has removed this picture."), HTTPStatus.GONE)
        picture.awaited_until = timezone.now() + AWAITED_FOR
        picture.save()
    return picture


def usable(keys: Iterable[str], person: Player | AnonymousUser) -> set[str]:
    """Those that are the person's own. A copy of somebody else's deck has only the texts of its pictures."""
    own = Picture.objects.filter(uploader=person.pk, removed=False) if person.pk else Picture.objects.none()
    return set(keys) & set(own.values_list("key", flat=True))


def require_usable(keys: Iterable[str], person: Player | AnonymousUser, deck: HomeMadeDeck | None = None) -> None:
    """A key that `deck` has already may stay, even if its picture has gone: that face shows its text."""
    wanted = set(keys)
    if len(wanted) > MAX_IN_A_DECK:
        message = _("A deck can have %(most)s pictures, and this has %(count)s.")
        raise Refused(
            "too_many_pictures", message % {"most": MAX_IN_A_DECK, "count": len(wanted)}, HTTPStatus.BAD_REQUEST
        )
    new = wanted - deck.deck.pictures if deck else wanted
    if new and new != usable(new, person):
        message = _("A picture in this deck is gone, or is not yours. Take it out, or add it again.")
        raise Refused("no_picture", message, HTTPStatus.BAD_REQUEST)


@transaction.atomic
def note_deck_saved(deck: HomeMadeDeck) -> None:
    """After it is saved or deleted. Its row is read again, so the last of two saves has the last word."""
    locks.players([deck.maker_id])
    own = Picture.objects.filter(uploader=deck.maker_id)
    if saved := HomeMadeDeck.objects.select_for_update(no_key=True).filter(key=deck.key).first():
        shown = own.filter(key__in=saved.deck.pictures).lock()
        saved.pictures.set(shown)
        own.filter(pk__in=shown).update(awaited_until=None)
    own.drop_unused()


@transaction.atomic
def delete(uploader: Player, keys: Collection[str]) -> None:
    """For good, from decks and matches alike. Their faces show their texts. One that was taken down stays barred."""
    doomed = uploader.pictures.filter(key__in=usable(keys, uploader)).lock()
    Picture.objects.filter(pk__in=doomed).only("pk").delete()


def of_deck(deck_key: str, keys: Collection[str]) -> dict[str, str]:
    """For somebody who may open that deck."""
    return _sources(Picture.objects.filter(decks__key=deck_key, decks__removed=False, key__in=keys)) if keys else {}


def of_copy(holder: WithOptions) -> dict[str, str]:
    """For somebody who may open that match or class. They outlast an edit of the deck, and its deletion."""
    if not (holder.deck and holder.deck.pictures):
        return {}
    is_removed = Exists(HomeMadeDeck.objects.filter(key=holder.deck_key, removed=True))
    return _sources(Picture.objects.filter(~is_removed, stored_decks=holder.stored_deck_id))


def _sources(pictures: QuerySet[Picture]) -> dict[str, str]:
    return {picture.key: picture.source for picture in pictures.filter(removed=False).only("key", "webp")}


def _redrawn(file: IO[bytes]) -> bytes:
    if not _one_decoder.acquire(timeout=LONGEST_WAIT_S):
        message = _("The site is busy with other pictures. Please try again.")
        raise Refused("busy", message, HTTPStatus.SERVICE_UNAVAILABLE)
    try:
        data = file.read(MAX_MEGABYTES * 1024 * 1024)
        if file.read(1):
            raise _too_large()
        command = [sys.executable, "-P", redraw.__file__]
        done = subprocess.run(command, input=data, capture_output=True, timeout=LONGEST_DECODING_S)
    except subprocess.TimeoutExpired as error:
        raise _too_large() from error
    finally:
        _one_decoder.release()
    if done.returncode == redraw.Exit.TOO_LARGE:
        raise _too_large()
    if done.returncode:
        if done.returncode != redraw.Exit.NO_PICTURE:
            logger.warning("a picture's decoder ended with %s: %r", done.returncode, done.stderr[-200:])
        message = _("This is not a picture, or it is damaged. JPEG, PNG, HEIC, WebP, AVIF, GIF and BMP files work.")
        raise Refused("no_picture", message, HTTPStatus.BAD_REQUEST)
    return done.stdout


def _too_large() -> Refused:
    message = _("This picture is too large. The most is %(megabytes)s MB, and %(megapixels)s megapixels.")
    most = {"megabytes": MAX_MEGABYTES, "megapixels": redraw.MAX_MEGAPIXELS}
    return Refused("too_large", message % most, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
