"""The event log. A stored event holds face-down cards, so until its match has ended only `describe` speaks for it."""

from collections.abc import Sequence
from typing import Any, get_args

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from games.admin.base import Button, ReadOnlyAdmin
from games.admin.display import link
from games.models import Event, Match
from games.play.game import GAMES
from games.rules import events
from games.rules.one_pile import events as one_pile
from games.rules.one_pile.deck import Deck
from games.services.matches import access
from games.services.storage import store


def describe(event: events.BaseEvent, names: Sequence[str], deck: Deck | None = None) -> str:
    """Names no card but one that is being turned face up."""
    match event:
        case events.Dealt():
            return f"{names[event.dealer]} deals."
        case events.Recycled():
            return f"{names[event.seat]} shuffles {_cards(len(event.pile))} into a new pile."
        case events.Flipped():
            return f"{names[event.seat]} flips {event.card}{' (automatic)' * event.auto}."
        case one_pile.Dealt():
            return "The run is drawn."
        case one_pile.Flipped() if deck:
            return f"The table turns “{deck.cards[event.card].text}”."
        case one_pile.Scored():
            quickest = " and ".join(names[seat] for seat in event.quickest) or "nobody"
            return f"The pair is scored. Quickest: {quickest}. Stars: {', '.join(map(str, event.stars))}."
        case events.Called() | one_pile.Called():
            deed = f"calls “{event.word}”" if isinstance(event, events.Called) else "slaps"
            return (
                f"{names[event.seat]} {deed} on flip {event.flip}: {event.verdict}. Claimed "
                f"{event.claimed_ms} ms, observed {event.observed_ms} ms, credited {event.credited_ms} ms."
            )
        case events.Won():
            return f"{names[event.seat]} wins {_cards(len(event.cards))}."
        case events.Tied():
            return f"{' and '.join(names[seat] for seat in event.seats)} tie for {_cards(len(event.cards))}."
        case events.Paid():
            return f"{names[event.seat]} pays a card to {names[event.to]}."
        case events.Out():
            return f"{names[event.seat]} is out."
        case events.Left():
            return f"{names[event.seat]} leaves, and a bot takes over."
        case events.Paused():
            return "The match pauses."
        case events.Resumed():
            return "The match resumes."
        case events.Ended():
            winners = " and ".join(names[seat] for seat in event.winners) or "nobody"
            return f"The match ends ({event.reason.replace('_', ' ')}), won by {winners}."
    raise TypeError(f"no words for a `{event.type}` event")


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


class TypeFilter(admin.SimpleListFilter):
    """Offered within one match only. Across all of them it would need an index, which every append would pay for."""

    title = parameter_name = "type"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        kinds = {kind.__name__.lower(): kind.__name__ for game in GAMES.values() for kind in get_args(game.event)}
        return list(kinds.items()) if request.GET.get("q") else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        return queryset.filter(type=self.value()) if self.value() else queryset


class EventAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "of_match", "clock", "what"]
    list_filter = [TypeFilter]
    search_fields = ["match__code"]
    search_help_text = "A match's code"
    list_per_page = 100
    fields = ["match", "what", "clock", "as_stored"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        """Without today's run, for a moderator who has yet to finish it."""
        rows, today = super().get_queryset(request).prefetch_related("match__seats"), timezone.localdate()
        attempt = access.attempt_at(today, request.user)
        return rows if attempt and attempt.status == Match.Status.ENDED else rows.exclude(match__day=today)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.filter(match__in=Match.objects.with_code(search_term)) if search_term else queryset, False

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return ["match_id", "seq"] if request.GET.get("q") else ["-id"]

    def get_buttons(self, request: HttpRequest, row: Event) -> dict[str, list[Button]]:
        replay = Button("See it in the replay", reverse("replay", args=[row.match.code], query={"at": row.seq}))
        return {"": [replay] if row.match.status == Match.Status.ENDED else []}

    @admin.display(description="Match")
    def of_match(self, row: Event) -> str:
        return link(row.match)

    def clock(self, row: Event) -> str:
        minutes, ms = divmod(store.decode(row.match, row.json).at_ms, 60_000)
        return f"{minutes}:{ms / 1000:06.3f}"

    @admin.display(description="What happened")
    def what(self, row: Event) -> str:
        return describe(
            store.decode(row.match, row.json), [seat.name for seat in row.match.seats.all()], row.match.deck
        )

    def as_stored(self, row: Event) -> str:
        if row.match.status == Match.Status.ENDED:
            return row.json
        return "Kept back until the match has ended, since it may hold face-down cards."
