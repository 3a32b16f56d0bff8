import json
import re
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match
from games.services.common import limits
from games.services.matches import archive
from games.services.storage import store
from games.variants import PRESETS
from games.variants.piles.options import PilesOptions
from games.web.replays import views as replays
from games.web.replays.views import PAGE_SIZE
from tests.support.logs import accept, encoded, kept_bytes, kept_document, kept_log
from tests.support.matches import ended_match, guest, running_match, waiting_match

pytestmark = pytest.mark.django_db


def listed(client, **query):
    return list(client.get("/replays/", query).context["matches"])


def finished(*names, mode="call", visibility="public", **fields):
    options = PilesOptions(mode=mode, ranks=6, time_limit_s=10)
    players = [guest(name) if isinstance(name, str) else name for name in names]
    return ended_match(*players, options=options, visibility=visibility, **{"bots": 1, **fields})


def reel_in(response):
    return json.loads(re.search(r'<script id="reel"[^>]*>(.*?)</script>', response.text)[1])


def upload(client, data):
    return client.post("/replays/open/", {"log": SimpleUploadedFile("my match (1).json", data)})


@pytest.mark.parametrize("path", ["replay/", "log.json"])
def test_nothing_is_served_before_the_end_even_to_staff(admin_client, path):
    paused = running_match(guest(), bots=1)
    Match.objects.filter(pk=paused.pk).update(status="paused")
    for match in (waiting_match(guest(), bots=1), running_match(guest(), bots=1), paused):
        response = admin_client.get(f"/m/{match.code}/{path}")
        assert (response.status_code, "has not ended" in response.text, "piles" in response.text) == (409, True, False)


@pytest.mark.parametrize("path", ["replay/", "log.json"])
def test_a_private_match_is_for_its_players_and_a_hidden_one_for_nobody(client, path):
    ada = guest()
    match = finished(ada, visibility="private")
    url = f"/m/{match.code.lower()}/{path}"
    assert client.get(url).status_code == 403
    client.force_login(ada)
    assert client.get(url).status_code == 200
    Match.objects.update(hidden=True)
    assert client.get(url).status_code == 403


def test_the_log_is_the_stored_match(client):
    match = finished("Zoë")
    assert accept(client.get(f"/m/{match.code}/log.json").content) == store.read_log(match)


def test_the_viewer_puts_my_seat_nearest(client):
    bo = guest("Bo")
    match = finished("Ada", bo)
    client.force_login(bo)
    response = client.get(f"/m/{match.code}/replay/")
    assert (response.context["page"]["mine"], len(reel_in(response)["changes"])) == ([1], match.last_seq)


def test_only_ended_public_matches_that_i_may_open_are_listed_newest_first(client):
    me = guest()
    older, hidden, stopped, removed, newer = (finished("Ada") for _ in range(5))
    finished("Ada", visibility="link")
    finished("Ada", visibility="private")
    running_match(guest(), bots=1, visibility="public")
    archive.add_imported(kept_log("draw"))
    Match.objects.filter(pk=hidden.pk).update(hidden=True)
    Match.objects.filter(pk=stopped.pk).update(end_reason="stopped")
    removed.removed.add(me)
    client.force_login(me)
    assert listed(client) == [newer, older]


def test_my_list_has_my_ended_matches_of_any_visibility_once_each(client):
    me = guest()
    private, joined, hidden = finished(me, visibility="private"), finished("Bo", me), finished(me)
    finished("Bo")
    running_match(me, bots=1)
    joined.seats.update(player=me)
    Match.objects.filter(pk=hidden.pk).update(hidden=True)
    assert listed(client, show="mine") == []
    client.force_login(me)
    assert listed(client, show="mine") == [joined, private]


def test_the_list_filters_by_player_mode_and_size(client):
    small, slapped, large = finished("Émile"), finished("Ada", mode="slap"), finished("Ada", "Adam")
    assert listed(client, player="ada") == [large, slapped]
    assert listed(client, player="émi") == listed(client, player="EMI") == [small]
    assert listed(client, player="%") == []
    assert listed(client, mode="slap") == [slapped]
    assert listed(client, size=3) == [large]
    assert listed(client, player="Ada", mode="call", size=2) == []


@pytest.mark.parametrize("query", [{"size": 13}, {"mode": "shout"}, {"player": "a\0"}, {"player": "a" * 25}])
def test_a_bad_filter_gets_a_message_beside_its_field(client, query):
    response = client.get("/replays/", query)
    assert (response.status_code, list(response.context["form"].errors)) == (400, list(query))


