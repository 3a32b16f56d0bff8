"""Reading progress: a club at a glance, one child, and every figure for a file. No page's queries grow with history."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine import facts
from games.engine.deck import Deck
from games.engine.facts import Fact, State
from games.models import Club, ClubDeck, ClubMember, FactProgress, Role, WeekProgress
from games.services.common import spelling

WEEKS_SHOWN = 40
NAMED = 5
# Whoever fails more of their last showings than a known fact may needs help. A few showings say nothing yet.
HELP_ABOVE, HELP_FROM_SHOWINGS = 1 - facts.CLEAN_TO_KNOW / facts.SHOWINGS_JUDGED, 5


class Learner(NamedTuple):
    member: ClubMember
    # The last showings of each of the deck's facts, in its order.
    recents: list[str]

    @property
    def known(self) -> int:
        return sum(facts.state_of(recent) == State.KNOWN for recent in self.recents)

    @property
    def failed_share(self) -> float:
        marks = "".join(self.recents)
        return marks.count(facts.FAILED) / len(marks) if len(marks) >= HELP_FROM_SHOWINGS else 0


class Week(NamedTuple):
    monday: date
    seen: int
    found: int
    mistakes: int
    # By the week's end, for each learner on average. Somebody who was absent knows what they knew.
    known: float


class Grid(NamedTuple):
    facts: list[Fact]
    # By name, so that it is no ranking.
    learners: list[Learner]

    def needing_help(self) -> list[tuple[Learner, list[Fact]]]:
        """Those who fail most first, each with the facts that they fail most."""
        behind = [learner for learner in self.learners if round(learner.failed_share - HELP_ABOVE, 6) > 0]
        return [(each, self.missed_by(each)) for each in sorted(behind, key=lambda each: -each.failed_share)]

    def missed_by(self, learner: Learner) -> list[Fact]:
        own = [pair for pair in zip(self.facts, learner.recents, strict=True) if facts.is_missed(pair[1])]
        return [fact for fact, _ in sorted(own, key=lambda pair: -pair[1].count(facts.FAILED))]

    def most_missed(self) -> list[tuple[Fact, int]]:
        """Each with how many still miss it."""
        counts = [sum(facts.is_missed(each.recents[at]) for each in self.learners) for at in range(len(self.facts))]
        return sorted((pair for pair in zip(self.facts, counts, strict=True) if pair[1]), key=lambda pair: -pair[1])[
            :NAMED
        ]


def decks_of(club: Club) -> QuerySet[ClubDeck]:
    return club.decks.order_by("-used_at", "pk").only("club", "deck_key", "title", "stored_deck")


def learners_of(club: Club) -> list[ClubMember]:
    """Its children, and anybody else who has progress."""
    has_played = Exists(FactProgress.objects.filter(member=OuterRef("pk")))
    people = club.people.filter(Q(role=Role.CHILD) | has_played).select_related("player")
    return sorted(people, key=lambda member: spelling.sort_key(member.player.name))


def grid(deck: Deck, members: Sequence[ClubMember]) -> Grid:
    of_deck = list(facts.facts_of(deck).values())
    rows = FactProgress.objects.filter(member__in=members, fact__in=[fact.key for fact in of_deck])
    recents = {(member, key): recent for member, key, recent in rows.values_list("member", "fact", "recent")}
    return Grid(
        of_deck, [Learner(each, [recents.get((each.pk, fact.key), "") for fact in of_deck]) for each in members]
    )


def weeks(deck: Deck, learners: Sequence[Learner]) -> list[Week]:
    """The last ones in which any of them played this deck, oldest first."""
    all_rows = WeekProgress.objects.filter(member__in=[each.member for each in learners], deck_key=deck.key)
    mondays = list(all_rows.order_by("-monday").values_list("monday", flat=True).distinct()[:WEEKS_SHOWN])
    rows = all_rows.filter(monday__gte=min(mondays, default=date.max)).order_by("-monday")
    known, by_week = {learner.member.pk: learner.known for learner in learners}, defaultdict(list)
    for row in rows.values_list("member", "monday", "seen", "found", "mistakes", "known_before", "known", named=True):
        by_week[row.monday].append(row)
        known[row.member] = row.known_before
    found = []
    for monday, own in sorted(by_week.items()):
        known |= {row.member: row.known for row in own}
        totals = [sum(row.seen for row in own), sum(row.found for row in own), sum(row.mistakes for row in own)]
        found.append(Week(monday, totals[0], totals[1], totals[2], sum(known.values()) / len(known)))
    return found


def figures(member: ClubMember, of_deck: Sequence[Fact]) -> dict[str, FactProgress]:
    return {row.fact: row for row in member.facts.filter(fact__in=[fact.key for fact in of_deck])}


def table(club: Club) -> Iterator[list[Any]]:
    """For each learner: every fact that they have met, and those of the club's decks that are still new to them."""
    decks = [row.deck for row in decks_of(club).reverse() if row.deck]
    current = {fact.key: (deck.key, fact.text) for deck in decks for fact in facts.facts_of(deck).values()}
    for member in learners_of(club):
        met = {row.fact: row for row in member.facts.order_by("pk")}
        for key in {**current, **met}:
            if row := met.get(key):
                own = [row.deck_key, row.text, row.seen, row.found, row.mistakes, row.median_ms, row.state.value]
                yield [member.pk, member.player.name, *own, timezone.localdate(row.played_at).isoformat()]
            else:
                yield [member.pk, member.player.name, *current[key], 0, 0, 0, None, State.NEW.value, None]
