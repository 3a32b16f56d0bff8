"""The progress pages of a club of 30 after 40 weeks of lessons, and after ten times as many, on SQLite.

python -m benchmarks.progress
A week is three rounds of twenty pairs. Every fourth week has a new home-made deck, and the others the times tables.
Exits 1 if a page takes 200 ms of CPU, or more queries for the longer history.
"""

import sys
import time
from datetime import timedelta
from random import Random
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.empty_site import empty_site

if TYPE_CHECKING:
    from games.models import ClubMember

TARGET_MS, REPEATS = 200, 9
CHILDREN, WEEKS, PAIRS_A_WEEK = 30, 40, 60


def main() -> int:
    with empty_site():
        short, long = (measure(fill(weeks), weeks) for weeks in (WEEKS, 10 * WEEKS))
    return int(any(long[page][0] != short[page][0] or max(long[page][1], short[page][1]) >= TARGET_MS for page in long))


def fill(weeks: int) -> "ClubMember":
    """One child's rows are added up as a match's are, and copied to the others. Progress reads no match."""
    from django.db import transaction
    from django.utils import timezone

    from games.engine.deck import make_deck
    from games.engine.facts import Showing, facts_of
    from games.models import ClubMember, StoredDeck
    from games.services.decks.built_in import DECKS
    from games.services.storage import progress
    from tests.support.clubs import children_of, club_led_by

    random = Random(weeks)
    leader: ClubMember = club_led_by(f"teacher{weeks}")
    first, *others = children_of(leader, *(f"Child {number}" for number in range(CHILDREN)))
    with transaction.atomic():
        for week in range(weeks):
            words = [[f"word {week}.{number}", f"wurd {week}.{number}"] for number in range(15)]
            deck = DECKS["times"] if week % 4 else make_deck(f"W{week}", f"Week {week}", words)
            at, of_deck = timezone.now() - timedelta(weeks=weeks - week), facts_of(deck)
            fact_of = {card: of_deck[face.group] for card, face in deck.cards.items()}
            cards = random.choices(list(fact_of), k=PAIRS_A_WEEK)
            showings = [Showing(card, random.choice([None, 900, 1400]), is_spoiled=False) for card in cards]
            progress.add(first, deck.key, fact_of, showings, cards[:3], at)
            progress.note_deck(leader.club_id, deck.key, StoredDeck.objects.keep(deck), deck.title, at)
        for rows in (first.facts, first.weeks):
            copies = list(rows.all())
            for child in others:
                for row in copies:
                    row.pk, row.member = None, child
                rows.model.objects.bulk_create(copies)
    return leader


def measure(leader: "ClubMember", weeks: int) -> dict[str, tuple[int, float]]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    child, home, found = leader.club.people.filter(role="child")[0], leader.club.get_absolute_url(), {}
    for name, who, path in [
        ("the club's progress", leader, "progress/"),
        ("one child's", leader, f"progress/{child.pk}/"),
        ("a child's collection", child, "progress/"),
        ("a child's club page", child, ""),
    ]:
        client, times_ms = Client(HTTP_HOST="localhost"), []
        client.force_login(who.player)
        counts = []
        for _ in range(REPEATS):
            with CaptureQueriesContext(connection) as queries:
                started = time.process_time()
                assert client.get(home + path).status_code == 200
                times_ms.append((time.process_time() - started) * 1000)
            counts.append(len(queries))
        # The site's settings are read again each second.
        found[name] = min(counts), median(times_ms)
        print(f"{weeks:4} weeks  {name:22}{found[name][0]:3} queries {found[name][1]:5.0f} ms", flush=True)
    return found


if __name__ == "__main__":
    sys.exit(main())
