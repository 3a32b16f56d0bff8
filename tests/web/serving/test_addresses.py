"""A machine may start Snap before it has joined its network, or move to another."""

import ifaddr
import pytest
from django.test import Client

import snapsite.settings
from games.live.routing import has_own_origin
from games.web.common import links
from snapsite.serving.banner import Signpost


@pytest.fixture
def join_network(monkeypatch, settings):
    def join(*ips):
        adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(ip, 24, "eth0") for ip in ips])
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])

    # Django's test set-up has put a copy in its place.
    settings.ALLOWED_HOSTS = snapsite.settings.ALLOWED_HOSTS
    join()
    return join


def answers_at(host):
    client = Client(enforce_csrf_checks=True, headers={"Host": host, "Origin": f"http://{host}"})
    page = client.get("/")
    token = client.cookies["csrftoken"].value if client.cookies else ""
    form = client.post("/m/new/", {"csrfmiddlewaretoken": token})
    headers = [(b"host", host.encode()), (b"origin", f"http://{host}".encode())]
    return page.status_code, form.status_code, has_own_origin({"scheme": "ws", "headers": headers})


@pytest.mark.parametrize(
    ("ip", "host"), [("198.51.100.7", "198.51.100.7:8000"), (("2001:db8::7", 0, 0), "[2001:db8::7]:8000")]
)
def test_pages_forms_and_sockets_work_at_an_address_gained_since_the_start(db, join_network, ip, host):
    assert answers_at(host) == (400, 400, False)
    join_network(ip)
    assert answers_at(host) == (200, 302, True)
    assert answers_at("198.51.100.8:8000") == answers_at("other.example") == (400, 400, False)


async def test_invitations_and_the_printed_address_follow_the_network(join_network, rf, monkeypatch, capsys):
    async def link_and_print():
        await signpost.print_if_moved()
        return links.shareable(rf.get("/", HTTP_HOST="localhost:8000"), "/m/A/"), capsys.readouterr().out

    signpost = Signpost(8000)
    monkeypatch.setattr(links, "network_url", signpost.url)
    assert "no network yet" in signpost.directions()
    assert await link_and_print() == ("http://localhost:8000/m/A/", "")
    for ip in ("198.51.100.7", "198.51.100.9"):
        join_network(ip)
        link, printed = await link_and_print()
        assert link == f"http://{ip}:8000/m/A/"
        assert printed.startswith(f"On this network, open http://{ip}:8000/\n")
        assert await link_and_print() == (link, "")
