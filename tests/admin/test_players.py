import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Player
from games.services.moderation import concerns, sanctions
from games.services.people import credentials, players
from tests.admin.conftest import history, signed_in
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.moderators import page_of, use
from tests.support.people import names_at


def test_players_are_found_by_name_or_username_and_shown_as_text(moderator, ada):
    guest("Zoë")
    assert "Zoë" in moderator.get("/admin/games/player/?q=zo").text
    found = moderator.get("/admin/games/player/?q=ADA").text
    assert "&lt;b&gt;Ada" in found
    assert "Zoë" not in found


def test_a_moderator_never_sees_an_email_address_or_a_hash(moderator, ada):
    credentials.issue_recovery_code(ada)
    page = moderator.get(page_of(ada)).text
    assert not any(secret in page for secret in (ada.email, ada.password, ada.recovery_hash))
    assert moderator.get("/admin/games/player/?password__startswith=m").status_code == 400


def test_a_new_name_reaches_old_replays_and_is_checked(moderator, ada):
    match = ended_match(ada, bots=1)
    assert "pick another" in use(moderator, ada, "rename", name="sh1t").text
    assert "required" in use(moderator, ada, "rename", name="\u202e").text
    use(moderator, ada, "rename", name="Kind Camel")
    assert match.seats.first().name == "Kind Camel"
    assert history() == [("mona", "Kind Camel", "Renamed from “<b>Ada</b>” to “Kind Camel”.")]


def test_a_banned_player_is_told_why_until_the_ban_is_lifted(moderator, ada):
    assert "required" in use(moderator, ada, "ban", hours=24).text
    use(moderator, ada, "ban", hours=24, reason="Unkind name")
    ada.refresh_from_db()
    assert timedelta(hours=23) < ada.banned_until - timezone.now() <= timedelta(hours=24)
    assert "&lt;b&gt;Ada" in moderator.get("/admin/games/player/?kind=banned").text
    refused = signed_in(ada).post("/m/new/")
    assert (refused.status_code, "Unkind name" in refused.text) == (403, True)
    use(moderator, ada, "unban")
    assert signed_in(ada).post("/m/new/").status_code == 302
    assert [message for *_, message in history()] == ["Banned for 1 day: Unkind name", "Lifted the ban."]


def test_a_recovery_code_is_shown_once_works_and_stays_out_of_the_history(moderator, ada):
    page = use(moderator, ada, "recovery_code")
    code = re.search(r'admin-secret">([^<]+)<', page.text)[1]
    ada.refresh_from_db()
    assert credentials.is_recovery_code(ada, code)
    assert "no-store" in page["Cache-Control"]
    assert history() == [("mona", ada.name, "Issued a recovery code.")]
    assert "no password to recover" in use(moderator, guest(), "recovery_code").text


@pytest.mark.parametrize("tool", ["rename", "ban", "recovery_code"])
def test_a_moderator_cannot_touch_staff(moderator, administrator, ada, tool):
    sanctions.appoint(ada)
    before = list(Player.objects.values())
    for target in (administrator.player, ada, moderator.player):
        assert "member of staff" in use(moderator, target, tool, name="Oops", hours=1, reason="No").text
    assert (list(Player.objects.values()), history()) == (before, [])


def test_a_code_issued_before_a_promotion_is_no_key_to_staff(administrator, ada):
    code = credentials.issue_recovery_code(ada)
    use(administrator, ada, "appoint")
    assert not credentials.use_recovery_code(ada, code)


def test_an_administrator_appoints_and_removes_moderators(administrator, ada):
    use(administrator, ada, "appoint")
    assert signed_in(ada).get("/admin/games/report/").status_code == 200
    use(administrator, ada, "stand_down")
    assert signed_in(ada).get("/admin/games/report/").status_code == 302
    assert "needs an account" in use(administrator, guest(), "appoint").text
    assert len(history()) == 2


