"""What a club's page shows of its lessons and its practice."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.models import ClubMember
from games.services.clubs import lessons, lessons_roll, practice, progress
from games.services.decks.shelf import Shelf
from games.web.classes.taps import is_tapped
from games.web.clubs.progress import collection

register = template.Library()


@register.simple_tag
def lessons_of(request: HttpRequest, me: ClubMember) -> dict[str, Any]:
    lesson, pinned = lessons.open_now(me.club), practice.pinned(me.club)
    if me.is_leader:
        return {"open": lesson, "practice": pinned, "last_deck": Shelf().find(me.club.last_lesson.get("deck", ""))}
    row = lesson and lessons_roll.own_row(lesson, me.player_id)
    is_welcome = lesson and (not row.removed if row else not lesson.locked)
    # Not back from a device on which they play second, nor after a leader has freed their name.
    is_taken = is_welcome and me.is_child and not (row and (row.left or row.shared))
    found = {"open": lesson if is_welcome else None, "is_taken": is_taken}
    if is_tapped(request):
        return found
    last = None if pinned else progress.decks_of(me.club).filter(deck_key__in=me.facts.values("deck_key")).first()
    deck = pinned or (last and last.deck)
    return found | {"practice": pinned, "collection": deck and collection(me, deck)}
