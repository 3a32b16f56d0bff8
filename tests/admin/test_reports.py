import pytest
from django.test import Client

from games.models import Player, Report
from games.services.matches import interruptions, lobby
from games.services.moderation import concerns
from tests.admin.conftest import history, signed_in
from tests.support.matches import guest, running_match, waiting_match
from tests.support.moderators import page_of, use


@pytest.fixture
def match(ada):
    return waiting_match(ada, guest("Bo"), bots=1)


def send(client, match, **fields):
    return client.post(f"/m/{match.code}/report/", {"reason": "name", **fields}, follow=True)


def test_a_visitor_reports_a_player_or_the_match_without_becoming_a_guest(client, match, ada):
    assert "Thank you" in send(client, match, about=match.seats.first().pk).text
    assert "Thank you" in send(client, match, reason="other").text
    assert list(Report.objects.order_by("pk").values_list("player", "name", "reason")) == [
        (ada.pk, ada.name, "name"),
        (None, "", "other"),
    ]
    assert Player.objects.count() == 2


def test_the_form_offers_the_other_people_and_no_place_to_type(client, match, ada):
    assert "&lt;b&gt;Ada" in client.get(f"/m/{match.code}/report/").text
    form = signed_in(ada).get(f"/m/{match.code}/report/").context["form"]
    assert [label for _, label in form.fields["about"].choices] == ["Bo", "The whole match"]
    assert {field.widget_type for field in form} == {"radioselect"}


@pytest.mark.parametrize("fields", [{"reason": ""}, {"reason": "my own words"}, {"about": "999999"}, {"about": "\x00"}])
def test_a_bad_report_gets_a_message_and_is_not_filed(client, match, fields):
    answer = send(client, match, **fields)
    assert (answer.status_code, "Please choose" in answer.text, Report.objects.count()) == (400, True, 0)


def test_a_match_that_you_cannot_see_cannot_be_reported(client, ada):
    assert send(client, running_match(ada, bots=1, visibility="private")).status_code == 403


def test_the_same_report_is_folded_and_counts_each_browser_once(client, moderator, match):
    for sender in (client, client, Client()):
        send(sender, match)
    assert Report.objects.get().times == 2
    use(moderator, Report.objects.get(), "dismiss")
    send(client, match)
    assert list(Report.objects.order_by("pk").values_list("status", "times")) == [("dismissed", 2), ("open", 1)]


def test_one_child_who_keeps_reporting_is_slowed_and_the_class_is_not(client, match, settings):
    settings.SNAP_RATE_LIMITS = True
    answers = [send(client, match) for _ in range(12)]
    assert (answers[9].status_code, answers[-1].status_code) == (200, 429)
    assert int(answers[-1]["Retry-After"]) > 0
    assert send(Client(), match).status_code == 200


def test_a_report_outlasts_its_waiting_room(moderator, match):
    report = concerns.report(match, match.seats.last(), "name")
    code = match.code
    interruptions.stop(match)
    assert code in moderator.get(page_of(report)).text


def test_a_moderator_acts_from_a_report_comes_back_to_it_and_closes_it(moderator, match, ada):
    report = concerns.report(match, match.seats.first(), "name")
    rename = moderator.get(page_of(report)).context["buttons"]["The player"][0].url
    back = moderator.post(rename, {"name": "Kind Camel"}, follow=True)
    assert back.redirect_chain == [(page_of(report), 302)]
    assert "&lt;b&gt;Ada" in back.text
    assert "0 reports" in use(moderator, report, "handle").text
    assert list(moderator.get("/admin/games/report/?status=all").context["cl"].result_list) == [report]
    assert history()[-1] == ("mona", str(report), "Closed as handled.")


def test_a_moderator_cannot_dismiss_what_is_about_them(moderator):
    match = waiting_match(moderator.player, bots=1)
    report = concerns.report(match, match.seats.first(), "cheating")
    assert "Somebody else" in use(moderator, report, "dismiss").text
    assert Report.objects.get().is_open


def test_a_removed_player_can_be_reported(match, ada):
    lobby.remove(match, ada, 1)
    client = signed_in(ada)
    choices = client.get(f"/m/{match.code}/report/").context["form"].fields["about"].choices
    send(client, match, about={label: key for key, label in choices}["Bo"])
    assert list(Report.objects.values_list("player__name", "name", "match")) == [("Bo", "Bo", match.pk)]


def test_a_name_on_the_leaderboard_can_be_reported_from_its_profile(client, moderator, ada):
    Player.objects.update(on_leaderboard=True)
    path = f"/players/{ada.pk}/report/"
    assert path in client.get(f"/players/{ada.pk}/").text
    assert "Thank you" in client.post(path, {"reason": "name"}, follow=True).text
    report = Report.objects.get(player=ada, name=ada.name)
    assert page_of(ada, "rename") in moderator.get(page_of(report)).text
