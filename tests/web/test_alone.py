"""Practice, today's run and races against ghosts."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone

from games.engine import log
from games.models import Match, Player
from games.services.decks.built_in import DECKS
from games.services.matches import alone, archive, lobby, rematches
from games.services.people import players, progress
from games.services.storage import store
from games.variants.one_pile.options import OnePileOptions
from tests.support.logs import accept
from tests.support.matches import ended_match, guest, running_match
from tests.support.runs import finish, run_of

pytestmark = pytest.mark.django_db
BONDS = OnePileOptions(pairs=5, deck=DECKS["bonds10"], pace_ms=2500)


def browser(player=None):
    client = Client()
    if player:
        client.force_login(player)
    return client


def posted(client, path, **fields):
    answer = client.post(path, fields, headers={"Accept": "application/json"}).json()
    return Match.objects.get(code=answer["url"].split("/")[2]) if "url" in answer else answer["error"]


def result(player, match):
    return html.unescape(browser(player).get(f"/m/{match.code}/result/").text)


def practise(player, ms, options=BONDS, **how):
    return finish(lobby.play_now(player, options=options, size=1), ms, **how)


@pytest.fixture
def clock(monkeypatch):
    """Moves the site's day on."""
    real = timezone.now

    def move(**later):
        monkeypatch.setattr(timezone, "now", lambda: real() + timedelta(**later))

    return move


def test_a_personal_best_is_among_runs_of_one_deck_pace_and_length():
    ada = guest()
    first, slower, quicker = (practise(ada, ms) for ms in (900, 950, 700))
    hurried = practise(ada, 90, OnePileOptions(pairs=5, deck=DECKS["bonds10"], pace_ms=100))
    assert ["A personal best!" in result(ada, match) for match in (first, slower, quicker)] == [True, False, True]
    assert "Your best is 900 ms" in result(ada, slower)
    assert "It was 900 ms" in result(ada, quicker)
    assert progress.best(hurried.seats.get(), hurried).before_ms is None


def test_a_guest_keeps_their_bests_in_an_account_and_my_matches_shows_each_deck():
    ada, account = guest(), Player.objects.create_user("ada")
    practise(ada, 900)
    practise(ada, 700, miss={0})
    practise(ada, 400, OnePileOptions(pairs=5))
    players.merge(ada, account)
    assert [(deck.latest.match.deck_key, deck.best_ms, deck.times_ms) for deck in progress.by_deck(account)] == [
        ("cards", 400, [400]),
        ("bonds10", 900, [900, 1060]),
    ]
    assert re.search(r"Make 10.*Best: 900 ms.*4 of 5 pairs", browser(account).get("/me/").text, re.DOTALL)


def test_the_result_lists_what_i_missed_and_a_run_dwells_on_it():
    match = practise(ada := guest(), 900, OnePileOptions(pairs=60, deck=DECKS["bonds20"]), miss={2})
    [(one, other)] = match.seats.get().result.missed
    facts = re.findall(r"<li data-fact.*", re.sub("</?bdi>", "", result(ada, match)))
    assert len(facts) == 1
    assert f"{match.deck.cards[one].text} + {match.deck.cards[other].text} = 20" in facts[0]
    assert "data-fact" not in result(guest("Bo"), match)

    drill = posted(client := browser(ada), f"/m/{match.code}/drill/")
    assert posted(client, f"/m/{match.code}/drill/") == drill
    drill = finish(drill, 300)
    assert sum(one in pair for pair in drill.seats.get().result.answers) > 15
    assert "personal best" not in result(ada, drill)
    assert posted(client, f"/m/{drill.code}/drill/") == "nothing_missed"
    assert rematches.next_match(drill, ada).options.run is None


def test_everybody_gets_one_run_until_the_sites_midnight_and_a_repeat_leads_back(settings, monkeypatch):
    settings.TIME_ZONE = "Europe/Amsterdam"
    monkeypatch.setattr(timezone, "now", lambda: datetime(2030, 6, 1, 21, 59, tzinfo=UTC))
    ada, bo = browser(), browser()
    first = posted(ada, "/daily/")
    assert (first.status, first.size, first.options.preset) == ("playing", 1, "one_pile")
    assert posted(ada, "/daily/") == first == finish(first) == posted(ada, "/daily/")
    assert run_of(finish(posted(bo, "/daily/"))) == run_of(first)
    assert rematches.next_match(finish(alone.daily(cy := guest())), cy).options.run is None

    monkeypatch.setattr(timezone, "now", lambda: datetime(2030, 6, 1, 22, 0, tzinfo=UTC))
    assert run_of(finish(posted(ada, "/daily/"))) != run_of(first)


def test_a_streak_counts_days_in_a_row_and_the_lines_give_no_card_away(clock):
    ada = guest()
    for day in (0, 2, 3):
        clock(days=day)
        match = finish(alone.daily(ada), 500, miss={1})
    lines = re.search(r"<textarea[^>]*>(.*)</textarea>", result(ada, match), re.DOTALL)[1].splitlines()
    assert lines[1:4] == ["⚡ 535 ms · 2 days in a row", "🟩⬜" + "🟩" * 8, "🟩" * 10]
    assert (len(lines), lines[4].endswith(f"/m/{match.code}/race/")) == (5, True)


def test_it_is_compared_with_other_first_attempts_once_there_are_twenty():
    mine = finish(alone.daily(ada := guest()), 505)
    others = [finish(alone.daily(guest()), 460 + 10 * number) for number in range(19)]
    finish(alone.race(mine, others[0].owner), 1000)
    assert "Quicker than" not in result(ada, mine)
    finish(alone.race(mine, guest()), 1000)
    assert "Quicker than 75% of" in result(ada, mine)


