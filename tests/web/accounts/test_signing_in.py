import pytest
from django.contrib.auth.hashers import make_password

from games.models import Flag, Match, Player, Report
from games.services.matches import interruptions, lobby
from games.services.moderation import concerns
from games.services.people import credentials, players
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.people import PASSWORD, account, ban, browser, names_at, sign_in, tap_twice, who

pytestmark = pytest.mark.django_db


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer():
    account("Ada")
    answers = [sign_in(browser(), name, "not-this-one").context["form"].errors for name in ("Ada", "Nobody")]
    assert answers[0] == answers[1] == {"__all__": ["That username and password do not match."]}


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/tables/", "/tables/"), ("https://example.org/", "/me/"), ("", "/me/")]
)
def test_signing_in_leads_on_to_a_page_of_this_site_only(wanted, reached):
    account("Ada")
    assert sign_in(browser(), next=wanted).url == reached


def test_another_device_finds_my_running_match_and_my_seat():
    match = running_match(guest("Bo"), account("Ada"))
    client = browser()
    sign_in(client)
    assert client.get("/me/").context["running"] == match
    assert [seat.number for seat in match.seats_of(who(client))] == [1]


def test_all_that_was_the_guests_follows_them_into_their_account():
    ada, koala, bo = account("Ada"), guest("Koala"), guest("Bo")
    ended, paused, closed = ended_match(koala, bots=1), running_match(koala, bo), waiting_match(bo, koala)
    interruptions.pause(paused, koala)
    lobby.remove(closed, bo, 1)
    concerns.report(ended, ended.seats.first(), Report.Reason.NAME)
    Flag.objects.create(player=koala, kind=Flag.Kind.QUICK)
    revision = Match.objects.get(pk=paused.pk).revision

    assert sign_in(browser(koala)).status_code == 302

    paused.refresh_from_db()
    assert {seat.match for seat in ada.seats.all()} == set(ada.created_matches.all()) == {ended, paused}
    assert (paused.paused_by, list(ada.removed_from.all())) == (ada, [closed])
    assert (ada.reports.count(), ada.flags.count()) == (1, 1)
    assert paused.revision > revision
    assert not Player.objects.filter(pk=koala.pk).exists()


def test_what_both_already_had_is_kept_once():
    ada, koala, bo = account("Ada"), guest("Koala"), guest("Bo")
    both, one = waiting_match(bo, size=2), waiting_match(bo, size=2)
    both.removed.add(ada, koala)
    one.removed.add(koala)
    for player, kind in [(ada, "quick"), (koala, "quick"), (koala, "even")]:
        Flag.objects.create(player=player, kind=kind)
    players.merge(koala, ada)
    assert set(ada.removed_from.all()) == {both, one}
    assert sorted(ada.flags.values_list("kind", flat=True)) == ["even", "quick"]


def test_a_merge_sees_hidden_relations_and_many_to_many_tables():
    found = {(model, field.name) for model, field in players.references()}
    assert {(Match, "paused_by"), (Match.removed.through, "player")} <= found


@pytest.mark.parametrize("is_staff", [False, True])
def test_a_guests_ban_stays_with_the_guest_and_the_device(is_staff):
    ada, koala = account("Ada", is_staff=is_staff), guest()
    ended_match(koala, bots=1)
    ban(koala)
    client = browser(koala)
    sign_in(client)
    assert (who(client), who(client).is_banned, ada.seats.count(), koala.seats.count()) == (ada, False, 0, 1)
    client.post("/accounts/logout/", follow=True)
    assert client.post("/m/new/").status_code == 403


@pytest.mark.parametrize(
    ("path", "fields", "way_out"),
    [
        ("/accounts/login/", {"leave_guest": "on"}, "/accounts/logout/"),
        ("/accounts/login/", {"leave_guest": "on"}, "/accounts/delete/"),
        ("/admin/login/", {}, "/admin/logout/"),
    ],
)
def test_a_guest_who_made_way_is_back_afterwards_however_often_the_account_taps(path, fields, way_out):
    ada, koala = account("Ada", is_staff="admin" in path), guest("Koala")
    ended_match(koala, bots=1)
    client = browser(koala)
    tap_twice(client, path, username="Ada", password=PASSWORD, **fields)
    client.get("/")
    assert (who(client), ada.seats.count()) == (ada, 0)
    tap_twice(client, way_out, password=PASSWORD)
    assert client.get("/me/").context["player"] == koala
    assert koala.seats.count() == 1
    client.post("/accounts/logout/", follow=True)
    assert who(client).is_anonymous


def test_a_guest_is_back_when_the_account_is_signed_out_from_elsewhere():
    ada, client = account("Ada"), browser(koala := guest())
    sign_in(client, leave_guest="on")
    credentials.store_password(ada, make_password("another-one-now"))
    assert client.get("/me/").context["player"] == koala


@pytest.mark.parametrize("account_played", [True, False])
def test_a_removal_shuts_nobody_out_of_a_finished_match_that_they_played(account_played):
    ada, koala = account("Ada"), guest("Koala")
    played, removed = (ada, koala) if account_played else (koala, ada)
    match = ended_match(played, bots=1)
    match.removed.add(removed)
    client = browser(koala)
    sign_in(client)
    assert client.get(f"/m/{match.code}/replay/").status_code == 200
    assert match.code in client.get("/me/").text


def test_a_banned_account_gets_no_waiting_seat_from_a_guest():
    ban(account("Ada"))
    match = waiting_match(guest("Bo"), koala := guest("Koala"))
    sign_in(browser(koala))
    assert names_at(match) == ["Bo"]


def test_signing_in_over_another_account_takes_nothing_from_it():
    ada, bo = account("Ada"), account("Bo")
    ended_match(bo, bots=1)
    client = browser(bo)
    sign_in(client)
    assert (who(client), ada.seats.count(), bo.seats.count()) == (ada, 0, 1)


def test_one_person_does_not_wait_in_two_seats():
    ada, koala = account("Ada"), guest("Koala")
    match = waiting_match(ada, koala)
    sign_in(browser(koala))
    assert names_at(match) == ["Ada"]


def test_after_the_deal_both_seats_stay_and_are_played_from_one_device():
    ada, koala = account("Ada"), guest("Koala")
    match = running_match(ada, koala)
    sign_in(browser(koala))
    assert [seat.name for seat in match.seats_of(ada)] == ["Ada", "Koala"]


def test_a_removed_account_does_not_get_back_in_through_a_guests_seat():
    ada, koala, bo = account("Ada"), guest("Koala"), guest("Bo")
    match = waiting_match(bo, koala)
    match.removed.add(ada)
    sign_in(browser(koala))
    assert names_at(match) == ["Bo"]


def test_a_parent_who_removed_the_tablets_guest_keeps_their_table_on_signing_in_there():
    ada, koala = account("Ada"), guest("Koala")
    match = waiting_match(ada, koala)
    lobby.remove(match, ada, 1)
    client = browser(koala)
    sign_in(client)
    assert client.get(match.get_absolute_url()).status_code == 200


def test_only_a_post_signs_out():
    ada = account()
    client = browser(ada)
    client.get("/accounts/logout/")
    assert who(client) == ada
    client.post("/accounts/logout/")
    assert who(client).is_anonymous