def test_pages_show_every_match_once_with_a_fixed_number_of_queries(client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/replays/", {"player": "Ada"})
            client.get("/")
        return len(made)

    matches = [finished("Ada")]
    with_one = queries()
    matches += [finished("Ada") for _ in range(PAGE_SIZE)]
    assert queries() == with_one
    assert listed(client) + listed(client, page=2) == matches[::-1]
    assert 'rel="next" href="?player=Ada&amp;page=2"' in client.get("/replays/", {"player": "Ada"}).text
    assert 'rel="next"' not in client.get("/replays/", {"page": 2}).text
    assert "no more replays" in client.get("/replays/", {"page": 10**30}).text
    assert listed(client, page="x") == listed(client)


def test_an_empty_list_offers_to_simulate_one_and_does_so_only_once(client):
    assert "Simulate a match" in client.get("/replays/", {"mode": "slap", "size": 3}).text
    urls = {client.post("/replays/simulate/", {"mode": "slap", "size": 3}).url for _ in range(2)}
    match = Match.objects.get()
    assert (urls, match.options.mode, match.size) == ({f"/m/{match.code}/replay/"}, "slap", 3)
    assert "Simulated" in client.get("/replays/").text
    assert "Simulated" in client.get(urls.pop()).text


@pytest.mark.parametrize("wanted", [{"game": "one_pile"}, {"size": 1}, {"game": "piles", "size": 2}])
def test_the_simulated_match_is_one_that_the_filter_finds(client, wanted):
    archive.add_simulated(PRESETS["one_pile"], 2, Random(1))
    Match.objects.filter(game=wanted.get("game")).delete()
    offer = client.get("/replays/", wanted).text
    assert all(f'type="hidden" name="{name}" value="{value}"' in offer for name, value in wanted.items())
    code = client.post("/replays/simulate/", wanted).url.split("/")[2]
    assert [match.code for match in client.get("/replays/", wanted).context["matches"]] == [code]


@pytest.mark.parametrize("wanted", [{"game": "one_pile", "mode": "slap"}, {"game": "piles", "size": 1}])
def test_no_match_is_offered_where_none_could_fit(client, wanted):
    assert "No replay fits" in client.get("/replays/", wanted).text
    assert client.post("/replays/simulate/", wanted).status_code == 400


def test_a_file_is_shown_and_not_stored(client):
    response = upload(client, kept_bytes("twelve-comeback").decode().encode("utf-16"))
    assert reel_in(response)["players"] == kept_document("twelve-comeback")["players"]
    assert "<b>Jo" not in response.text
    assert not Match.objects.exists()


def test_only_one_long_log_is_worked_on_at_a_time_and_a_usual_one_never_waits(client):
    long = kept_bytes("stopped").ljust(replays.LONG_BYTES + 1)
    with archive.in_turn(long=True):
        assert (upload(client, long).status_code, upload(client, kept_bytes("draw")).status_code) == (503, 200)
    assert (upload(client, long[1:] + b" ").status_code, upload(client, long).status_code) == (400, 200)


@pytest.mark.parametrize("path", ["replay/", "log.json"])
def test_a_long_stored_match_takes_its_turn_too(client, monkeypatch, path):
    long, usual = (archive.add_imported(kept_log(name)) for name in ("draw", "stopped"))
    monkeypatch.setattr(archive, "LONG_EVENTS", 20)
    with archive.in_turn(long=True):
        assert [client.get(f"/m/{match.code}/{path}").status_code for match in (long, usual)] == [503, 200]
    assert client.get(f"/m/{long.code}/{path}").status_code == 200


def test_signing_in_leads_back_to_a_private_replay_that_was_refused(client):
    path = f"/m/{finished('Ada', visibility='private').code}/replay/"
    assert f'href="/accounts/login/?next={path}%3Fat%3D7"' in client.get(path, {"at": 7}).text


@pytest.mark.parametrize("visibility", ["public", "link", "private"])
def test_only_a_private_link_is_copied_with_a_warning(client, visibility):
    client.force_login(ada := guest())
    page = client.get(f"/m/{finished(ada, visibility=visibility).code}/replay/").text
    assert ("The link works only for" in page) == (visibility == "private")


def test_a_bad_file_gets_its_cause_beside_the_field(client):
    document = kept_document("draw")
    document["events"][1]["card"] = "<i>%s"
    for data, cause in [(b"", "empty"), (kept_bytes("draw")[:900], "cut off"), (encoded(document), "seq 2")]:
        response = upload(client, data)
        assert (response.status_code, cause in response.text, "<i>%s" in response.text) == (400, True, False)


@pytest.mark.parametrize(
    ("limit", "method", "path"),
    [
        ("open_log", "post", "/replays/open/"),
        ("simulate", "post", "/replays/simulate/"),
        ("replay", "get", "/m/CODE/replay/"),
        ("replay", "get", "/m/CODE/log.json"),
    ],
)
def test_costly_requests_are_limited_for_each_address(client, settings, limit, method, path):
    settings.SNAP_RATE_LIMITS, address = True, f"192.0.2.{len(path)}"
    url = path.replace("CODE", archive.add_imported(kept_log("stopped")).code)
    assert getattr(client, method)(url, REMOTE_ADDR=address).status_code != 429
    for _ in range(limits.ADDRESS_RATES[limit].amount - 1):
        limits.spend(limit, address)
    assert getattr(client, method)(url, REMOTE_ADDR=address).status_code == 429
