"""Every route of a club, and every way out of one, tried as each kind of person. Answers are as in ../test_access.py.

`rival` leads another club, and `removed` was a member, with a seat at every table, until a moment ago.
"""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import resolve

from games.services.clubs import invitations, parting, tables
from games.services.matches import lobby
from games.services.moderation import sanctions
from games.services.people import credentials
from games.variants.one_pile.options import OnePileOptions
from tests.support import world
from tests.support.clubs import children_of, club_led_by, match_between, member_of, played_out
from tests.support.matches import guest
from tests.support.people import browser
from tests.web import test_access as site_wide
from tests.web.test_access import answer, routes, rows

pytestmark = pytest.mark.django_db

ROLES = ["stranger", "child", "member", "leader", "rival", "removed", "banned"]
PAGES = """
                                                  stranger child member leader rival removed banned
GET  /clubs/new/                                       200   403    200    200   200     200    403
POST /clubs/new/?title=Ours                            403   403    403     on    on     403    403
GET  /clubs/card/{card}/                               200   200    200    200   200     200    200
POST /clubs/card/{card}/                                on    on     on     on    on      on     on
POST /clubs/card/forged/                               404   404    404    404   404     404    404
GET  /clubs/invitation/{invitation}/                   200   403     on    200   200     200    403
POST /clubs/invitation/{invitation}/                    on   403     on     on    on     410    403
POST /clubs/invitation/{to_lead}/                      403   403    403     on    on     403    403
POST /clubs/invitation/forged/                         410   403    410    410   410     410    403
GET  /clubs/{key}/                                     404   200    200    200   404     404    403
POST /clubs/{key}/play/                                404    on     on     on   404     404    403
POST /clubs/{key}/switch/?member={child}               404   404    404    404   404     404    404
GET  /clubs/{key}/people/                              404   403    403    200   404     404    403
GET  /clubs/{key}/people/{child}/                      404   403    403    200   404     404    403
GET  /clubs/{key}/people/{child}/data.json             404   403    403    200   404     404    403
GET  /clubs/{key}/people/{member}/data.json            404   403    403    409   404     404    403
GET  /clubs/{other_key}/people/{child}/data.json       404   404    404    404   404     404    403
GET  /clubs/{key}/children/                            404   403    403    200   404     404    403
POST /clubs/{key}/children/?names=Eve                  404   403    403     on   404     404    403
GET  /clubs/{key}/cards/                               404   403    403    200   404     404    403
POST /clubs/{key}/new-card/?member={child}             404   403    403     on   404     404    403
POST /clubs/{other_key}/new-card/?member={child}       404   404    404    404   404     404    403
POST /clubs/{key}/rename/?member={child}&name=Eve      404   403    403     on   404     404    403
POST /clubs/{key}/invite/?role=leader                  404   403    403     on   404     404    403
POST /clubs/{other_key}/invite/?child={child}          404   404    404    404   404     404    403
POST /clubs/{key}/withdraw/                            404   403    403     on   404     404    403
POST /clubs/{key}/settings/?standings=off              404   403    403     on   404     404    403
GET  /clubs/{key}/remove/?member={child}               404   403    403    200   404     404    403
POST /clubs/{key}/remove/?member={member}              404   403    403     on   404     404    403
POST /clubs/{other_key}/remove/?member={child}         404   404    404    404   404     404    403
POST /clubs/{key}/lessons/                             404   403    403     on   404     404    403
POST /clubs/{key}/set-practice/?deck=times             404   403    403     on   404     404    403
POST /clubs/{key}/practise/                            404   409    409    409   404     404    403
GET  /clubs/{key}/progress/                            404   200    200    200   404     404    403
GET  /clubs/{key}/progress/{child}/                    404   403    403    200   404     404    403
GET  /clubs/{key}/progress.csv                         404   403    403    200   404     404    403
GET  /clubs/{key}/leave/                               404   403    200    200   404     404    403
POST /clubs/{key}/leave/                               404   403     on    409   404     404    403
GET  /clubs/{key}/delete/                              404   403    403    200   404     404    403
POST /clubs/{key}/delete/                              404   403    403     on   404     404    403

GET  /m/{room}/                                        403   200    200    200   403     403    403
GET  /go/?code={room}                                  403    on     on     on   403     403     on
POST /m/{room}/join/                                   403    on     on     on   403     403    403
GET  /m/{ended}/result/                                403   200    200    200   403     403    200
GET  /m/{ended}/log.json                               403   200    200    200   403     403    200
GET  /m/{ended}/finish.png                             403   200    200    200   403     403    200
GET  /m/{ended}/report/                                403   200    200    200   403     403    200
POST /m/{ended}/rematch/                               403    on     on     on   403     403    403
GET  /m/{alone}/replay/                                403   200    200    200   403     403    200
POST /m/{alone}/race/                                  403    on     on     on   403     403    403
"""
# All that a child gets anything from, of the table for the whole site.
OPEN_TO_A_CHILD = {
    *("home", "how_to_play", "privacy", "manifest", "favicon", "robots", "healthz", "javascript-catalog"),
    *("set_language", "choose_animal", "new_table", "new_table_rated", "play_now", "daily", "me"),
    *("decks", "deck", "deck_json", "deck_csv", "report_deck", "replays", "open_log", "kept_seat", "allow_rival"),
    *("login", "logout", "next_player", "recover", "password_reset", "password_reset_done", "password_reset_confirm"),
    *("move_here", "print_deck"),
}


