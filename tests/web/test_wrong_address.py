import pytest
from django.test import Client

from games.web.site import wrong_address


@pytest.fixture
def client(db):
    wrong_address._warn_once.cache_clear()
    return Client(enforce_csrf_checks=True)


def test_a_tunnel_or_proxy_with_nothing_set_is_told_the_variable_on_the_page_and_once_in_the_log(client, caplog):
    answers = [
        client.get("/", headers={"Host": "abc.tunnel.example"}),
        client.get("/", headers={"Host": "<b>", "Accept-Language": "nl"}),
        client.post("/m/play/", headers={"Origin": "https://abc.tunnel.example"}),
        client.post("/m/play/", headers={"Origin": "https://abc.tunnel.example", "Accept": "application/json"}),
    ]
    assert [answer.status_code for answer in answers] == [400, 400, 403, 403]
    assert all("set SNAP_PUBLIC_URL" in answer.text and "cookie" not in answer.text for answer in answers)
    assert 'lang="nl"' in answers[1].text
    assert (caplog.text.count("SNAP_PUBLIC_URL"), "Traceback" in caplog.text) == (1, False)


def test_another_address_than_the_one_set_is_told_which_that_is(client, settings):
    settings.SNAP_PUBLIC_URL = "https://snap.example.org"
    assert "SNAP_PUBLIC_URL is https://snap.example.org" in client.get("/", headers={"Host": "upstream"}).text


def test_blocked_cookies_are_named_to_a_page_and_to_a_script(client):
    assert client.post("/m/play/", headers={"Accept": "application/json"}).json()["error"] == "no_cookies"
    assert "Allow cookies" in client.post("/m/play/").text
    client.get("/")
    assert client.post("/m/play/", headers={"Accept": "application/json"}).json()["error"] == "stale_page"
