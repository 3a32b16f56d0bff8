from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from games.engine.verifier import verify
from games.models import Flag, Match, Player, Report
from games.services.common import site
from games.services.matches import access, alone, rematches
from games.services.moderation import concerns
from games.services.people import progress
from games.services.retention import erasing, lots, pruning
from games.services.storage import ratings, store
from games.variants.one_pile.options import OnePileOptions
from games.variants.piles.options import PilesOptions
from tests.support.erasing import everything_stored, prune
from tests.support.matches import ended_match, guest, running_match
from tests.support.people import account, ban, browser, names_at
from tests.support.runs import finish

pytestmark = pytest.mark.django_db
SHORT = OnePileOptions(pairs=5)


def age_everything(days):
    then = timezone.now() - timedelta(days)
    Match.objects.exclude(ended_at=None).update(ended_at=then)
    Match.objects.update(created_at=then)
    Player.objects.update(seen_at=then)
    LogEntry.objects.update(action_time=then)


def test_keep_days_erases_what_it_counted_and_leaves_no_trace_of_a_guests_name():
    mona, zoe, racer = account("Mona"), guest("Zoë-Quill"), guest("Racer")
    maker, banned, playing = guest("Maker"), guest("Banned"), guest("Playing")
    old = ended_match(zoe, maker, banned, bots=1, options=SHORT)
    maker.decks.create(title="Mine", groups=[])
    ban(banned)
    ban(mona, days=-10)
    still_open = concerns.report(old, old.seats.first(), "name")
    concerns.close(concerns.report(old, old.seats.first(), "cheating"), "handled", mona)
    Flag.objects.create(player=zoe, match=old, kind="quick", calls=[{"seq": 1}])
    LogEntry.objects.log_actions(mona.pk, [zoe], 2, "Renamed from “Zoë-Quill Smith” to “Zoë-Quill”.")
    # An account stays, so nothing else would take out the name that it once used.
    of_account = Report.objects.create(match=old, player=mona, name="Quill the Rude", reason="name")
    LogEntry.objects.log_actions(mona.pk, [mona], 2, "Renamed from “Quill the Rude” to “Mona”.")
    under_way = running_match(playing, bots=1)
    age_everything(10)
    race = finish(alone.race(old, racer))
    newcomer = guest("New")

    prune()
    assert Match.objects.count() == 3, "without the setting, nothing goes"
    assert not any(count for lots in pruning.losses({"keep_days": 11}).values() for count in lots.values())
    [counted] = pruning.losses({"keep_days": 9}).values()
    assert (counted["Finished matches"], counted["Guests with nothing else"]) == (1, 1)
    site.change(keep_days=9)
    assert prune().splitlines()[3:] == [f"{label} erased: {count}" for label, count in counted.items()]

    assert "Quill" not in everything_stored()
    assert list(Player.objects.exclude(ban_reason="")) == [banned]
    assert set(Match.objects.all()) == {under_way, race}
    assert set(Player.objects.filter(is_active=True)) == {mona, racer, maker, banned, playing, newcomer}
    assert (set(Report.objects.all()), Flag.objects.get().calls) == ({still_open, of_account}, [])
    verify(store.read_log(Match.objects.get(pk=race.pk)))
    assert browser(racer).get(f"/m/{race}/").status_code == 200


def test_a_name_goes_from_every_ghost_of_it_however_often_it_was_copied():
    ada, bo, cy = guest("Ada"), guest("Bo"), guest("Cy")
    source = ended_match(ada, bots=1, options=SHORT)
    first = finish(alone.race(source, bo))
    second = alone.race(first, cy)
    revision = Match.objects.get(pk=second.pk).revision
    assert lots.erase(erasing.matches(erasing.of_player(ada))) == 1
    assert not ada.ghosts.exists()
    for race, people in [(first, {"Bo"}), (second, {"Bo", "Cy"})]:
        assert {name for name in names_at(race) if not name.startswith("Player ")} == people | {"Otter"}
    assert Match.objects.get(pk=second.pk).revision > revision
    assert finish(second).status == "ended"


def test_erasing_changes_no_rating_and_takes_bests_and_todays_attempt_along():
    ada, bo = account("Ada", on_leaderboard=True), account("Bo", on_leaderboard=True)
    rated = ended_match(ada, bo, options=PilesOptions())
    rematch = rematches.next_match(rated, ada)
    finish(alone.daily(ada))
    today = timezone.localdate()
    before = list(ratings.leaderboard("piles").values())
    assert (len(before), len(progress.by_deck(ada))) == (2, 1)
    assert lots.erase(erasing.matches(erasing.of_period(today - timedelta(9), today - timedelta(1)))) == 0
    assert lots.erase(erasing.matches(erasing.of_period(today, today))) == 2
    assert list(ratings.leaderboard("piles").values()) == before
    assert (progress.by_deck(ada), access.attempt_at(today, ada)) == ([], None)
    assert list(Match.objects.all()) == [rematch]
    assert {browser(ada).get(path).status_code for path in ("/me/", "/leaderboard/", f"/m/{rematch}/")} == {200}


def test_it_lets_go_between_batches_and_stops_when_the_setting_is_taken_back(monkeypatch):
    ada = account()
    for _ in range(3):
        ended_match(ada, bots=1, options=SHORT)
    age_everything(10)
    site.change(keep_days=1)
    monkeypatch.setattr(erasing, "MATCHES_A_BATCH", 2)
    monkeypatch.setattr(lots.time, "sleep", lambda _: site.change(keep_days=100))
    pruning.follow_settings()
    assert Match.objects.count() == 1
