"""Who may do what: every route, tried as each kind of person. A new route fails here until it has a row.

The guest, the player and the banned player sit at every match, and the player runs it. The outsider has an account
and no seat. An answer is a status, or where a redirect leads: `in` to sign in, `up` to sign up, `on` anywhere else.
"""

import re

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils.http import urlsafe_base64_encode

from games.live import routing
from games.services.people import credentials
from tests.support import world
from tests.support.matches import guest

ROLES = ["visitor", "guest", "player", "outsider", "banned", "moderator"]

# Fields of a POST are written as a query.
PAGES = """
                                                           visitor guest player outsider banned moderator
GET  /                                                         200   200    200      200    200       200
GET  /how-to-play/                                             200   200    200      200    200       200
GET  /privacy/                                                 200   200    200      200    200       200
GET  /manifest.webmanifest                                     200   200    200      200    200       200
GET  /favicon.ico                                               on    on     on       on     on        on
GET  /robots.txt                                               200   200    200      200    200       200
GET  /.well-known/security.txt                                 404   404    404      404    404       404
GET  /first-run/guess/                                         410   410    410      410    410       410
POST /first-run/guess/                                         410   410    410      410    410       410
GET  /healthz                                                  200   200    200      200    200       200
GET  /i18n/catalog.js                                          200   200    200      200    200       200
POST /i18n/setlang/?language=en                                 on    on     on       on     on        on
GET  /go/?code={running}                                        on    on     on       on     on        on
GET  /go/?code={running_private}                               403    on     on      403     on        on
GET  /tables/                                                  200   200    200      200    200       200
POST /tables/find/                                              on    on     on       on    403        on
GET  /m/new/                                                   200   200    200      200    200       200
GET  /m/new/rated/                                             200   200    200      200    200       200
POST /m/new/                                                    on    on     on       on    403        on
POST /m/play/                                                   on    on     on       on    403        on
POST /animal/?animal=cat                                       200   200    200      200    403       200

GET  /m/{room}/                                                200   200    200      200    403       200
GET  /m/{running}/                                             200   200    200      200    403       200
GET  /m/{running_private}/                                     403   200    200      403    403       200
GET  /m/{hidden}/                                              403   403    403      403    403       200
GET  /m/{running}/screen/                                      200   200    200      200    403       200
GET  /m/{running_private}/screen/                              403   200    200      403    403       200
POST /m/{room}/join/                                            on    on     on       on    403        on
POST /m/{running}/join/                                        409    on     on      409    403       409
POST /m/{running_private}/join/                                403    on     on      403    403       409
POST /m/{room}/start/                                          403   403     on      403    403       403
POST /m/{room}/game/                                           403   403     on      403    403       403
POST /m/{room}/bots/                                           403   403     on      403    403       403
POST /m/{room}/remove/?seat=1                                  403   403     on      403    403       403
POST /m/{room}/handicap/?seat=1&handicap_ms=100                403   403     on      403    403       403
POST /m/{room}/lock/?locked=on                                 403   403     on      403    403       403
POST /m/{room}/step-back/                                      403   403     on      403    403       403
POST /m/{running}/leave/                                       403    on     on      403    403       403
POST /m/{room}/seats/?seats=6                                  403   403     on      403    403       403
POST /m/{room}/let-back/?player=1                              403   403     on      403    403       403
POST /m/{room}/keep-looking/                                   403    on     on       on    403        on
POST /m/{room}/play-bots/                                      403    on     on       on    403        on
POST /m/{running}/give-up/                                     403    on     on       on    403        on
POST /m/{running}/end/                                         403   403     on      403    403       403
POST /m/{running}/pause/                                       403    on     on      403    403       403
POST /m/{running}/resume/                                      403    on     on      403    403       403
POST /m/{ended}/rematch/                                       403    on     on      403    403       403
GET  /daily/                                                   200   200    200      200    200       200
POST /daily/                                                    on    on     on       on    403        on
GET  /m/{one_pile}/race/                                       200   200    200      200    200       200
POST /m/{one_pile}/race/                                        on    on     on       on    403        on
POST /m/{ended_private}/race/                                  403   409    409      403    403       409
POST /m/{one_pile}/drill/                                      403    on     on      409    403       409
GET  /m/{ended}/result/                                        200   200    200      200    200       200
GET  /m/{ended_private}/result/                                403   200    200      403    200       200
GET  /m/{running}/report/                                      200   200    200      200    200       200
POST /m/{running_private}/report/?reason=other                 403    on     on      403     on        on

GET  /c/new/                                                   200   200    200      200    200       200
POST /c/new/                                                    on    on     on       on    403        on
GET  /c/{class}/                                               200   200    200      200    403       200
GET  /c/{class}/screen/                                        200   200    200      200    403       200
POST /c/{class}/join/                                           on    on    409       on    403        on
POST /c/{class}/practise/                                      403    on    403      403    403       403
POST /c/{class}/start/                                         403   403     on      403    403       403
POST /c/{class}/pause/                                         403   403     on      403    403       403
POST /c/{class}/resume/                                        403   403     on      403    403       403
POST /c/{class}/end-round/                                     403   403     on      403    403       403
POST /c/{class}/end/                                           403   403     on      403    403       403
POST /c/{class}/lock/                                          403   403     on      403    403       403
POST /c/{class}/deck/?deck=times                               403   403    409      403    403       403
POST /c/{class}/title/?title=Maths                             403   403     on      403    403       403
POST /c/{class}/free/?member=999                               403   403    409      403    403       403
GET  /c/{class}/keep/                                          403   403    200      403    403       403
POST /c/{class}/rename/?member=999                             403   403    409      403    403       403
POST /c/{class}/remove/?member=999                             403   403    409      403    403       403
POST /c/{class}/let-back/?member=999                           403   403    409      403    403       403
POST /c/{class}/delete/                                        403   403     on      403    403       403
GET  /c/{class}/report/                                        403   403    200      403    403       403
GET  /c/{class}/report.csv                                     403   403    200      403    403       403
GET  /c/{class}/facts.csv                                      403   403    200      403    403       403
GET  /m/{class_table}/                                         403   200    200      403    403       200
POST /m/{class_table}/pause/                                   403   403    403      403    403       403

GET  /decks/                                                   200   200    200      200    200       200
GET  /decks/times/                                             200   200    200      200    200       200
GET  /decks/{deck}/                                            200   200    200      200    200       200
GET  /decks/{deck}/deck.json                                   200   200    200      200    200       200
GET  /decks/{deck}/deck.csv                                    200   200    200      200    200       200
GET  /decks/{deck}/print/                                      200   200    200      200    200       200
GET  /decks/pictures/none.webp                                 404   404    404      404    404       404
GET  /decks/pictures/                                           in    up    200      200    200       200
POST /decks/pictures/                                          403   403    400      400    403       400
POST /decks/pictures/delete/                                    in    up     on       on     on        on
GET  /decks/new/                                               200   200    200      200    403       200
POST /decks/new/?rows=1,1%0A2,2%0A3,3%0A4,4                     on    on     on       on    403        on
POST /decks/read/?rows=1,1                                     200   200    200      200    403       200
POST /decks/{deck}/edit/?rows=1                                403   403    400      403    403       403
GET  /decks/{deck}/delete/                                     403   403    200      403    403       403
POST /decks/{deck}/delete/                                     403   403     on      403    403       403
POST /decks/{deck}/report/?reason=cards                         on    on     on       on     on        on

GET  /replays/                                                 200   200    200      200    200       200
GET  /replays/open/                                            200   200    200      200    200       200
POST /replays/open/                                            400   400    400      400    400       400
POST /replays/simulate/?size=2                                  on    on     on       on     on        on
GET  /m/{running}/replay/                                      409   409    409      409    409       409
GET  /m/{ended_private}/replay/                                403   200    200      403    200       200
GET  /m/{hidden}/replay/                                       403   403    403      403    403       200
GET  /m/{running}/finish.png                                   409   409    409      409    409       409
GET  /m/{ended_private}/finish.png                             403   200    200      403    200       200
GET  /m/{hidden}/finish.png                                    403   403    403      403    403       200
GET  /m/{running}/log.json                                     409   409    409      409    409       409
GET  /m/{ended}/log.json                                       200   200    200      200    200       200
GET  /m/{ended_private}/log.json                               403   200    200      403    200       200
GET  /m/{hidden}/log.json                                      403   403    403      403    403       200

GET  /me/                                                       in   200    200      200    200       200
GET  /rivals/kept/                                             200   200    200      200    200       200
POST /rivals/{guest}/play/                                     403   404     on      404    403       404
POST /rivals/{guest}/turn-down/                                403   404     on      404     on       404
POST /rivals/{guest}/allow/                                    403    on     on       on     on        on
GET  /leaderboard/                                             200   200    200      200    200       200
GET  /players/{player}/                                        200   200    200      200    200       200
GET  /players/{guest}/                                         404   404    404      404    404       404
POST /players/{player}/report/?reason=name                      on    on     on       on     on        on
POST /players/{guest}/report/?reason=name                      404   404    404      404    404       404
GET  /accounts/signup/                                         200   200     on       on     on        on
GET  /accounts/login/                                          200   200    200      200    200       200
POST /accounts/logout/                                          on    on     on       on     on        on
GET  /accounts/next-player/                                     on   200     on       on     on        on
GET  /accounts/                                                 in   200    200      200    200       200
POST /accounts/?name=Robin                                      in    on     on       on    403        on
POST /accounts/leaderboard/                                     in    up     on       on    403        on
POST /accounts/password_change/                                 in    up    200      200    200       200
POST /accounts/email/                                           in    up    200      200    200       200
POST /accounts/recovery-code/                                   in    up    200      200    200       200
GET  /accounts/data.json                                        in   200    200      200    200       200
POST /accounts/delete/                                          in    on    200      200    200       200
GET  /accounts/move/                                            in   200     on       on     on        on
GET  /accounts/move/{move_token}/                              200   200    200      200    200       200
POST /accounts/move/forged/                                    410   410    410      410    410       410
GET  /accounts/recover/                                        200   200    200      200    200       200
GET  /accounts/password_reset/                                 200   200    200      200    200       200
GET  /accounts/password_reset/done/                            200   200    200      200    200       200
GET  /accounts/reset/{uid}/{reset_token}/                       on    on     on       on     on        on
GET  /accounts/reset/{uid}/forged/                             410   410    410      410    410       410

GET  /admin/login/                                             200   200    200      200    200        on
GET  /admin/                                                    in    in     in       in     in       200
GET  /admin/games/player/                                       in    in     in       in     in       200
GET  /admin/games/player/{player}/ban/                          in    in     in       in     in       200
POST /admin/games/player/{outsider}/appoint/                    in    in     in       in     in       403
GET  /admin/games/player/new/                                   in    in     in       in     in       200
GET  /admin/games/player/{player}/erase-matches/                in    in     in       in     in       403
POST /admin/games/match/erase/                                  in    in     in       in     in       403
POST /admin/games/sitesettings/                                 in    in     in       in     in       403
GET  /admin/auth/group/                                         in    in     in       in     in       403
"""
REDIRECTS = {"/accounts/login/": "in", "/admin/login/": "in", "/accounts/signup/": "up"}


