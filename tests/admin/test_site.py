from datetime import timedelta
from urllib.parse import quote

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Club, Flag, Match, Player, Process, SiteSettings
from games.services.classes import roll
from games.services.moderation import concerns, sanctions
from tests.admin.conftest import history, signed_in
from tests.support.classes import class_of
from tests.support.matches import guest, running_match
from tests.support.moderators import page_of, use
from tests.support.pictures import picture_deck

ADMINISTRATORS_ONLY = {"appoint", "stand_down", "delete", "hand_on"}


def one_of_everything(staff):
    player = guest("<i>Bo</i>")
    match = running_match(player, bots=1, events=3)
    concerns.report(match, match.seats.first(), "name")
    made = player.decks.create(title="<i>Bo</i>", groups=[["<i>Bo</i>", "Bo"]])
    picture_deck(player)
    concerns.report_deck(made.deck, match, "cards")
    roll.join(class_of(0), player)
    Club.objects.create(title="<i>Bo</i>").people.create(player=player, role="member")
    Flag.objects.create(player=player, match=match, kind="quick")
    LogEntry.objects.log_actions(staff.pk, [player], 2, "Looked.")


def sections():
    """Each section's list, its newest row and its tools."""
    for model, owner in admin.site._registry.items():
        if model is SiteSettings:
            continue
        yield f"/admin/{model._meta.app_label}/{model._meta.model_name}/", model.objects.latest("pk"), owner.row_actions


def test_only_staff_get_past_the_sign_in_page(client, ada, administrator):
    one_of_everything(administrator.player)
    for outsider in (client, signed_in(guest()), signed_in(ada)):
        for url, row, tools in sections():
            answers = [outsider.get(url), outsider.get(page_of(row))]
            answers += [outsider.post(page_of(row, tool.slug)) for tool in tools]
            assert all(answer["Location"].startswith("/admin/login/") for answer in answers)


def test_a_moderator_has_every_section_and_tool_but_those_that_delete_or_appoint(moderator):
    one_of_everything(moderator.player)
    for url, row, tools in sections():
        expected = 403 if isinstance(row, Group) else 200
        for page in (moderator.get(url), moderator.get(page_of(row), follow=True)):
            assert page.status_code == expected
            assert "<i>Bo" not in page.text
        for tool in tools:
            status = moderator.post(page_of(row, tool.slug)).status_code
            assert (status == 403) == (tool.slug in ADMINISTRATORS_ONLY), (url, tool.slug, status)


def test_staff_without_rights_get_no_section_and_no_tool(administrator):
    one_of_everything(administrator.player)
    bystander = signed_in(Player.objects.create_user("bystander", is_staff=True))
    assert "Bo&lt;" not in bystander.get("/admin/").text
    for url, row, tools in sections():
        assert bystander.get(url).status_code == 403
        assert all(bystander.post(page_of(row, tool.slug)).status_code == 403 for tool in tools)


def test_no_form_adds_or_saves_a_row_even_for_an_administrator(administrator):
    one_of_everything(administrator.player)
    for url, row, _ in sections():
        before = type(row).objects.values().get(pk=row.pk)
        assert administrator.post(f"{url}add/").status_code == 403
        administrator.post(page_of(row), {"name": "x", "is_superuser": "on", "last_seq": 0, "json": "{}"})
        assert type(row).objects.values().get(pk=row.pk) == before


def test_opening_a_tool_changes_nothing(administrator):
    one_of_everything(administrator.player)
    for _, row, tools in sections():
        for tool in tools:
            assert administrator.get(page_of(row, tool.slug), follow=True).status_code == 200
    assert len(history()) == 1


def test_every_list_makes_a_fixed_number_of_queries_and_counts_itself_once(administrator):
    def queries(url):
        with CaptureQueriesContext(connection) as made:
            assert administrator.get(url).status_code == 200
        return [query["sql"] for query in made]

    one_of_everything(administrator.player)
    urls = ["/admin/", *(url for url, _, _ in sections())]
    few = {url: len(queries(url)) for url in urls}
    for _ in range(3):
        one_of_everything(administrator.player)
    assert {url: len(queries(url)) for url in urls} == few
    assert sum("COUNT(" in sql and "games_match" in sql for sql in queries("/admin/games/match/?status=playing")) == 1


