"""Making and changing one's own decks. A match has a copy, so nothing here changes one."""

from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.deck import Cell, Deck, make_deck
from games.models import HomeMadeDeck, Player, SiteSettings
from games.models.deck import KEY, cover_of
from games.services.common import locks, site
from games.services.common.refusals import Refused
from games.services.decks import pictures

MAX_DECKS = 100
REPEAT_WITHIN = timedelta(seconds=30)


def may_make(person: Player | AnonymousUser) -> bool:
    """The one rule for who may make, copy or edit a deck."""
    if site.for_person(person).own_decks == SiteSettings.DeckMakers.STAFF and not person.is_staff:
        return False
    return not (isinstance(person, Player) and person.is_banned)


def require_may_make(person: Player | AnonymousUser) -> None:
    if not may_make(person):
        raise Refused("forbidden", _("You cannot make decks here."), HTTPStatus.FORBIDDEN)


@transaction.atomic
def make(maker: Player, title: str, groups: list[list[Cell]]) -> HomeMadeDeck:
    """A second tap waits for the maker's row, and then finds the deck of the first."""
    if (fresh := locks.players([maker.pk]).get(maker.pk)) is None:
        raise locks.signed_out()
    require_may_make(fresh)
    for recent in fresh.decks.filter(title=title, removed=False, created_at__gte=timezone.now() - REPEAT_WITHIN):
        if recent.groups == groups:
            return recent
    if fresh.decks.count() >= MAX_DECKS:
        message = _("You have %(count)s decks, which is the most. Delete one to make room.")
        raise Refused("too_many_decks", message % {"count": MAX_DECKS})
    pictures.require_usable(make_deck("", title, groups).pictures, fresh)
    made = fresh.decks.create(title=title, groups=groups)
    pictures.note_deck_saved(made)
    return made


@transaction.atomic
def change(made: HomeMadeDeck, title: str, groups: list[list[Cell]]) -> None:
    locks.players([made.maker_id])
    pictures.require_usable(make_deck("", title, groups).pictures, made.maker, made)
    still_there = HomeMadeDeck.objects.filter(pk=made.pk, removed=False)
    if not still_there.update(title=title, groups=groups, cover=cover_of(groups), changed_at=timezone.now()):
        raise no_such_deck()
    pictures.note_deck_saved(made)


@transaction.atomic
def delete(made: HomeMadeDeck) -> None:
    locks.players([made.maker_id])
    made.delete()
    pictures.note_deck_saved(made)


def newer_than(copy: Deck) -> Deck | None:
    """The deck as it is now, if that has other cards than a match's copy."""
    made = HomeMadeDeck.objects.filter(key=copy.key, removed=False).first() if KEY.fullmatch(copy.key) else None
    return made.deck if made and made.deck.content != copy.content else None


def require_not_removed(deck: Deck | None) -> None:
    """For a copy. One whose maker has deleted the deck plays on, so that no class is cut off between two rounds."""
    if deck and KEY.fullmatch(deck.key) and HomeMadeDeck.objects.filter(key=deck.key, removed=True).exists():
        raise removed()


def no_such_deck() -> Refused:
    return Refused("no_deck", _("There is no such deck."), HTTPStatus.NOT_FOUND)


def removed() -> Refused:
    return Refused("deck_removed", _("A moderator has removed this deck."), HTTPStatus.GONE)