def rows(table, roles=ROLES):
    heading, *lines = [line.split() for line in table.splitlines() if line]
    assert heading == roles
    return [(method, path, dict(zip(roles, answers, strict=True))) for method, path, *answers in lines]


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def answer(client, session, method, path):
    """What one request gets. Whatever it changed is undone."""
    client.cookies.clear()
    if session:
        client.cookies["sessionid"] = session
    with transaction.atomic():
        if method == "GET":
            response = client.get(path)
        else:
            path, _, fields = path.partition("?")
            response = client.post(path, fields, content_type="application/x-www-form-urlencoded")
        transaction.set_rollback(True)
    assert "default-src 'self'" in response["Content-Security-Policy"], path
    assert "unsafe" not in response["Content-Security-Policy"], path
    if response.status_code == 302:
        return REDIRECTS.get(response["Location"].partition("?")[0], "on")
    return str(response.status_code)


def test_no_route_is_missing_from_the_table():
    """A club has other kinds of people, and so a table of its own in tests/web/clubs/test_access.py."""
    tried = {resolve(re.sub(r"{\w+}", "1", path.partition("?")[0])).route for _, path, _ in rows(PAGES)}
    assert [route for route in routes() if route not in tried and not route.startswith(("admin/", "clubs/"))] == []
    # The last is the refusal of every other path.
    assert [str(route.pattern) for route in routing._routes] == ["ws/m/<code>/", "ws/c/<code>/", "ws/clubs/<code>/", ""]