def test_the_overview_counts_live_matches_people_days_and_reports(moderator):
    one_of_everything(moderator.player)
    one_of_everything(moderator.player)
    Match.objects.filter(pk=Match.objects.first().pk).update(created_at=timezone.now() - timedelta(days=3))
    for token, silent_s in (("a", 0), ("b", 0), ("dead", 600)):
        Process.objects.create(
            token=token,
            seen_at=timezone.now() - timedelta(seconds=silent_s),
            lease_until=timezone.now() + timedelta(1),
            capacity=9,
            people=4,
        )
    context = moderator.get("/admin/").context
    assert (context["live_count"], context["people"], context["open_reports"]) == (2, 8, 4)
    assert [day.matches for day in context["days"]][:5] == [1, 0, 0, 1, 0]


def test_migrating_gives_the_moderators_just_their_rights(db):
    group = Group.objects.get(name="Moderators")
    group.permissions.set(Permission.objects.filter(codename="delete_player"))
    call_command("migrate", verbosity=0)
    assert sorted(group.permissions.values_list("codename", flat=True)) == sorted(sanctions.MODERATOR_RIGHTS)


@pytest.mark.parametrize("elsewhere", ["https://example.org/admin/", "//example.org/", "/admin/\n"])
def test_a_tool_leads_back_only_into_the_admin(moderator, ada, elsewhere):
    answer = moderator.post(page_of(ada, "rename"), {"name": "Bo"}, query_params={"next": elsewhere})
    assert answer["Location"] == page_of(ada)


def test_the_admin_is_in_english_whatever_the_browser_asks_for(moderator, client, ada):
    assert "Password" in client.get("/admin/login/", headers={"Accept-Language": "nl"}).text
    moderator.defaults["HTTP_ACCEPT_LANGUAGE"] = "nl"
    assert "This field is required" in use(moderator, ada, "ban").text


def test_guesses_at_the_admins_sign_in_are_limited(moderator, client):
    statuses = [client.post("/admin/login/", {"username": "guessed", "password": "x"}).status_code for _ in range(12)]
    assert (statuses[0], statuses[-1]) == (200, 429)
    assert client.post("/admin/login/", {"username": " Mona", "password": "a long password"}).status_code == 302
    client.post("/admin/logout/")
    assert client.get("/admin/").status_code == 302


BAD_IDS = ["x", "", "-1", "1.5", "²", "\x00", "9" * 19, "9" * 5000]


@pytest.mark.parametrize("bad", BAD_IDS, ids=lambda text: ascii(text[:20]))
def test_a_bad_id_in_a_selection_an_address_or_a_filter_is_turned_away(administrator, bad):
    one_of_everything(administrator.player)
    for model, action in {"player": "unban", "match": "stop", "report": "handle", "flag": "dismiss"}.items():
        chosen = {"action": action, "_selected_action": ["1", bad], "index": 0}
        assert administrator.post(f"/admin/games/{model}/", chosen).status_code == 400
    assert administrator.get("/admin/games/match/", {"seats__player": bad}).status_code == 400

    addresses = [f"/admin/r/{quote(bad)}/1/", f"/admin/r/{get_content_type_for_model(Match).pk}/{quote(bad)}/"]
    for url, row, tools in sections():
        addresses += [f"{url}{quote(bad)}/{view}/" for view in ("change", "history", *(tool.slug for tool in tools))]
        addresses += [f"{url}?{name}={quote(bad)}" for name in ("p", "o", "q", "days", "status", "id", "_to_field")]
        addresses += [f"{page_of(row, 'history')}?p={quote(bad)}", f"{page_of(row)}?_changelist_filters={quote(bad)}"]
    assert [url for url in addresses if administrator.get(url, follow=True).status_code >= 500] == []
    assert len(history()) == 1


def test_djangos_own_ways_to_delete_are_shut(administrator, ada):
    """They would skip the service, and its refusals."""
    assert administrator.post(f"/admin/games/player/+{ada.pk}/delete/", {"post": "yes"}).status_code == 403
    chosen = {"action": "delete_selected", "_selected_action": [ada.pk], "post": "yes"}
    administrator.post("/admin/games/player/", chosen)
    assert Player.objects.filter(pk=ada.pk).exists()


def test_bulk_actions_keep_their_names_and_need_their_rights(moderator):
    def offered(client, model):
        form = client.get(f"/admin/games/{model}/").context["action_form"]
        return [name for name, _ in form.fields["action"].choices[1:]]

    assert {model: offered(moderator, model) for model in ("player", "match", "report", "flag")} == {
        "player": ["unban"],
        "match": ["stop", "hide", "unhide", "verify"],
        "report": ["handle", "dismiss"],
        "flag": ["handle", "dismiss"],
    }
    reader = Player.objects.create_user("reader", is_staff=True)
    reader.user_permissions.set(Permission.objects.filter(codename="view_match"))
    assert offered(signed_in(reader), "match") == ["verify"]
