from ipaddress import ip_network

import pytest

from games.web.common import links
from snapsite.forwarding import as_sent


def sent(peer, **headers):
    lines = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = as_sent({"type": "http", "client": (peer, 1), "headers": lines})
    return scope["client"][0], scope["scheme"]


@pytest.fixture(autouse=True)
def proxies(settings):
    settings.SNAP_TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]


def test_a_strangers_forwarding_headers_are_ignored():
    assert sent("192.0.2.1", x_forwarded_for="192.0.2.9", x_forwarded_proto="https") == ("192.0.2.1", "http")


def test_a_trusted_proxy_is_believed_but_not_what_the_client_told_it():
    hops = "192.0.2.66, 192.0.2.9, 10.0.0.7"
    assert sent("10.0.0.1", x_forwarded_for=hops, x_forwarded_proto="https") == ("192.0.2.9", "https")


def test_a_hop_that_is_no_address_is_not_taken_for_one():
    assert sent("::ffff:10.0.0.1", x_forwarded_for="unknown")[0] == "::ffff:10.0.0.1"


def test_the_https_name_is_secure_unless_a_trusted_proxy_says_otherwise(settings):
    settings.SNAP_PUBLIC_URL = "https://snap.example.org"
    assert sent("192.0.2.1", host="snap.example.org")[1] == "https"
    assert sent("10.0.0.1", host="snap.example.org", x_forwarded_proto="http")[1] == "http"


def test_a_link_made_on_localhost_leads_to_the_networks_address(rf, monkeypatch, settings):
    monkeypatch.setattr(links, "network_url", lambda: "http://192.0.2.5:8000")
    assert links.shareable(rf.get("/", HTTP_HOST="localhost:8000"), "/m/A/") == "http://192.0.2.5:8000/m/A/"
    assert links.shareable(rf.get("/"), "/m/A/") == "http://testserver/m/A/"
    settings.SNAP_PUBLIC_URL = "https://snap.example.org"
    assert links.shareable(rf.get("/", HTTP_HOST="localhost:8000"), "/m/A/") == "https://snap.example.org/m/A/"
