import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.admin import actions, base, matches
from games.models import Event, Match
from games.services.storage import store
from games.variants.piles.options import PilesOptions
from tests.admin.conftest import history
from tests.support.logs import accept
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.moderators import page_of, use


def listed(client, query):
    return set(client.get(f"/admin/games/match/?{query}").context["cl"].result_list)


def test_matches_are_filtered_and_found_by_code_name_or_player(moderator, ada):
    ended, live = ended_match(ada, bots=1, visibility="private"), running_match(guest("Bo"), bots=1)
    assert listed(moderator, "status=playing") == listed(moderator, "q=bo") == {live}
    assert listed(moderator, f"q={ended.code.lower()}") == listed(moderator, f"seats__player={ada.pk}") == {ended}
    assert listed(moderator, "visibility__exact=private&days=1") == {ended}
    assert f'href="/m/{ended.code}/replay/"' in moderator.get(page_of(ended)).text
    assert f'href="/m/{live.code}/"' in moderator.get(page_of(live)).text


def test_a_search_for_a_common_name_lists_the_latest_and_says_so(moderator, monkeypatch):
    monkeypatch.setattr(matches, "MAX_SEATS_FOUND", 2)
    _, *latest = (waiting_match(guest("Bo"), bots=1) for _ in range(3))
    assert listed(moderator, "q=bo") == set(latest)
    assert "only its latest 2 seats" in moderator.get("/admin/games/match/?q=bo").text


def test_a_hidden_replay_is_for_staff_alone_until_it_is_shown_again(moderator, client, ada):
    match = ended_match(ada, bots=1)
    log = f"/m/{match.code}/log.json"
    assert f'formaction="{page_of(match, "hide")}"' in moderator.get(page_of(match)).text
    use(moderator, match, "hide")
    assert (client.get(log).status_code, moderator.get(log).status_code) == (403, 200)
    use(moderator, match, "unhide")
    assert client.get(log).status_code == 200
    assert len(history()) == 2


def test_stopping_leaves_the_hosts_columns_alone_and_closes_a_waiting_room(moderator, ada):
    live, waiting = running_match(ada, bots=1), waiting_match(ada, bots=1)
    use(moderator, live, "stop")
    assert use(moderator, waiting, "stop").redirect_chain == [("/admin/games/match/", 302)]
    assert list(Match.objects.values_list("stop_reason", "host_token", "last_seq")) == [("stopped", "test", 12)]
    assert [code for _, code, _ in history()] == [live.code, waiting.code]


def test_verify_names_the_first_bad_event(moderator, ada):
    match = ended_match(ada, bots=1)
    assert "a legal, complete match" in use(moderator, match, "verify").text
    flip = match.events.filter(type="flipped").order_by("seq").first()
    match.events.filter(pk=flip.pk).update(json=re.sub(r'"card":".."', '"card":"KS"', flip.json))
    assert f"not legal: event seq {flip.seq}" in use(moderator, match, "verify").text


def test_an_export_is_the_whole_log(moderator, ada):
    match = ended_match(ada, bots=1)
    download = use(moderator, match, "export")
    assert accept(download.content).events == store.read_log(match).events
    assert match.code in download["Content-Disposition"]
    assert history() == [("mona", match.code, "Exported the log.")]


def test_no_page_of_a_running_match_names_a_card_that_was_not_flipped_on_it(administrator, ada):
    match = running_match(ada, bots=2, events=150, levels=("lightning",), seed=4)
    by_type = {event.type: event for event in match.events.all()}
    assert {"dealt", "recycled", "paid", "won"} <= set(by_type)
    for kind, event in by_type.items():
        flipped = {json.loads(row.json)["card"] for row in match.events.filter(type="flipped") if kind == "flipped"}
        for page in (page_of(event), f"/admin/games/event/?q={match.code}&type={kind}"):
            assert set(re.findall(r"\b[A2-9TJQK][CDHS]\b", administrator.get(page).text)) <= flipped
    for tool in ("export", "verify"):
        assert "until the match has ended" in use(administrator, match, tool).text


@pytest.mark.parametrize(
    "query",
    ["event/?json__contains=AH", "event/?json__regex=A", "match/?events__json__contains=AH", "event/?type=%00"],
)
def test_no_filter_can_spell_out_a_hidden_card(administrator, query):
    assert administrator.get(f"/admin/games/{query}").status_code == 400


def test_the_event_search_looks_at_codes_and_not_into_events(administrator, ada):
    match = running_match(ada, bots=1)
    counts = [
        administrator.get(f"/admin/games/event/?q={text}").context["cl"].result_count for text in (match, "piles")
    ]
    assert counts == [12, 0]


def test_the_event_log_is_paged_in_order_and_whole_once_the_match_has_ended(moderator, ada):
    match = ended_match(ada, bots=2)
    page = moderator.get(f"/admin/games/event/?q={match.code}&p=2")
    assert [event.seq for event in page.context["cl"].result_list][:2] == [101, 102]
    assert "piles" in moderator.get(page_of(match.events.get(seq=1))).text


def test_a_long_list_is_counted_only_a_little_past_its_page(moderator, ada, monkeypatch):
    monkeypatch.setattr(base, "COUNTED_AHEAD", 10)
    assert ended_match(ada, bots=2, options=PilesOptions()).last_seq > 210
    assert re.search(r"At least\s+210\s", moderator.get("/admin/games/event/?p=2").text)


def test_deleting_a_match_reads_none_of_its_events(administrator, ada):
    match = ended_match(ada, bots=1)
    with CaptureQueriesContext(connection) as queries:
        assert administrator.get(page_of(match, "delete")).status_code == 200
        use(administrator, match, "delete")
    assert [query["sql"][:6] for query in queries if "games_event" in query["sql"]] == ["DELETE"]
    assert not Event.objects.exists()
    assert history() == [("grace", match.code, "Deleted the match.")]


def test_an_action_used_on_many_does_what_it_can_and_says_what_it_could_not(moderator, ada, monkeypatch):
    ended, live = ended_match(ada, bots=1), running_match(ada, bots=1)
    chosen = {"action": "hide", "_selected_action": [ended.pk, live.pk]}
    with monkeypatch.context() as patch:
        patch.setattr(actions, "MAX_IN_BULK", 1)
        assert "Nothing was done" in moderator.post("/admin/games/match/", chosen, follow=True).text
    assert f"{live.code}: Stop the match before" in moderator.post("/admin/games/match/", chosen, follow=True).text
    assert list(Match.objects.filter(hidden=True)) == [ended]
    assert len(history()) == 1
