"""The only writer of progress. A match is added in the transaction that ends it, so exactly once.

Its rows are guarded by their `ClubMember`'s lock, which is taken after the players'.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from games.engine import facts, results
from games.engine.facts import Fact, Showing, State
from games.engine.log import Log
from games.models import ClubDeck, ClubMember, FactProgress, Match, Role, Seat, StoredDeck, WeekProgress
from games.services.common import locks, site


def record(match: Match, log: Log) -> None:
    """Once its seats have their results. A race does not count: they may know its cards."""
    if not (match.club_id and match.deck and match.ended_at) or (match.raced_id and not match.first_attempt):
        return
    seats = {seat.person_id: seat for seat in Seat.objects.filter(match=match).reverse() if seat.person_id}
    learners = ClubMember.objects.filter(club=match.club_id, player__in=seats).exclude(role=Role.LEADER)
    state, moves, of_deck = log.final_state(), results.own_moves(log), facts.facts_of(match.deck)
    fact_of = {card: of_deck[face.group] for card, face in match.deck.cards.items()}
    has_counted = False
    for member in ClubMember.objects.filter(pk__in=locks.hold(learners)):
        seat = seats[member.player_id]
        showings = log.options.game.showings(state, seat.number, moves[seat.number])
        if (slips := seat.result_in(match.game).slips) or showings:
            add(member, match.deck_key, fact_of, showings, slips, match.ended_at)
            has_counted = True
    if has_counted:
        note_deck(match.club_id, match.deck_key, match.stored_deck_id, match.deck.title, match.ended_at)


def add(
    member: ClubMember,
    deck_key: str,
    fact_of: dict[str, Fact],
    showings: Sequence[Showing],
    slips: Sequence[str],
    at: datetime,
) -> None:
    """What one player did in one match. `fact_of` has every card of its deck."""
    by_key = {fact.key: fact for fact in fact_of.values()}
    rows = {row.fact: row for row in member.facts.filter(fact__in=by_key)}
    known_before = _known(rows)
    shown, mistakes = defaultdict(list), Counter(fact_of[card].key for card in slips)
    for showing in showings:
        shown[fact_of[showing.card].key].append(showing)
    met = sorted({*shown, *mistakes})
    for key in met:
        row = rows.setdefault(key, FactProgress(member=member, fact=key))
        row.deck_key, row.text, row.played_at = deck_key, by_key[key].text, at
        row.seen, row.mistakes = row.seen + len(shown[key]), row.mistakes + mistakes[key]
        row.times_ms += [showing.ms for showing in shown[key] if showing.ms is not None]
        row.recent = facts.after(row.recent, shown[key])
        # So that new rows and old go in one statement.
        row.pk = None
    FactProgress.objects.bulk_create(
        [rows[key] for key in met],
        update_conflicts=True,
        unique_fields=["member", "fact"],
        update_fields=["deck_key", "text", "played_at", "seen", "mistakes", "times_ms", "recent"],
    )
    day = site.local(at).date()
    which = {"member": member, "deck_key": deck_key, "monday": day - timedelta(day.weekday())}
    week = WeekProgress.objects.filter(**which).first() or WeekProgress(**which, known_before=known_before)
    week.seen, week.mistakes, week.known = week.seen + len(showings), week.mistakes + len(slips), _known(rows)
    week.found += sum(showing.ms is not None for showing in showings)
    week.save()


def note_deck(club_id: int, key: str, digest: str | None, title: str, at: datetime) -> None:
    before = list(ClubDeck.objects.filter(club=club_id, deck_key=key).values_list("stored_deck", flat=True))
    ClubDeck.objects.bulk_create(
        [ClubDeck(club_id=club_id, deck_key=key, stored_deck_id=digest, title=title, used_at=at)],
        update_conflicts=True,
        unique_fields=["club", "deck_key"],
        update_fields=["stored_deck", "title", "used_at"],
    )
    if before not in ([], [digest]):
        StoredDeck.objects.filter(pk__in=before).drop_unused()


def hand_over(going: ClubMember, staying: ClubMember) -> None:
    """Two places in one club turn out to be one person's."""
    locks.hold(ClubMember.objects.filter(pk__in=[staying.pk, going.pk]))
    own = {row.fact: row for row in staying.facts.all()}
    for row in going.facts.filter(fact__in=staying.facts.values("fact")):
        older, newer = sorted([row, own[row.fact]], key=lambda each: each.played_at)
        newer.seen, newer.mistakes = older.seen + newer.seen, older.mistakes + newer.mistakes
        newer.times_ms = older.times_ms + newer.times_ms
        newer.recent = (older.recent + newer.recent)[-facts.SHOWINGS_JUDGED :]
        older.delete()
        newer.save()
    for week in going.weeks.all():
        if same := staying.weeks.filter(deck_key=week.deck_key, monday=week.monday).first():
            week.seen, week.found = week.seen + same.seen, week.found + same.found
            week.mistakes, week.known = week.mistakes + same.mistakes, max(week.known, same.known)
            same.delete()
            week.save()
    going.facts.update(member=staying)
    going.weeks.update(member=staying)


def _known(rows: dict[str, FactProgress]) -> int:
    return sum(row.state == State.KNOWN for row in rows.values())
