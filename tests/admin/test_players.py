import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Player
from games.services.moderation import sanctions
from games.services.people import credentials
from tests.admin.conftest import history, signed_in
from tests.support.matches import ended_match, guest
from tests.support.moderators import page_of, use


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
    assert use(administrator, ada, "delete").redirect_chain == [("/admin/games/player/", 302)]
    assert [seat.name for seat in match.seats.all()] == ["Player 1", "Bo"]
    assert len(history()) == 2
    assert "Ada" not in str(history())
