import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from games.models import HomeMadeDeck, Match, Picture, Player
from games.models.codes import new_long_code
from games.services.decks import home_made
from games.services.matches import lobby
from games.services.people import players
from games.services.retention import pruning
from games.variants.one_pile.options import OnePileOptions
from tests.support.matches import ended_match, guest
from tests.support.people import account, ban, browser, sign_in, tap_twice, who

pytestmark = pytest.mark.django_db
JSON = {"Accept": "application/json"}
GROUPS = [["<b>hûn</b>", "dog"], ["=7", "-3"], ["كلب", "犬"], ["0,5", "½"]]
ROWS = "\n".join(map(";".join, GROUPS))
OTHER_ROWS = "a,b\nc,d\ne,f\ng,h"


def test_a_visitor_previews_saves_once_and_shares():
    maker, friend = browser(), browser()
    preview = maker.post("/decks/new/", {"rows": ROWS, "preview": "on"}).text
    assert 'data-text="&lt;b&gt;hûn&lt;/b&gt;"' in preview
    assert not Player.objects.exists()
    path = tap_twice(maker, "/decks/new/", title="<i>Bisten</i>", rows=ROWS)["Location"]
    made = HomeMadeDeck.objects.get()
    assert (path, made.maker, made.maker.is_guest) == (f"/decks/{made.key}/", who(maker), True)
    assert friend.get(f"{path.lower()}deck.json").json() == {"title": "<i>Bisten</i>", "groups": GROUPS}
    for address in (path, f"/m/new/?deck={made.key}", f"/decks/new/?copy={made.key}"):
        page = friend.get(address).text
        assert "&lt;i&gt;Bisten" in page
        assert "<i>Bisten" not in page
        assert "<b>hûn" not in page
    for address in ("/decks/", "/m/new/"):
        assert (made.key in maker.get(address).text, made.key in friend.get(address).text) == (True, False)
    file = SimpleUploadedFile("deck.csv", friend.get(f"{path}deck.csv").content)
    copy = friend.post("/decks/new/", {"file": file}, headers=JSON).json()["url"]
    assert (copy != path, friend.get(f"{copy}deck.json").json()["groups"]) == (True, GROUPS)


def test_a_refusal_keeps_what_was_typed(client, monkeypatch):
    bad = {"title": "Bisten", "rows": OTHER_ROWS + "\nfisk"}
    assert client.post("/decks/new/", bad, headers=JSON).json()["message"].startswith("Row 5 ")
    monkeypatch.setattr(home_made, "MAX_DECKS", 0)
    for fields, status, cause in [(bad, 400, "Row 5 "), (bad | {"rows": OTHER_ROWS}, 409, "Delete one")]:
        page = client.post("/decks/new/", fields)
        assert page.status_code == status
        assert [text for text in (*fields.values(), cause) if text not in page.text] == []


def test_a_match_keeps_its_copy_through_an_edit_and_a_deletion(tmp_path):
    made = home_made.make(ada := guest(), "Bisten", GROUPS)
    client, path = browser(ada), made.get_absolute_url()
    client.post("/m/play/", {"game": "one_pile", "seats": 1, "deck": made.key})
    practice = Match.objects.get()
    assert (practice.deck_key, practice.options.pace_ms, practice.deck.texts) == (made.key, 3000, GROUPS)
    ended = ended_match(ada, options=practice.options)
    log = client.get(f"/m/{ended.code}/log.json").content
    client.post(f"{path}edit/", {"title": "Letters", "rows": OTHER_ROWS})
    call_command("simulate", "--matches=1", "--set=game=one_pile", f"--set=deck={made.key}", out=tmp_path)
    assert json.loads((tmp_path / "match-1.json").read_text())["deck"]["title"] == "Letters"
    assert tap_twice(client, f"{path}delete/")["Location"] == "/decks/"
    assert (client.get(path).status_code, client.get(f"/m/{ended.code}/log.json").content) == (404, log)
    assert client.post(f"/m/{ended.code}/rematch/").status_code == 302


