import pytest
import segno

from games.models import Match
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


def test_there_is_no_result_before_the_end(client):
    assert client.get(f"/m/{running_match(guest(), bots=1).code}/result/").status_code == 409


def test_the_result_lists_the_seats_by_place_and_speaks_to_the_winner(client):
    match = ended_match(guest("Ada"), guest("Bo"), guest("Mei"), seed=2)
    winner = match.seats.get(place=1)
    response = client.get(f"/m/{match.code}/result/")
    assert [seat.place for seat in response.context["standings"]] == [1, 2, 3]
    assert f"<bdi>{winner.name}</bdi> wins!" in response.text
    assert f"{winner.best_ms} <small>ms" in response.text
    client.force_login(winner.player)
    assert "You win!" in client.get(f"/m/{match.code}/").text


def test_a_stopped_match_has_no_winner_and_no_podium(client):
    match = ended_match(guest(), bots=1)
    match.seats.update(place=None)
    Match.objects.update(end_reason="stopped", stop_reason="stopped")
    page = client.get(f"/m/{match.code}/").text
    assert "A moderator stopped the match." in page
    assert "podium" not in page


@pytest.mark.parametrize("part", ["", "screen/", "result/"])
def test_a_private_match_is_closed_to_outsiders(client, part):
    match = ended_match(guest(), bots=1, visibility="private")
    assert client.get(f"/m/{match.code}/{part}").status_code == 403


def test_the_podium_has_every_joint_winner(client):
    match = ended_match(guest(), bots=4)
    match.seats.update(place=1)
    match.seats.filter(number=4).update(place=5)
    assert len(client.get(f"/m/{match.code}/result/").context["podium"]) == 4


def test_a_stored_result_in_which_a_leavers_bot_took_the_cards_is_explained(client):
    match = ended_match(guest(), guest("Bo"))
    match.seats.filter(place=1).update(left=True, place=3)
    assert "it played for someone who left" in client.get(f"/m/{match.code}/result/").text
