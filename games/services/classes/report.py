"""What each player of a class knows. A fact is a group of the deck, and only finished tables count."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from games.engine import sightings
from games.engine.deck import Deck, Face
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
    by_group: dict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))


class Fact(NamedTuple):
    group: int
    # Two of its cards.
    faces: list[Face]
    text: str
    tally: Tally

    @property
    def is_drawn(self) -> bool:
        return any(face.is_drawn for face in self.faces)


class Report(NamedTuple):
    # By name, so that it is no ranking.
    pupils: list[Pupil]
    # Hardest first. Those that never came up are left out.
    facts: list[Fact]

    @property
    def together(self) -> Tally:
        tallies = [pupil.tally for pupil in self.pupils]
        times_ms = [ms for tally in tallies for ms in tally.times_ms]
        return Tally(sum(tally.seen for tally in tallies), sum(tally.mistakes for tally in tallies), times_ms)


def report(classroom: Classroom) -> Report:
    pupils = {member.pk: Pupil(member) for member in classroom.members.all()}
    deck, by_group = classroom.deck, defaultdict[int, Tally](Tally)
    faces = deck.cards if deck else {}
    seats = [seat for seat in finished_seats(classroom) if seat.member_id in pupils]
    races = {} if classroom.options.game.has_facts else _races(classroom)
    for seat in seats:
        pupil, result = pupils[seat.member_id or 0], seat.result_in(classroom.game)
        pupil.rounds += 1
        pupil.stars += result.stars_in_class(left=seat.left)
        pupil.tally.mistakes += result.mistakes
        for ms in races[seat.match_id][seat.number] if races else ():
            pupil.tally.see(ms)
        for card, _other, ms in result.answers:
            for tally in (pupil.tally, pupil.by_group[group := faces[card].group], by_group[group]):
                tally.see(ms)
        for card in result.slips:
            for tally in (pupil.by_group[group := faces[card].group], by_group[group]):
                tally.mistakes += 1
    players = sum(pupil.rounds > 0 for pupil in pupils.values())
    facts = [_fact(deck, group, tally) for group, tally in by_group.items() if deck]
    listed = (pupil for pupil in pupils.values() if pupil.rounds or not pupil.member.removed)
    return Report(
        sorted(listed, key=lambda pupil: spelling.sort_key(pupil.member.name)),
        sorted(facts, key=lambda fact: (-_trouble(fact.tally, players), -(fact.tally.median_ms or 0), fact.group)),
    )


def _fact(deck: Deck, group: int, tally: Tally) -> Fact:
    faces = [face for face in deck.cards.values() if face.group == group]
    texts = [face.text for face in faces]
    text = " = ".join(dict.fromkeys(texts)) if deck.sum is None else f"{' + '.join(texts[:2])} = {deck.sum}"
    return Fact(group, faces[:2], text, tally)


def hardest(classroom: Classroom, found: Report) -> list[Fact]:
    """Never more than half of the deck, or a round would dwell on nothing."""
    most = min(HARDEST, len(classroom.deck.groups) // 2) if classroom.deck else 0
    return [fact for fact in found.facts[:most] if _trouble(fact.tally)]


def hardest_for(pupil: Pupil, found: Report) -> list[Fact]:
    troubles = {group: _trouble(tally) for group, tally in pupil.by_group.items()}
    hard = [fact for fact in found.facts if troubles.get(fact.group)]
    return sorted(hard, key=lambda fact: -troubles[fact.group])[:HARDEST_A_PUPIL]


def usual_times_ms(classroom: Classroom) -> dict[int, float]:
    """By member, for seating."""
    times_ms, pace_ms = defaultdict(list), classroom.options.pace_ms
    for seat in finished_seats(classroom):
        if ms := seat.result_in(classroom.game).usual_ms(pace_ms):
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
