from datetime import timedelta

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Flag, Match, Player, Process
from games.services.moderation import concerns, sanctions
from tests.admin.conftest import history, signed_in
from tests.support.matches import guest, running_match
from tests.support.moderators import page_of, use

ADMINISTRATORS_ONLY = {"appoint", "stand_down", "delete"}


def one_of_everything(staff):
    player = guest("<i>Bo</i>")
    match = running_match(player, bots=1, events=3)
    concerns.report(match, match.seats.first(), "name")
    Flag.objects.create(player=player, match=match, kind="quick")
    LogEntry.objects.log_actions(staff.pk, [player], 2, "Looked.")


def sections():
    """Each section's list, its newest row and its tools."""
    for model, section in admin.site._registry.items():
        yield f"/admin/{model._meta.app_label}/{model._meta.model_name}/", model.objects.latest("pk"), section.tools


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
        Process.objects.create(token=token, seen_at=timezone.now() - timedelta(seconds=silent_s), capacity=9, people=4)
    context = moderator.get("/admin/").context
    assert (context["live_count"], context["people"], context["sections"]["report"]["open"]) == (2, 8, 2)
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
