"""The result of a match: the last part of its page, which is also fetched on its own."""

from http import HTTPStatus
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.awards import awards
from games.models import Match, Player, Rating, Seat
from games.services.common.refusals import Refused
from games.services.matches import access, rematches
from games.services.people import rivals
from games.services.storage import ratings
from games.web.common.visitors import match_for
from games.web.matches.finish import Finish
from games.web.matches.own_result import own_result_context

PODIUM_SIZE = 3
# The live table and the replay get these through web/site/catalog.py.
ENDINGS = {
    "all_cards": gettext_lazy("One player has all the cards."),
    "stalemate": gettext_lazy("No more pairs can come."),
    "draw": gettext_lazy("A tie took the last cards."),
    "time": gettext_lazy("Time is up."),
    "flip_limit": gettext_lazy("That was the last flip."),
    "last_pair": gettext_lazy("That was the last pair."),
    "last_in": gettext_lazy("Everybody else is out."),
    "abandoned": gettext_lazy("Nobody came back to finish."),
    "stopped": gettext_lazy("The match was stopped early."),
    "moderator": gettext_lazy("A moderator stopped the match."),
    "owner": gettext_lazy("The person who opened the table ended the match."),
    "gave_up": gettext_lazy("A player gave up."),
    "stand_in": gettext_lazy("A bot was in the lead, but it played for someone who left."),
    "all_left": gettext_lazy("Everybody left."),
}
# Each has its picture in templates/matches/result/medals.html.
AWARDS = {
    "winner": gettext_lazy("Winner"),
    "every_pair": gettext_lazy("Found every pair"),
    "quickest": gettext_lazy("The quickest snap"),
    "most_races": gettext_lazy("Won the most races"),
    "most_pairs": gettext_lazy("Found the most pairs"),
    "no_mistakes": gettext_lazy("No mistakes"),
    "won_a_race": gettext_lazy("Won a race"),
    "flash": gettext_lazy("Snapped within a second"),
    "spotted": gettext_lazy("Spotted a pair"),
    "had_a_go": gettext_lazy("Had a go"),
    "never_fooled": gettext_lazy("Never fooled"),
}


class Standing(NamedTuple):
    seat: Seat
    mine: bool
    # Empty if the match ended before its first card.
    award: str
    # The reader's, against this player.
    record: rivals.Record | None

    @property
    def award_title(self) -> str:
        return str(AWARDS[self.award])

    @property
    def each_star(self) -> range:
        return range(self.seat.result.score if self.seat.match.options.game.has_stars else 0)

    @property
    def snap_s(self) -> float | None:
        return self.seat.snap_ms and self.seat.snap_ms / 1000


@require_safe
@never_cache
def result(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code)
    if match.status != Match.Status.ENDED:
        raise Refused("not_ended", _("This match has not ended yet."), HTTPStatus.CONFLICT, match=match)
    return render(request, "matches/result.html", result_context(request, match))


def result_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    seats = list(match.seats.all())
    mine = [seat for seat in seats if request.user.pk and seat.player_id == request.user.pk]
    bots, left = [seat.number for seat in seats if seat.is_bot], [seat.number for seat in seats if seat.left]
    began = any(seat.place for seat in seats) or match.events.filter(type="flipped").exists()
    awarded = zip(
        seats, awards([seat.result for seat in seats], bots, left) if began else [""] * len(seats), strict=True
    )
    records = _records(request, match, mine)
    standings = [Standing(seat, seat in mine, award, records.get(seat)) for seat, award in awarded]
    standings.sort(key=lambda standing: standing.seat.place or 0)
    return {
        "match": match,
        "junior": match.options.junior,
        "has_stars": match.options.game.has_stars,
        "withdrawn": access.is_withdrawn(match),
        "newer_cards": match.latest.ended_at and rematches.with_newer_cards(match.latest),
        "first_rating": _first_rating(request, mine),
        "alone": len(seats) == 1,
        "mine": mine,
        "standings": standings,
        "podium": [each for each in standings if each.seat.place and each.seat.place <= PODIUM_SIZE],
        "headline": _headline(seats, mine),
        "ending": ENDINGS.get(match.ending, ""),
        "finish": match.photo_finish and Finish(request, match, match.photo_finish),
        **own_result_context(request, match, mine),
    }


def _records(request: HttpRequest, match: Match, mine: list[Seat]) -> dict[Seat, rivals.Record]:
    """Only for its own players, and not in a class: a record would tell who is behind a name."""
    if not mine or match.classroom_id or not isinstance(request.user, Player):
        return {}
    others = [seat for seat in match.seats.all() if seat.player_id and not seat.shared and seat not in mine]
    known = rivals.among(request.user, [seat.player_id for seat in others])
    return {seat: known[seat.player_id].record for seat in others if seat.player_id in known}


def _first_rating(request: HttpRequest, mine: list[Seat]) -> Rating | None:
    """While this is the reader's only rated match."""
    if not isinstance(request.user, Player) or all(seat.rating_change is None for seat in mine):
        return None
    own = ratings.all_of(request.user)
    return own[0] if sum(rating.matches for rating in own) == 1 else None


def _headline(seats: list[Seat], mine: list[Seat]) -> str:
    first = [seat for seat in seats if seat.place == 1]
    if not first:
        return _("The match is over.")
    names = format_html_join(" & ", "<bdi>{}</bdi>", [(seat.display_name,) for seat in first])
    values = {
        "name": names,
        "names": names,
        "found": first[0].result.pairs_found,
        "pairs": len(first[0].result.answers),
    }
    if len(seats) == 1 and mine:
        sentence = _("You found %(found)s of %(pairs)s pairs!")
    elif len(seats) == 1:
        sentence = _("%(name)s found %(found)s of %(pairs)s pairs!")
    elif len(first) > 1:
        sentence = _("%(names)s share the win!")
    else:
        sentence = _("You win!") if first == mine else _("%(name)s wins!")
    return mark_safe(escape(sentence) % values)
