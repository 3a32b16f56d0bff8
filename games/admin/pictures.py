from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from games.admin.actions import Done, row_action
from games.admin.base import ReadOnlyAdmin
from games.admin.display import concerns_table, latest, link
from games.models import Picture
from games.services.moderation import sanctions


def thumbnail(picture: Picture) -> str:
    return format_html('<img class="thumbnail" src="{}" alt="{}">', picture.source, picture)


@row_action(
    "Take the picture down",
    obstacle=lambda _, picture: "This picture is down already." if picture.removed else "",
    confirm="Every deck, match and replay that has it shows its text instead. It is erased once none has it.",
)
def take_down(request: HttpRequest, picture: Picture) -> Done:
    sanctions.set_taken_down(picture, True)
    return Done("Took the picture down.")


@row_action("Put the picture back", obstacle=lambda _, picture: "" if picture.removed else "This picture is not down.")
def restore(request: HttpRequest, picture: Picture) -> Done:
    sanctions.set_taken_down(picture, False)
    return Done("Put the picture back.")


class PictureAdmin(ReadOnlyAdmin):
    row_actions = [take_down, restore]
    actions = [take_down]
    list_display = ["small", "uploaded_by", "removed", "created_at"]
    list_filter = ["removed"]
    list_select_related = ["uploader"]
    search_fields = ["uploader__name", "uploader__username"]
    search_help_text = "Uploader"
    fields = ["picture", "uploader", "removed", "created_at", "in_decks", "reported"]

    @admin.display(description="Picture")
    def small(self, picture: Picture) -> str:
        return thumbnail(picture)

    def picture(self, picture: Picture) -> str:
        return format_html('<img class="upload" src="{}" alt="{}">', picture.source, picture)

    @admin.display(description="Uploader")
    def uploaded_by(self, picture: Picture) -> str:
        return link(picture.uploader)

    def in_decks(self, picture: Picture) -> str:
        return format_html_join(", ", "{}", ([link(made, made.title)] for made in picture.decks.all())) or "None"

    @admin.display(description="Reports")
    def reported(self, picture: Picture) -> str:
        return concerns_table(latest(picture.reports.all()), "Reports")
