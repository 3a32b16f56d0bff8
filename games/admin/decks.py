from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from games.admin.actions import Done, row_action
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.display import concerns_table, latest, link, page_of, table
from games.admin.pictures import thumbnail
from games.engine.deck import Cell, Face, make_deck
from games.models import HomeMadeDeck, Picture, Report
from games.services.moderation import sanctions

REMOVING = "Nobody can open or play the deck any more. Every match that holds a copy of it is stopped and hidden."
REMOVED = "Removed the deck, and hid its matches."


def cards_table(label: str, groups: list[list[Cell]], pictures: Iterable[Picture]) -> str:
    deck, by_key = make_deck("", "", groups), {picture.key: picture for picture in pictures}

    def shown(face: Face) -> tuple[str, str, str]:
        if (picture := by_key.get(face.picture)) is None:
            return "", face.text, " (its picture is gone)" if face.picture else ""
        image = format_html('<a href="{}">{}</a> ', page_of(picture), thumbnail(picture))
        return image, face.text, " (taken down)" if picture.removed else ""

    rows = (
        [number, format_html_join(" · ", "{}<bdi>{}</bdi>{}", (shown(deck.cards[card]) for card in cards))]
        for number, cards in enumerate(deck.groups.values(), 1)
    )
    return table(label, ["Row", "Faces"], rows)


@row_action(
    "Remove the deck",
    obstacle=lambda _, made: "This deck is removed already." if made.removed else "",
    confirm=REMOVING,
)
def remove(request: HttpRequest, made: HomeMadeDeck) -> Done:
    sanctions.remove_deck(made.key)
    return Done(REMOVED)


@row_action("Put the deck back", obstacle=lambda _, made: "" if made.removed else "This deck is not removed.")
def restore(request: HttpRequest, made: HomeMadeDeck) -> Done:
    sanctions.restore_deck(made.key)
    return Done("Put the deck back. Its matches stay hidden.")


class DeckAdmin(ReadOnlyAdmin):
    row_actions = [remove, restore]
    actions = [remove]
    list_display = ["name", "made_by", "removed", "changed_at"]
    list_filter = ["removed"]
    list_select_related = ["maker"]
    search_fields = ["title", "=key", "maker__name"]
    search_help_text = "Title, key or maker"
    fields = ["name", "key", "maker", "removed", "created_at", "changed_at", "reports", "cards"]

    def get_buttons(self, request: HttpRequest, row: Any) -> dict[str, list[Button]]:
        opening = [] if row.removed else [Button("Open", row.get_absolute_url())]
        return {"": opening + self.action_buttons(request, row, self.row_actions)}

    @admin.display(description="Title")
    def name(self, made: HomeMadeDeck) -> str:
        return format_html("<bdi>{}</bdi>", made.title)

    @admin.display(description="Maker")
    def made_by(self, made: HomeMadeDeck) -> str:
        return link(made.maker)

    def reports(self, made: HomeMadeDeck) -> str:
        return concerns_table(latest(Report.objects.filter(deck_key=made.key)), "Reports")

    def cards(self, made: HomeMadeDeck) -> str:
        return cards_table("Cards", made.groups, made.pictures.all())