def session_of(player):
    return browser(player).session.session_key


@pytest.fixture
def club():
    leader, rival = club_led_by(), club_led_by("Rival", "Theirs")
    [child] = children_of(leader, "Zacharias")
    people = {"child": child, "leader": leader, "rival": rival}
    people |= {role: member_of(leader, role.title()) for role in ("member", "removed", "banned")}
    names = {"key": leader.club.key, "other_key": rival.club.key, "card": child.card}
    names |= {
        "invitation": invitations.invite(leader, "member").secret,
        "to_lead": invitations.invite(leader, "leader").secret,
        "ended": match_between(people["removed"], child, leader).code,
        "alone": played_out(lobby.play_now(child.player, options=OnePileOptions(pairs=5, pace_ms=300), size=1)).code,
        "room": tables.play(people["removed"]).code,
    }
    sessions = {"stranger": "", **{role: session_of(each.player) for role, each in people.items()}}
    names |= {role: each.pk for role, each in people.items()}
    parting.remove(leader, people["removed"].pk)
    sanctions.ban(people["banned"].player, timedelta(1), "Rude")
    return people, sessions, names


def test_no_route_of_a_club_is_missing():
    paths = [path for _, path, _ in [*rows(PAGES, ROLES), *rows(site_wide.PAGES)]]
    tried = {resolve(re.sub(r"{\w+}", "1", path.partition("?")[0])).route for path in paths}
    assert [route for route in routes() if route.startswith("clubs/") and route not in tried] == []


def test_everyone_gets_the_answer_in_the_table(club):
    _, sessions, names = club
    client = Client()
    surprises = [
        f"{method} {path} as {role}: {got}, not {expected}"
        for method, path, answers in rows(PAGES, ROLES)
        for role, expected in answers.items()
        if (got := answer(client, sessions[role], method, path.format(**names))) != expected
    ]
    assert not surprises, "\n".join(surprises)


def test_no_page_outside_the_club_names_it_or_its_child(club):
    people, _, names = club
    paths = ["/", "/me/", "/accounts/data.json", "/replays/", "/replays/?show=mine", "/tables/", "/leaderboard/"]
    paths += [path.format(**names) for method, path, answers in rows(PAGES, ROLES) if answers["removed"][0] == "4"]
    for client in (browser(), browser(people["removed"].player), browser(people["rival"].player)):
        for path in [path for path in paths if "/invitation/" not in path and "/new/" not in path]:
            assert not re.search("Zacharias|Sunday Snap", client.get(path).text), path


def test_a_child_gets_nowhere_else_on_the_site(settings):
    """A new route fails here until it is closed to a child, or listed."""
    people, _, matches = world.build()
    [child] = children_of(club_led_by("Teacher"), "Zacharias")
    names = {name: match.code for name, match in matches.items()} | {role: each.pk for role, each in people.items()}
    names |= {"deck": people["player"].decks.get().key, "move_token": credentials.move_token(guest())}
    client, session, reached = Client(), session_of(child.player), set()
    for method, path, _ in rows(site_wide.PAGES):
        path = re.sub(r"{(\w+)}", lambda found: str(names.get(found[1], 1)), path)
        if not path.startswith("/admin/") and answer(client, session, method, path) in ("200", "on"):
            reached.add(resolve(path.partition("?")[0]).url_name)
    assert reached - OPEN_TO_A_CHILD == set()


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/m/new/", {"visibility": "public"}),
        ("/m/play/", {"name": "Typed"}),
        ("/daily/", {"name": "Typed"}),
        ("/c/new/", {}),
        ("/accounts/signup/", {"username": "zac", "password1": "purple-otter-jam", "password2": "purple-otter-jam"}),
        ("/accounts/move/{token}/", {}),
    ],
)
def test_the_forms_that_a_child_can_open_lead_nowhere_else(path, fields):
    [child] = children_of(club_led_by(), "Zacharias")
    assert browser(child.player).post(path.format(token=credentials.move_token(guest())), fields).status_code == 403


@pytest.mark.parametrize("path", ["/clubs/card/{}/", "/clubs/invitation/{}/"])
def test_guessing_is_limited_and_then_a_hit_looks_like_a_miss(club, path, settings):
    settings.SNAP_RATE_LIMITS = True
    client = Client(REMOTE_ADDR="192.0.2.27", headers={"Accept": "application/json"})
    assert 429 in {client.get(path.format(f"{number:032x}")).status_code for number in range(121)}
    assert client.get(path.format(club[2][path.split("/")[2]])).status_code == 429


def test_no_page_hands_a_secret_on_as_the_referrer(club):
    card, invitation = f"/clubs/card/{club[2]['card']}/", f"/clubs/invitation/{club[2]['to_lead']}/"
    for path in (card, invitation, f"/accounts/login/?next={invitation.replace('/', '%2F')}"):
        response = Client().get(path)
        assert (response["Referrer-Policy"], "no-store" in response["Cache-Control"]) == ("strict-origin", True)
