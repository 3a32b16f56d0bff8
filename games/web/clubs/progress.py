"""Progress: a leader's pages and file, and a child's own collection."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import facts
from games.engine.deck import Deck
from games.models import ClubMember
from games.services.clubs import access, progress
from games.services.common import limits, site
from games.services.decks import built_in
from games.web.classes.report_views import DECK, NAME, TALLY, download
from games.web.clubs.door import leader_of, place_in

# A fact that is being learned is drawn apart if it has gone wrong.
MARKS = {
    "known": pgettext_lazy("a fact", "Known"),
    "learning": pgettext_lazy("a fact", "Learning"),
    "missed": _("Learning, and missed"),
    "new": pgettext_lazy("a fact", "New"),
}
FACTS_A_CHILD = 3
DECKS_IN_VIEW = 6


@require_safe
@never_cache
def overview(request: HttpRequest, key: str) -> HttpResponse:
    me = place_in(request, key)
    context = _chosen_deck(request, me)
    deck = context["deck"]
    if not me.is_leader:
        return render(request, "clubs/progress_own.html", context | {"collection": deck and collection(me, deck)})
    if deck:
        grid = progress.grid(deck, progress.learners_of(me.club))
        behind = grid.needing_help()
        # Thousands of cells take a template too long.
        cells = {
            mark: format_html('<td class="{}"><span class="visually-hidden">{}</span></td>', mark, label)
            for mark, label in MARKS.items()
        }
        context |= {
            "facts": grid.facts,
            "rows": [(each, mark_safe("".join(cells[_mark(it)] for it in each.recents))) for each in grid.learners],
            "behind": [(each, missed[:FACTS_A_CHILD]) for each, missed in behind[: progress.NAMED]],
            "also_behind": [each for each, _missed in behind[progress.NAMED :]],
            "most_missed": grid.most_missed(),
            "chart": _chart(progress.weeks(deck, grid.learners), len(grid.facts)),
        }
    return render(request, "clubs/progress.html", context)


@require_safe
@never_cache
def one_child(request: HttpRequest, key: str, member: int) -> HttpResponse:
    leader = leader_of(request, key)
    child, context = access.member_of(leader.club, member), _chosen_deck(request, leader)
    if deck := context["deck"]:
        grid = progress.grid(deck, [child])
        figures, weeks = progress.figures(child, grid.facts), progress.weeks(deck, grid.learners)
        met = [(fact, row, _mark(row.recent)) for fact in grid.facts if (row := figures.get(fact.key))]
        order = ["missed", "learning", "new", "known"]
        context |= {
            "facts": [
                (*each, MARKS[each[2]])
                for each in sorted(met, key=lambda each: (order.index(each[2]), each[1].found / (each[1].seen or 1)))
            ],
            "unmet": len(grid.facts) - len(met),
            "weeks": weeks[::-1],
            "chart": _chart(weeks, len(grid.facts)),
        }
    return render(request, "clubs/progress_child.html", context | {"child": child})


@require_safe
@never_cache
def progress_csv(request: HttpRequest, key: str) -> HttpResponse:
    leader = leader_of(request, key)
    limits.spend("progress_file", str(leader.player_id))
    about = [pgettext("column", "member"), NAME, DECK, pgettext("column", "fact")]
    heading = [*about, *TALLY, pgettext("column", "state"), pgettext("column", "last_played")]
    return download("snap-progress.csv", heading, progress.table(leader.club))


def collection(me: ClubMember, deck: Deck) -> dict[str, Any]:
    grid = progress.grid(deck, [me])
    [learner] = grid.learners
    states = [facts.state_of(recent) for recent in learner.recents]
    cards = [(fact, state, MARKS[state]) for fact, state in zip(grid.facts, states, strict=True)]
    return {"deck": deck, "cards": cards, "known": learner.known}


def _chosen_deck(request: HttpRequest, me: ClubMember) -> dict[str, Any]:
    """The one that is asked for, or else the last that was used."""
    limits.spend("progress", str(me.player_id))
    decks = progress.decks_of(me.club)
    if not me.is_leader:
        decks = decks.filter(deck_key__in=me.facts.values("deck_key")) | decks.filter(deck_key=me.club.practice_deck)
    names = [(key, built_in.title_for(key, title)) for key, title in decks.values_list("deck_key", "title")]
    asked = request.GET.get("deck", "")
    row = decks.filter(deck_key=asked).first() if asked in dict(names) else decks.first()
    return {
        "club": me.club,
        "deck": row and row.deck,
        "decks": names[:DECKS_IN_VIEW],
        "older_decks": names[DECKS_IN_VIEW:],
        "is_older": asked in dict(names[DECKS_IN_VIEW:]),
        "marks": MARKS,
        "today": site.today(),
    }


def _mark(recent: str) -> str:
    return "missed" if facts.is_missed(recent) else facts.state_of(recent).value


def _chart(weeks: Sequence[progress.Week], out_of: int) -> dict[str, Any] | None:
    if not weeks:
        return None
    # An edit may have made the deck smaller than what was once known of it.
    top = max(out_of, *(week.known for week in weeks))
    bars = [(week, f"{100 * week.known / top:.1f}", f"{100 - 100 * week.known / top:.1f}") for week in weeks]
    return {"bars": bars, "first": weeks[0], "last": weeks[-1], "out_of": out_of}
