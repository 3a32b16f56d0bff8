"""The admin's times, statuses and links are true when they are shown."""

import re
from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import LogEntry

from games.models import HomeMadeDeck, Match, Player, Report
from games.services.matches import archive
from games.services.moderation import concerns
from tests.admin.conftest import history, signed_in
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.moderators import page_of, use

LATE = datetime(2100, 7, 1, 22, 47, tzinfo=UTC)


def test_every_time_is_in_the_sites_zone(administrator, ada, settings):
    settings.TIME_ZONE = "Europe/Amsterdam"
    match = ended_match(ada, bots=1)
    report = concerns.report(match, match.seats.first(), "name")
    use(administrator, ada, "ban", hours=1, reason="Unkind")
    Player.objects.update(date_joined=LATE, seen_at=LATE, last_login=LATE)
    Player.objects.filter(pk=ada.pk).update(banned_until=LATE, name_fixed_until=LATE)
    Match.objects.update(created_at=LATE, ended_at=LATE)
    Report.objects.update(created_at=LATE)
    LogEntry.objects.update(action_time=LATE)
    lists = ["/admin/", "/admin/games/player/", "/admin/games/match/", "/admin/admin/logentry/"]
    pages = [administrator.get(path).text for path in (*lists, *map(page_of, (ada, match, report)))]
    assert "Banned until 02 Jul 2100 00:47" in pages[1]
    for page in [*pages, signed_in(ada).get("/accounts/data.json").text]:
        assert re.search(r"00:47|12:47 a\.m\.", page)
        assert not re.search(r"(?<!\d:)22:47|10:47 p\.m\.", page)


def test_the_history_links_only_to_rows_that_are_still_there(administrator, ada):
    room, deleted, kept = waiting_match(ada, bots=1), ended_match(ada, bots=1), ended_match(ada, bots=1)
    report = concerns.report(deleted, None, "other")
    deck = HomeMadeDeck.objects.create(maker=ada, title="Fruit", groups=[])
    for row, tool in [(room, "stop"), (report, "dismiss"), (deleted, "hide"), (deleted, "delete"), (kept, "hide")]:
        use(administrator, row, tool)
    use(administrator, deck, "remove")
    deck.delete()
    page = administrator.get("/admin/admin/logentry/").text
    assert len(history()) == 6
    assert room.code in page
    assert set(re.findall(r'href="([^"]+/change/)"', page)) == {page_of(kept), page_of(administrator.player)}


def test_a_match_is_stopped_on_every_page_before_its_host_has_heard(moderator, ada):
    match = running_match(ada, guest("Bo"))
    report = concerns.report(match, match.seats.first(), "spoiling")
    stop = moderator.get(page_of(report)).context["buttons"]["The match"][-1]
    back = moderator.post(stop.url, follow=True)
    assert Match.objects.get().status == "playing"
    assert [button.label for button in back.context["buttons"]["The match"]] == ["Watch", "Events", "Hide the replay"]
    for page in (back, moderator.get(page_of(match)), moderator.get(page_of(ada))):
        assert (">Stopped<" in page.text, "Playing" in page.text) == (True, False)
    assert list(moderator.get("/admin/games/match/?status=stopped").context["cl"].result_list) == [match]
    assert moderator.get("/admin/").context["live_count"] == 0


@pytest.mark.parametrize("tool", ["verify", "export"])
def test_a_long_log_takes_its_turn(moderator, ada, monkeypatch, tool):
    match = ended_match(ada, bots=1)
    with archive.in_turn(long=True):
        use(moderator, match, tool)
        assert len(history()) == 1
        LogEntry.objects.all().delete()
        monkeypatch.setattr(archive, "LONG_EVENTS", match.last_seq - 1)
        assert "Another very long replay" in use(moderator, match, tool).text
        assert history() == []
    use(moderator, match, tool)
    assert len(history()) == 1