@pytest.mark.django_db
def test_everyone_gets_the_answer_in_the_table(settings):
    settings.SNAP_SENDS_EMAIL = True
    people, sessions, matches = world.build()
    forgetful = guest()
    names = {name: match.code for name, match in matches.items()} | {role: each.pk for role, each in people.items()}
    names |= {
        "deck": people["player"].decks.get().key,
        "move_token": credentials.move_token(guest()),
        "uid": urlsafe_base64_encode(str(forgetful.pk).encode()),
        "reset_token": default_token_generator.make_token(forgetful),
    }
    client = Client()
    surprises = [
        f"{method} {path} as {role}: {got}, not {expected}"
        for method, path, answers in rows(PAGES)
        for role, expected in answers.items()
        if (got := answer(client, sessions[role], method, path.format(**names))) != expected
    ]
    assert not surprises, "\n".join(surprises)


@pytest.mark.django_db
def test_every_route_of_the_admin_turns_away_all_but_staff():
    """What a moderator may do on each is in the admin's own tests."""
    _, sessions, _ = world.build()
    admin = [
        route for route in routes() if route.startswith("admin/") and route not in ("admin/login/", "admin/logout/")
    ]
    paths = ["/" + re.sub(r"<[^>]+>", "1", re.sub(r"\(\?P.*?\)", "games", route.rstrip("$"))) for route in admin]
    assert [resolve(path).namespace for path in paths] == ["admin"] * len(admin) != []
    client = Client()
    let_in = [
        (method, path, role)
        for path in paths
        for role in ROLES[:-1]
        for method in ("GET", "POST")
        if answer(client, sessions[role], method, path) != "in"
    ]
    assert let_in == []