def doors(client, match):
    """Those through which its cards can be seen."""
    pages = ("", "screen/", "result/", "replay/", "log.json")
    return [page for page in pages if client.get(f"/m/{match.code}/{page}").status_code == 200]


def test_todays_cards_are_closed_to_whoever_has_yet_to_finish_them(clock, admin_client):
    played, playing = finish(alone.daily(guest())), alone.daily(bo := guest("Bo"))
    raced = finish(alone.race(played, guest("Cy")))
    for client in (browser(), browser(guest()), browser(bo), admin_client):
        assert doors(client, played) == doors(client, raced) == []
    assert doors(browser(), playing) == []
    assert doors(browser(bo), playing) == ["", "screen/"]
    assert browser().get(f"/m/{played.code}/").url == f"/m/{played.code}/race/"
    unseen = [
        browser().get(f"/m/{played.code}/race/"),
        browser(bo).get(playing.get_absolute_url()),
        browser(bo).get("/accounts/data.json"),
        admin_client.get("/admin/games/event/", {"q": played.code}),
        admin_client.post(f"/admin/games/match/{played.pk}/export/", follow=True),
    ]
    for page in unseen:
        assert page.status_code == 200
        assert not re.search(r'"run"|"answers": \[|The table turns', html.unescape(page.text))
    assert alone.race(played, bo) == playing

    clock(days=1)
    assert (len(doors(browser(), played)), doors(browser(bo), played)) == (5, [])
    finish(playing)
    assert len(doors(browser(bo), played)) == 5


def test_racing_todays_run_is_my_attempt_if_i_had_none():
    played = finish(alone.daily(guest()))
    attempt = posted(bo := browser(), f"/m/{played.code}/race/", name="Bo")
    assert posted(bo, "/daily/") == attempt == posted(bo, f"/m/{played.code}/race/")
    finish(attempt, 800)
    again = finish(posted(bo, f"/m/{played.code}/race/"), 300)
    assert (attempt.first_attempt, again.first_attempt, posted(bo, "/daily/")) == (True, False, attempt)
    assert "personal best" not in result(again.owner, again)


def presses(match, seat):
    events = store.read_log(match).events
    cards = [event.seq for event in events if event.type == "flipped"]
    calls = [event for event in events if event.type == "called" and event.seat == seat]
    return [(cards.index(call.flip), call.credited_ms, call.verdict) for call in calls]


def test_ghosts_press_exactly_as_they_did_and_both_see_how_it_went():
    options = OnePileOptions(pairs=60, pace_ms=900)
    source = ended_match(ada := guest(), bots=1, options=options, visibility="public")
    assert {verdict for seat in (0, 1) for *_, verdict in presses(source, seat)} == {"right", "late", "wrong"}
    race = finish(posted(browser(bo := guest("Bo")), f"/m/{source.code}/race/"), 300)
    assert (run_of(race), race.visibility) == (run_of(source), "link")
    for ghost in race.seats.all()[1:]:
        before = source.seats.get(name=ghost.name)
        assert (presses(race, ghost.number), ghost.snap_ms) == (presses(source, before.number), before.snap_ms)

    written = log.dump(store.read_log(race))
    assert written.count(b'"bot":true,"handicap_ms":0,"ghost":true') == 2
    assert log.dump(store.read_log(archive.add_imported(accept(written)))) == written
    assert result(bo, race).count(">Ghost<") == 2
    for page in (result(ada, source), browser(ada).get("/me/").text):
        assert re.search(f'href="/m/{race.code}/">\\s*<bdi>Bo</bdi> beat your ghost', page)
    assert [seat.name for seat in rematches.next_match(race, bo).seats.all()] == ["Bo"]


def test_a_ghost_follows_a_moderators_rename_and_loses_its_name_with_its_player():
    source = practise(ada := guest("Rude"), 500)
    race = finish(alone.race(source, guest("Bo")))
    race_of_a_race = alone.race(race, guest("Cy"))
    source.delete()

    def names():
        return sorted(seat.name for match in (race, race_of_a_race) for seat in match.seats.all())

    players.impose_name(ada, "Ada")
    assert names() == ["Ada", "Ada", "Bo", "Bo", "Cy"]
    players.delete(ada)
    assert names() == ["Bo", "Bo", "Cy", "Player 2", "Player 3"]


def test_only_a_finished_one_pile_match_that_i_may_see_can_be_raced():
    ada, stranger = guest(), browser()
    matches = [
        ended_match(ada, bots=1),
        running_match(ada, options=BONDS, events=3),
        ended_match(ada, options=BONDS, visibility="private"),
    ]
    errors = [posted(stranger, f"/m/{match.code}/race/") for match in matches]
    assert errors == ["not_one_pile", "not_ended", "forbidden"]
    assert alone.race(matches[2], ada).visibility == "private"
    assert alone.race(ended_match(ada, bots=11, options=BONDS), ada).size == 12


@pytest.mark.parametrize("page", ["/", "/daily/"])
def test_a_page_that_shows_my_attempt_leads_to_that_one_on_any_day(page):
    ada = browser(player := guest())
    attempt = alone.daily(player)
    for words in "Carry on", "See how it went":
        offer = BeautifulSoup(ada.get(page).text, "html.parser").find(string=re.compile(words)).parent
        assert (offer.name, offer.get("href")) == ("a", attempt.get_absolute_url())
        attempt = attempt if attempt.ended_at else finish(attempt)