def test_deleting_a_player_keeps_the_replay_and_leaves_no_name_in_the_history(administrator, ada):
    match = ended_match(ada, guest("Bo"))
    use(administrator, ada, "ban", hours=1, reason="Ada was unkind")
    for _tap in range(2):
        assert use(administrator, ada, "delete").redirect_chain == [("/admin/games/player/", 302)]
    assert [seat.name for seat in match.seats.all()] == ["Player 1", "Bo"]
    assert [message for *_, message in history()] == ["Banned for 1 hour: … was unkind", "Deleted the player."]
    assert "Ada" not in str(history())


def test_the_record_of_a_player_outlasts_their_merging_and_deleting(moderator, administrator, ada):
    match = ended_match(pest := guest("Pest"), bots=1)
    report = concerns.report(match, match.seats.first(), "name")
    use(moderator, pest, "rename", name="Kind Camel")
    players.merge(pest, ada)
    use(moderator, ada, "ban", hours=1, reason="Pest is unkind")
    signed_in(ada).post("/accounts/delete/", {"password": "a long password"})
    report.refresh_from_db()
    gone = f"Deleted player {ada.pk}"
    assert (report.is_open, report.name) == (True, gone)
    assert history() == [("mona", gone, "Renamed."), ("mona", gone, "Banned for 1 hour: … is unkind")]
    assert gone in moderator.get(page_of(report)).text
    assert "has been deleted" in use(administrator, report.player, "delete").text


def test_what_a_moderator_did_outlasts_their_account(moderator, administrator, ada):
    use(moderator, ada, "ban", hours=1, reason="Unkind")
    sanctions.stand_down(moderator.player)
    moderator.post("/accounts/delete/", {"password": "a long password"})
    page = administrator.get("/admin/admin/logentry/").text
    assert "Banned for 1 hour: Unkind" in page
    assert f"Deleted player {moderator.player.pk}" in page
    assert "mona" not in page


@pytest.mark.parametrize("tool", ["ban", "rename", "recovery_code", "appoint"])
def test_a_second_tap_adds_nothing_to_the_history(administrator, ada, tool):
    for _tap in range(2):
        assert 'class="error"' not in use(administrator, ada, tool, hours=1, reason="Unkind", name="Camel").text
    assert len(history()) == 1


def test_a_moderators_rename_holds_for_a_week(moderator):
    client = signed_in(pest := guest("Pest"))
    use(moderator, pest, "rename", name="Camel")
    join = f"/m/{waiting_match(guest('Bo'), size=4).code}/join/"
    sign_up = {"username": "Pest", "password1": "a long password", "password2": "a long password"}
    for path in ("/accounts/", "/m/new/", "/m/play/", join, "/accounts/signup/"):
        assert "change it in 7 days" in client.post(path, {"name": "Pest", **sign_up}).text
    for path, fields in [(join, {}), (join, {"shared": "on"}), ("/accounts/signup/", {"name": "", **sign_up})]:
        assert client.post(path, fields).status_code == 302
    assert Player.objects.get(username="pest").name == "Camel"
    Player.objects.update(name_fixed_until=timezone.now())
    assert client.post("/accounts/", {"name": "Pesto"}).status_code == 302


def test_a_banned_player_loses_a_waiting_seat_and_is_told_the_hour(moderator, ada):
    room, running = waiting_match(ada, guest("Bo")), running_match(ada, bots=1)
    use(moderator, ada, "ban", hours=1, reason="Unkind")
    assert (names_at(room), len(running.seats_of(ada))) == (["Bo"], 1)
    ada.refresh_from_db()
    client = signed_in(ada)
    refusal = client.post("/m/play/", headers={"Accept": "application/json"}).json()
    assert f"{ada.banned_until:%H:%M} UTC. That is in 60 minutes." in refusal["message"]
    assert f'<time datetime="{ada.banned_until.isoformat()}" data-local="datetime">' in client.get("/me/").text
