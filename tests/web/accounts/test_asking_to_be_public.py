"""Nothing about an account is public until its holder asks, and a username never is."""

import re

import pytest
from django.core.management import call_command
from django.test import Client

from games.models import Player
from games.services.common import site
from games.services.people.names import is_made_up
from games.variants.piles.options import PilesOptions
from tests.support.matches import ended_match, guest
from tests.support.people import PASSWORD, account, ban, browser, sign_in, sign_up, who

pytestmark = pytest.mark.django_db

ADDRESS = "first.last@example.org"
JOIN = "/accounts/leaderboard/"


def rated_match(*people):
    return ended_match(*people, options=PilesOptions())


def is_offered(player, match):
    return f'action="{JOIN}"' in browser(player).get(f"/m/{match.code}/result/").text


def profile_status(player):
    return browser().get(f"/players/{player.pk}/").status_code


def leaders():
    return [rating.player for _, rating in browser().get("/leaderboard/").context["rows"]]


def settings_page(client):
    """What its form would send, untouched."""
    inputs = re.findall(r"<input [^>]*leaderboard[^>]*>", client.get("/accounts/").text)
    sent = [each for each in inputs if "checked" in each or "hidden" in each]
    values = {re.search(r'name="(.+?)"', each)[1]: re.search(r'value="(.+?)"|$', each)[1] or "on" for each in sent}
    return {"name": who(client).name, **values}


def by_admin():
    staff = browser(Player.objects.create_superuser("grace", name="Grace"))
    staff.post("/admin/games/player/new/", {"username": ADDRESS, "password1": PASSWORD, "password2": PASSWORD})


@pytest.mark.parametrize(
    "make",
    [
        lambda: sign_up(browser(), ADDRESS),
        lambda: sign_up(browser(guest("Zoe")), ADDRESS, name=""),
        by_admin,
        lambda: call_command("createsuperuser", username=ADDRESS, email="", interactive=False, verbosity=0),
        lambda: Player.objects.create(username=ADDRESS),
    ],
    ids=["visitor", "guest", "admin", "command", "model"],
)
def test_an_account_without_a_name_gets_a_made_up_one_and_no_profile(make):
    make()
    player = Player.objects.get(username=ADDRESS)
    assert is_made_up(player.name)
    assert profile_status(player) == browser().get(f"/players/{player.pk}/report/").status_code == 404


def test_a_first_rated_match_offers_the_leaderboard_and_only_who_accepts_is_on_it():
    ada, bo = account("Ada"), account("Bo")
    match = rated_match(ada, bo)
    assert (is_offered(ada, match), is_offered(bo, match), leaders()) == (True, True, [])
    for _tap in range(2):
        page = browser(ada).post(JOIN, {"next": f"/m/{match.code}/"}, follow=True)
        assert page.redirect_chain == [(f"/m/{match.code}/", 302)]
    assert "You are on the leaderboard" in page.text
    assert (leaders(), profile_status(ada), profile_status(bo), is_offered(ada, match)) == ([ada], 200, 404, False)


def test_the_offer_is_not_made_to_others_nor_after_any_other_match():
    ada, bo, cy, di, onlooker = account("Ada"), account("Bo"), guest("Cy"), account("Di"), account("Ed")
    rated_match(onlooker, di)
    first, unrated = rated_match(ada, bo, cy), ended_match(ada, bots=1)
    assert [is_offered(each, first) for each in (ada, cy, onlooker, None)] == [True, False, False, False]
    assert not is_offered(ada, unrated)
    assert not is_offered(bo, rated_match(bo, di))


def test_nobody_joins_while_banned_as_a_guest_by_a_link_or_on_a_closed_site():
    ada, bo = account("Ada"), account("Bo")
    match = rated_match(ada, bo)
    ban(bo)
    assert (is_offered(bo, match), browser(bo).post(JOIN).status_code) == (False, 403)
    assert browser(guest()).post(JOIN).url == "/accounts/signup/"
    assert browser(ada).get(JOIN).url == "/accounts/"
    site.change(strangers=False)
    assert (is_offered(ada, match), browser(ada).post(JOIN).status_code) == (False, 403)
    assert not Player.objects.filter(on_leaderboard=True).exists()


def test_joining_never_leads_to_another_site():
    assert browser(account()).post(JOIN, {"next": "//example.org/"}).url == "/leaderboard/"


def test_an_offer_left_open_on_a_shared_device_does_not_publish_the_next_account():
    ada, bo = account("Ada"), account("Bo")
    match, device = rated_match(ada, bo), Client(enforce_csrf_checks=True)
    device.force_login(ada)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', device.get(f"/m/{match.code}/result/").text)[1]
    assert sign_in(device, "Bo", csrfmiddlewaretoken=token).status_code == 302
    assert (device.post(JOIN, {"csrfmiddlewaretoken": token}).status_code, leaders()) == (403, [])


def test_the_settings_open_and_close_a_profile_and_an_old_page_undoes_neither():
    client = browser(ada := account())
    while_closed = settings_page(client)
    client.post("/accounts/", while_closed | {"on_leaderboard": "on"})
    client.post("/accounts/", while_closed)
    assert profile_status(ada) == 200
    while_open = settings_page(client)
    client.post("/accounts/", while_open | {"on_leaderboard": ""})
    client.post("/accounts/", while_open)
    assert profile_status(ada) == 404
