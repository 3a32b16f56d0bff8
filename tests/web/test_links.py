"""Links and codes as they come out of a chat."""

import re

import pytest

from tests.support.matches import ended_match, guest, waiting_match


@pytest.fixture
def match(db):
    return waiting_match(guest("Zelda"), size=4)


@pytest.mark.parametrize("stray", [")", ").", ",", "!", "%20", ".", "%29%2E", "…"])
@pytest.mark.parametrize("link", ["/m/{}/", "/m/{}", "/m/{}/screen/"])
def test_a_link_works_with_the_end_of_a_sentence_stuck_to_it(client, match, link, stray):
    assert client.get(link.format(match.code) + stray, follow=True).context["match"] == match


def test_such_a_link_keeps_its_query_and_leads_nowhere_else(client, db):
    replay = f"/m/{ended_match(guest(), bots=1).code}/replay/"
    assert client.get(f"{replay})?at=3")["Location"] == f"{replay}?at=3"
    assert [client.get(path).status_code for path in ("/nothing/)", "/%2Fexample.org/)")] == [404, 404]


@pytest.mark.parametrize("typed", ["Code: {0}{1}", "the code is {0} {1}!", "Koade:{0}-{1}.", "Table 2, code {0} {1}"])
def test_a_code_is_found_among_words(client, match, typed):
    answer = client.get("/go/", {"code": typed.format(match.code[:4].lower(), match.code[4:8])})
    assert answer["Location"] == match.get_absolute_url()


def test_an_invitations_preview_has_a_picture_and_a_title_and_names_nobody(client, match):
    head = client.get(match.get_absolute_url()).text.partition("</head>")[0]
    preview = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', head))
    assert (preview["title"], preview["image"]) == ("Come and play Snap!", "http://testserver/static/img/preview.png")
    assert "Zelda" not in head
    assert 'name="darkreader-lock"' in head


def test_the_policy_names_the_socket_under_both_of_the_sites_addresses(client, match, settings):
    settings.SNAP_PUBLIC_URL = "https://snap.example.org"
    policy = client.get(match.get_absolute_url(), headers={"Host": "localhost:8000"})["Content-Security-Policy"]
    allowed = re.search(r"connect-src ([^;]*)", policy)[1].split()
    assert {"'self'", "ws://localhost:8000", "wss://snap.example.org"} <= set(allowed)
