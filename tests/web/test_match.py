import pytest
import segno

from tests.support.matches import ended_match, guest, running_match, waiting_match

pytestmark = pytest.mark.django_db


def test_a_visitor_is_invited_and_sees_who_is_there_as_text(client):
    match = waiting_match(guest("<b>Ada</b>"), guest("</script>Bo"), size=3)
    response = client.get(f"/m/{match.code.lower()}/")
    assert "<bdi>&lt;b&gt;Ada&lt;/b&gt;</bdi> invites you to play Snap!" in response.text
    assert "</script>Bo" not in response.text
    assert [seat["name"] for seat in response.context["page"]["room"]["seats"]] == ["<b>Ada</b>", "</script>Bo"]


def test_the_qr_code_leads_to_the_public_address_of_the_table(client, settings):
    settings.SNAP_PUBLIC_URL = "https://snap.example"
    match = running_match(guest(), bots=1)
    expected = segno.make_qr(f"https://snap.example/m/{match.code}/", error="m")
    drawn = expected.svg_data_uri(border=3, light="#fff", omitsize=True)
    assert client.get(f"/m/{match.code}/screen/").context["qr"] == drawn


@pytest.mark.parametrize("part", ["", "screen/", "result/"])
def test_a_private_match_is_closed_to_outsiders(client, part):
    match = ended_match(guest(), bots=1, visibility="private")
    assert client.get(f"/m/{match.code}/{part}").status_code == 403
