"""What each player of a class knows. Only finished tables count, whichever deck each was played with."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from games.engine import sightings
from games.engine.deck import Deck
from games.engine.facts import Fact, facts_of
from games.models import Classroom, Event, Match, Member, Seat
from games.services.common import spelling
from games.services.storage import store

HARDEST, HARDEST_A_PUPIL = 5, 3


@dataclass
class Tally:
    seen: int = 0
    mistakes: int = 0
    # Of the pairs that were found.
    times_ms: list[int] = field(default_factory=list)

    @property
    def found(self) -> int:
        return len(self.times_ms)

    @property
    def missed(self) -> int:
        return self.seen - self.found

    @property
    def percent_found(self) -> int | None:
        return round(100 * self.found / self.seen) if self.seen else None

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times_ms)) if self.times_ms else None

    def see(self, ms: int | None) -> None:
        self.seen += 1
        self.times_ms += [] if ms is None else [ms]


@dataclass
class Pupil:
    member: Member
    rounds: int = 0
    stars: int = 0
    tally: Tally = field(default_factory=Tally)
    by_fact: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


class Met(NamedTuple):
    """A fact, and how the whole class did at it."""

    fact: Fact
    deck: Deck
    tally: Tally


class Report(NamedTuple):
    # By name, so that it is no ranking.
    pupils: list[Pupil]
    # Hardest first. Those that never came up are left out.
    facts: list[Met]
    # In the order in which they were first played, each as it last was.
    decks: list[Deck]

    @property
    def together(self) -> Tally:
        tallies = [pupil.tally for pupil in self.pupils]
        times_ms = [ms for tally in tallies for ms in tally.times_ms]
        return Tally(sum(tally.seen for tally in tallies), sum(tally.mistakes for tally in tallies), times_ms)


def report(classroom: Classroom) -> Report:
    pupils = {member.pk: Pupil(member) for member in classroom.members.all()}
    tables = played_tables(classroom).order_by("round")
    with_deck = {match.pk: match for match in tables.only("stored_deck") if match.stored_deck_id}
    decks = {match.stored_deck_id: match.deck for match in with_deck.values() if match.deck}
    of_decks = {digest: facts_of(deck) for digest, deck in decks.items()}
    met: dict[str, Met] = {}

    def tallies(pupil: Pupil, seat: Seat, card: str) -> tuple[Tally, Tally]:
        deck = decks[digest := with_deck[seat.match_id].stored_deck_id]
        fact = of_decks[digest][deck.cards[card].group]
        if fact.key not in met:
            met[fact.key] = Met(fact, deck, Tally())
        return pupil.by_fact[fact.key], met[fact.key].tally

    races = {} if classroom.options.game.has_facts else _races(classroom)
    for seat in finished_seats(classroom):
        # A table may have ended since the decks were read.
        if seat.member_id not in pupils or not (seat.match_id in with_deck or seat.match_id in races):
            continue
        pupil, result = pupils[seat.member_id], seat.result_in(classroom.game)
        pupil.rounds += 1
        pupil.stars += result.stars_in_class(left=seat.left)
        pupil.tally.mistakes += result.mistakes
        for ms in races[seat.match_id][seat.number] if races else ():
            pupil.tally.see(ms)
        for card, _other, ms in result.answers:
            for tally in (pupil.tally, *tallies(pupil, seat, card)):
                tally.see(ms)
        for card in result.slips:
            for tally in tallies(pupil, seat, card):
                tally.mistakes += 1
    players = sum(pupil.rounds > 0 for pupil in pupils.values())
    listed = (pupil for pupil in pupils.values() if pupil.rounds or not pupil.member.removed)
    return Report(
        sorted(listed, key=lambda pupil: spelling.sort_key(pupil.member.name)),
        sorted(met.values(), key=lambda it: (-_trouble(it.tally, players), -(it.tally.median_ms or 0), it.fact.group)),
        list({deck.key: deck for deck in decks.values()}.values()),
    )


def hardest(deck: Deck, found: Report) -> list[Met]:
    """With the groups that they have in this deck. Never more than half of it, or a round would dwell on nothing."""
    own = {fact.key: fact for fact in facts_of(deck).values()}
    hard = [Met(own[met.fact.key], deck, met.tally) for met in found.facts if met.fact.key in own]
    return [met for met in hard[: min(HARDEST, len(own) // 2)] if _trouble(met.tally)]


def hardest_for(pupil: Pupil, found: Report) -> list[Fact]:
    troubles = {key: _trouble(tally) for key, tally in pupil.by_fact.items()}
    hard = [met.fact for met in found.facts if troubles.get(met.fact.key)]
    return sorted(hard, key=lambda fact: -troubles[fact.key])[:HARDEST_A_PUPIL]


def usual_times_ms(classroom: Classroom) -> dict[int, float]:
    """By member, for seating."""
    times_ms = defaultdict(list)
    for seat in finished_seats(classroom).annotate(pace_ms=F("match__stored_options__pace_ms")):
        if ms := seat.result_in(classroom.game).usual_ms(int(seat.pace_ms or classroom.options.pace_ms)):
            times_ms[seat.member_id or 0].append(ms)
    return {member_id: fmean(own) for member_id, own in times_ms.items()}


def finished_seats(classroom: Classroom) -> QuerySet[Seat]:
    return Seat.objects.filter(match__in=played_tables(classroom), member__isnull=False)


def played_tables(classroom: Classroom) -> QuerySet[Match]:
    flipped = Event.objects.filter(match=OuterRef("pk"), type="flipped")
    return classroom.matches.filter(Exists(flipped), status=Match.Status.ENDED, round__isnull=False)


def _races(classroom: Classroom) -> dict[int, list[list[int | None]]]:
    return {match.pk: sightings.by_seat(store.read_log(match)) for match in played_tables(classroom)}


def _trouble(tally: Tally, players: int = 1) -> float:
    """The share of its chances that went wrong. One is added for each player, so that a stray slap tops no list."""
    return (tally.missed + tally.mistakes) / (tally.seen + tally.mistakes + players)
