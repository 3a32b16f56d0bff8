import re

import pytest
from django.db import OperationalError, connection
from django.test import Client

from games.services.matches import finding
from tests.support.matches import guest, waiting_match

pytestmark = pytest.mark.django_db


def shows(response, status, words):
    return response.status_code == status and words in response.text and "img/wordmark.svg" in response.text


def test_a_missing_page_offers_the_code_box(client):
    response = client.get("/nowhere/")
    assert shows(response, 404, "No cards here")
    assert 'href="/go/"' in response.text


def test_a_form_without_its_token_says_what_to_do():
    assert shows(Client(enforce_csrf_checks=True).post("/m/play/"), 403, "reload the page")


def test_a_request_for_another_host_gets_a_page_though_no_session_was_loaded(client):
    assert shows(client.get("/", HTTP_HOST="elsewhere.example"), 400, "Nearly there!")


def test_a_crash_gets_a_page_that_needs_no_database(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(finding, "public_matches", lambda known_as: 1 / 0)
    with django_assert_num_queries(0):
        assert shows(Client(raise_request_exception=False).get("/tables/"), 500, "We dropped the cards")


def test_a_refusal_says_why_and_leads_to_the_table(client):
    match = waiting_match(guest(), bots=1)
    response = client.post(f"/m/{match.code}/join/")
    assert shows(response, 409, "Every seat at this table is taken.")
    assert f'href="/m/{match.code}/"' in response.text


def test_a_full_site_asks_for_patience(client, settings):
    settings.SNAP_CAPACITY = 0
    assert shows(client.post("/m/play/"), 503, "Please try again in a minute or two.")


@pytest.mark.parametrize("accept", ["text/html;a*=no-such-charset''%41", "text/html;a*=1;a*0=2", "*/*;q=x", ";;=", "/"])
def test_a_malformed_accept_header_is_taken_for_a_browsers(client, db, accept):
    assert client.get("/m/B2B2B2B2/", headers={"Accept": accept}).status_code == 404
    assert client.post("/i18n/setlang/", headers={"Accept": accept}).status_code in (204, 302)


def away(execute, *_):
    raise OperationalError("the connection is closed")


def test_while_the_database_is_away_a_page_tries_again_by_itself(client, db):
    client.force_login(guest())
    with connection.execute_wrapper(away):
        page = client.get("/")
        form = client.post("/m/play/", headers={"Referer": "http://testserver/m/new/"})
        foreign = client.post("/m/play/", headers={"Referer": "https://example.org/"})
        script = client.post("/m/play/", headers={"Accept": "application/json"})
    assert {(answer.status_code, answer["Retry-After"]) for answer in (page, form, foreign, script)} == {(503, "3")}
    assert [re.search(r'"refresh" content="(.*?)"', answer.text)[1] for answer in (page, form, foreign)] == [
        "3",
        "3; url=http://testserver/m/new/",
        "3; url=/",
    ]
    assert script.json()["error"] == "unavailable"


def test_the_same_holds_outside_a_view(client, db, monkeypatch):
    client.raise_request_exception = False
    monkeypatch.setattr("django.contrib.sessions.middleware.SessionMiddleware.process_response", away)
    assert client.get("/").status_code == 503
