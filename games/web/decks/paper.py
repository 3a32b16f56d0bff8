"""A deck to print and cut out. The browser draws its cards, as it does at the table, and makes the PDF."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.services.decks.packs import packs_of
from games.web.common.visitors import shelf_of

CARDS_A_SHEET = 9


@require_safe
@never_cache
def print_deck(request: HttpRequest, key: str) -> HttpResponse:
    deck = shelf_of(request).open(key)
    packs = packs_of(deck)
    cards = [(face, number) for number, pack in enumerate(packs, 1) for face in pack]
    groups = [[deck.cards[card] for card in group] for group in deck.groups.values()]
    context = {
        "deck": deck,
        "packs": len(packs),
        "cards": len(cards),
        "sheets": [cards[start : start + CARDS_A_SHEET] for start in range(0, len(cards), CARDS_A_SHEET)],
        "answers": [
            faces for faces in groups if deck.sum is not None or not all(face.is_like(faces[0]) for face in faces)
        ],
    }
    return render(request, "decks/paper.html", context)