def test_it_is_never_at_a_public_table(client):
    made = home_made.make(guest(), "Bisten", GROUPS)
    fields = {"game": "one_pile", "deck": made.key, "visibility": "public"}
    for path in ("/m/new/", "/m/play/"):
        assert "cannot be public" in client.post(path, fields, headers=JSON).json()["message"]
    assert lobby.new_match(OnePileOptions(deck=made.deck), visibility="public").visibility == "link"
    assert client.post("/m/new/", fields | {"deck": "times", "tables": [7, 3]}).status_code == 302
    assert Match.objects.get(visibility="public").deck_key == "times-3-7"


def test_wrong_keys_count_as_wrong_codes_and_never_shut_out_the_maker(limits_on, client):
    made = home_made.make(guest(), "Bisten", GROUPS)
    for _ in range(60):
        assert client.get(f"/decks/{new_long_code()}/deck.json", headers=JSON).status_code == 404
        assert client.post("/m/play/", {"deck": new_long_code()}, headers=JSON).status_code == 400
    assert client.get(made.get_absolute_url()).status_code == 429
    assert client.post("/m/play/", {"game": "one_pile", "deck": made.key}).status_code == 429
    assert made.key not in client.get("/m/new/", {"deck": made.key}).text.replace(f"?deck={made.key}", "")
    assert client.get("/decks/bonds10/deck.json").json()["groups"][3] == ["3", "7"]
    assert browser(made.maker).get(made.get_absolute_url()).status_code == 200


def test_it_goes_with_its_makers_account():
    client = browser()
    client.post("/decks/new/", {"title": "Bisten", "rows": ROWS})
    Player.objects.update(seen_at=timezone.now() - timedelta(days=99))
    assert not pruning.idle_guests().rows.exists()
    ada = account()
    sign_in(client, bring_guest="on")
    assert [(each["title"], each["groups"]) for each in client.get("/accounts/data.json").json()["decks"]] == [
        ("Bisten", GROUPS)
    ]
    ban(ada)
    assert client.post("/decks/new/", {"rows": OTHER_ROWS}).status_code == 403
    players.delete(ada)
    assert not HomeMadeDeck.objects.exists()


def test_reading_a_list_saves_nothing_and_answers_with_a_draft_or_a_question(client):
    read = client.post("/decks/read/", {"rows": "Frysk;English\nhûn;dog"}, headers=JSON).json()
    assert [(row["cells"], bool(row["note"])) for row in read["draft"]["rows"]] == [
        (["Frysk", "English"], True),
        (["hûn", "dog"], False),
    ]
    question = client.post("/decks/read/", {"rows": "hûn dog"}, headers=JSON).json()["question"]
    assert (question["field"], question["answers"][0]["sample"]) == ("separator", [["hûn", "dog"]])
    refused = client.post("/decks/read/", {"rows": "a,b", "separator": "?"}, headers=JSON)
    assert (refused.status_code, refused.json()["message"][:10]) == (400, "separator:")
    assert not Player.objects.exists()


def test_a_picture_is_saved_only_by_its_uploader_and_goes_with_its_deck():
    picture = Picture.objects.create(uploader=(ada := account()), digest="a", webp=b"", awaited_until=timezone.now())
    fields = {"groups": json.dumps([[{"text": "pake", "picture": picture.key}, "grandad"], *GROUPS])}
    assert browser().post("/decks/new/", fields, headers=JSON).json()["error"] == "no_picture"
    path = browser(ada).post("/decks/new/", fields).url
    copy = f"/decks/new/?copy={HomeMadeDeck.objects.get(pictures=picture).key}"
    assert (picture.key in browser(ada).get(copy).text, picture.key in browser().get(copy).text) == (True, False)
    browser(ada).post(f"{path}delete/")
    assert not Picture.objects.exists()
