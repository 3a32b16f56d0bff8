"""Each switch, on every route that it closes."""

import asyncio
import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import translation

from games.engine import log
from games.models import Match, Player, Seat, SiteSettings
from games.services.common import site
from games.services.matches import alone, lobby
from games.services.people import names, players
from games.services.retention import pruning
from games.services.storage import store
from games.variants.one_pile.options import OnePileOptions
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import account, browser, names_at, sign_in, sign_up, who
from tests.support.runs import finish

pytestmark = pytest.mark.django_db
JSON = {"Accept": "application/json"}
SHORT = OnePileOptions(pairs=5)
ROWS = {"title": "Ours", "rows": "a,A\nb,B\nc,C\nd,D"}


def error(client, line):
    method, path = line.split()
    answer = client.generic(method, path, headers=JSON)
    return answer.json()["error"] if answer.status_code >= 400 else answer.status_code


def test_a_process_reads_them_once_a_second_and_never_on_the_event_loop(monkeypatch, django_assert_num_queries):
    async def on_the_loop():
        return site.current().name

    monkeypatch.setattr(site, "FRESH_FOR_S", 1)
    site.change(name="Oak")
    SiteSettings.objects.update(name="Elm")
    with django_assert_num_queries(0):
        monkeypatch.setattr(site, "_known", (site.time.monotonic() + 60, site._known[1]))
        assert site.current().name == "Oak"
        monkeypatch.setattr(site, "_known", (site.time.monotonic(), site._known[1]))
        assert asyncio.run(on_the_loop()) == "Oak"
    assert site.current().name == "Elm"


def test_the_hosts_words_are_on_every_page_as_text(client):
    assert "site-name" not in client.get("/").text
    site.change(name="<b>Oak</b>", contact="<i>Ms Lee</i>", notice="<a href=x>Be kind</a>")
    for path in ("/", "/privacy/", "/nowhere/"):
        page = client.get(path).text
        assert all(words in page for words in ("&lt;b&gt;Oak", "&lt;i&gt;Ms Lee", "&lt;a href=x&gt;Be kind"))
        assert not re.search("<b>Oak|<i>Ms|<a href=x", page)


def test_without_strangers_every_public_route_closes_and_opens_again():
    ada, bo = account("Ada", on_leaderboard=True), guest("Bo")
    room, ended = (
        waiting_match(ada, size=3, visibility="public"),
        ended_match(ada, bo, options=SHORT, visibility="public"),
    )
    running = running_match(ada, bo, visibility="public")
    for_all = ["GET /tables/", "POST /tables/find/", "GET /leaderboard/", "POST /replays/simulate/"]
    for_all += [f"GET /players/{ada.pk}/", f"GET /players/{ada.pk}/report/", f"POST /m/{ended}/rematch/"]
    for_all += [f"POST /m/{room}/keep-looking/", f"POST /m/{room}/play-bots/"]
    pages = [f"GET /m/{room}/", f"GET /go/?code={room}", f"POST /m/{room}/join/", f"GET /m/{running}/screen/"]
    pages += [f"GET /m/{ended}/{page}" for page in ("", "result/", "replay/", "log.json", "race/", "report/")]
    player, stranger, staff = browser(ada), browser(guest()), browser(account("Mona", is_staff=True))

    site.change(strangers=False)
    assert {error(client, line) for client in (player, stranger) for line in for_all} == {"no_strangers"}
    assert {error(stranger, line) for line in [*pages, f"POST /m/{ended}/race/"]} == {"no_strangers"}
    assert {error(client, line) for client in (player, staff) for line in pages if "GET" in line} == {200, 302}
    for path in ("/m/new/", "/m/play/"):
        assert "Nothing is public" in player.post(path, {"visibility": "public"}, headers=JSON).json()["message"]
    assert Match.objects.count() == 3
    assert alone.race(ended, ada).visibility == "private"
    assert [ended.code in client.get("/replays/").text for client in (player, stranger)] == [True, False]
    assert ended.code not in stranger.get("/").text
    shown = "".join(
        player.get(path).text for path in ("/", "/me/", "/accounts/", "/m/new/", "/replays/", f"/m/{ended}/")
    )
    assert not re.findall(r'="/(?:tables|leaderboard|players|replays/simulate)/|/rematch/|value="public"', shown)
    by_link = waiting_match(ada, size=2)
    assert error(stranger, f"POST /m/{by_link}/join/") == 200

    player.post("/accounts/", {"name": "Ada"})
    site.change(strangers=True)
    assert ended.code in stranger.get("/replays/").text
    assert {error(stranger, line) for line in pages} | {error(player, line) for line in for_all} == {200, 302}


def test_closing_the_site_keeps_somebodys_choice_to_be_on_the_leaderboard():
    ada = account(on_leaderboard=True)
    site.change(strangers=False)
    assert browser(ada).post("/accounts/", {"name": "Ada L"}).status_code == 302
    assert Player.objects.get().on_leaderboard


def test_without_typed_names_no_way_in_takes_one(tmp_path, monkeypatch):
    ended = ended_match(guest("Zoe"), guest("Zoe B"), options=SHORT)
    (file := tmp_path / "log.json").write_bytes(log.dump(store.read_log(ended)))
    site.change(typed_names=False)
    pruning.replace_typed_names()
    owner = ended.owner
    room = waiting_match(Player.objects.get(pk=owner.pk), size=6)
    ways = ["/m/new/", "/m/play/", "/daily/", f"/m/{room}/join/", f"/m/{ended}/race/"]
    for path in ways:
        assert Client().post(path, {"name": "Zoe"}).status_code == 302
    for path in [*ways, f"/m/{ended}/rematch/"]:
        assert browser(owner).post(path, {"name": "Zoe", "shared": "on"}).status_code == 302
    assert browser(Player.objects.create_superuser("zoe")).post("/m/play/").status_code == 302
    assert sign_up(browser(), "Zoe1").status_code == sign_up(browser(guest()), "Zoe2", name="Zoe").status_code == 302
    assert "Every name on this site is made up" in (client := browser(owner)).post("/accounts/", {"name": "Zoe"}).text
    assert client.post("/accounts/", {"name": "Busy Tractor"}).status_code == 302
    monkeypatch.setattr("games.management.commands.import_match.migrate", lambda: None)
    call_command("import_match", str(file), stdout=StringIO())

    browser(guest(names_at(room)[0])).post(f"/m/{room}/join/")
    assert len(set(names_at(room))) == 4
    shown = {*Player.objects.values_list("name", flat=True), *(seat.name for seat in Seat.objects.filter(bot_level=""))}
    assert shown <= names.all_made_up_names()
    for path in ("/m/new/", f"/m/{room}/", f"/m/{ended}/race/", "/accounts/signup/"):
        assert not re.search('<input[^>]* name="name"', Client().get(path).text), path


def test_names_from_before_are_replaced_but_not_those_of_bots_or_in_another_language():
    with translation.override("fy"):
        frisian = guest(names.made_up_name())
    robin, gone = guest("Robin"), guest("Gone")
    ended = ended_match(robin, frisian, gone, bots=1, options=SHORT)
    race = finish(alone.race(ended, frisian))
    lobby.join(room := waiting_match(robin, size=3), robin, "Little brother", shared=True)
    players.delete(gone)
    revision = Match.objects.get(pk=room.pk).revision
    [counts] = pruning.losses({"typed_names": False}).values()
    assert list(counts.values()) == [1, 0, 3]

    site.change(typed_names=False)
    pruning.follow_settings()
    robin.refresh_from_db()
    assert names.is_made_up(robin.name)
    assert names_at(ended)[1:] == [frisian.name, "Player 3", "Otter"]
    assert names_at(room)[0] == robin.name != names_at(room)[1] != "Little brother"
    assert not {"Robin", "Gone"} & {*names_at(ended), *names_at(race)}
    assert "Otter" in names_at(race)
    assert Match.objects.get(pk=room.pk).revision > revision


def test_without_sign_up_accounts_still_sign_in_and_nothing_offers_one():
    account()
    player = browser(bo := guest("Bo"))
    ended = ended_match(bo, bots=1, options=SHORT)
    site.change(sign_up=False)
    assert [sign_up(client, "New").status_code for client in (browser(), player)] == [403, 403]
    assert error(player, "GET /accounts/signup/") == "no_sign_up"
    for path in ("/me/", "/accounts/", "/accounts/login/", "/accounts/next-player/", f"/m/{ended}/"):
        assert "/accounts/signup/" not in player.get(path).text, path
    sign_in(player)
    assert (who(player).username, Player.objects.count()) == ("ada", 1)


def test_when_only_staff_make_decks_the_others_still_play_and_delete_theirs():
    maker = browser()
    deck = maker.post("/decks/new/", ROWS).url
    site.change(own_decks="staff")
    for client in (maker, browser()):
        assert [client.post(path, ROWS).status_code for path in ("/decks/new/", f"{deck}edit/")] == [403, 403]
        assert client.get("/decks/new/?copy=bonds10").status_code == 403
        assert "/decks/new/" not in "".join(client.get(path).text for path in ("/decks/", deck, "/m/new/", "/"))
    assert maker.post("/m/play/", {"preset": "one_pile", "deck": deck.split("/")[2]}).status_code == 302
    assert maker.post(f"{deck}delete/").status_code == 302
    assert browser(account(is_staff=True)).post("/decks/new/", ROWS).status_code == 302
