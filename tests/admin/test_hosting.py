"""The pages for whoever hosts the site: its settings, erasing, making accounts, and what needs attention."""

import re
from datetime import timedelta
from html import unescape

from django.utils import timezone

from games.admin import erasing as erasing_pages
from games.models import Classroom, Match, Player, Process, Report, SiteSettings
from games.services.common import site
from games.services.storage import leases
from games.variants.one_pile.options import OnePileOptions
from games.web.site.settings_form import as_text
from snapsite import __version__
from tests.admin.conftest import history
from tests.support.classes import class_of
from tests.support.clubs import club_led_by
from tests.support.matches import ended_match, guest, running_match
from tests.support.people import PASSWORD, browser, sign_in, who

SETTINGS = "/admin/games/sitesettings/"
SHORT = OnePileOptions(pairs=5)


def hidden_fields(page):
    return {name: unescape(value) for name, value in re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text)}


def counts(page):
    return {label: int(count) for label, count in re.findall(r'"row">([^<]+)</th><td>(\d+)<', page.text)}


def test_saving_asks_before_it_erases_and_undoes_nobody_elses_change(administrator):
    ended_match(guest(), bots=1, options=SHORT)
    Match.objects.update(ended_at=timezone.now() - timedelta(40))
    form = hidden_fields(administrator.get(SETTINGS)) | as_text(site.read()) | {"name": "Oak"}
    site.change(strangers=False)
    assert "Nothing was changed" in administrator.post(SETTINGS, form | {"keep_days": "-1"}).text
    question = administrator.post(SETTINGS, form | {"keep_days": "30", "typed_names": "off"})
    assert (counts(question)["Finished matches"], counts(question)["Players with a typed name"]) == (1, 1)
    assert (site.read().name, site.read().keep_days) == ("Snap", 0)
    for _ in range(2):
        assert administrator.post(SETTINGS, hidden_fields(question)).status_code == 302
    saved = SiteSettings.objects.get()
    assert (saved.name, saved.keep_days, saved.typed_names, saved.strangers) == ("Oak", 30, False, False)
    assert history() == [("grace", "Site settings", "Set name=Oak, typed_names=off, keep_days=30")]


def test_a_players_or_a_periods_matches_are_counted_and_then_erased(administrator, ada, monkeypatch):
    ended_match(ada, bots=1, options=SHORT)
    others, running = ended_match(guest(), bots=1, options=SHORT), running_match(ada, bots=1)
    [path] = re.findall(r'href="([^"]+)">Erase their', administrator.get(f"/admin/games/player/{ada.pk}/change/").text)
    question = administrator.get(path + "?confirmed=yes")
    assert (counts(question), Match.objects.count()) == ({"Finished matches": 1}, 3)
    administrator.post(path, hidden_fields(question))
    assert set(Match.objects.all()) == {others, running}

    path, today = "/admin/games/match/erase/", timezone.localdate()
    for first, last in [(today, today - timedelta(1)), (today, "9999-12-31"), ("soon", today)]:
        assert "Nothing was changed" in administrator.post(path, {"first": first, "last": last}).text
    question = administrator.post(path, {"first": today, "last": today})
    with monkeypatch.context() as patched:
        patched.setattr(erasing_pages, "AT_A_TIME_S", -1)
        assert "Erase the rest" in administrator.post(path, hidden_fields(question)).text
    administrator.post(path, hidden_fields(question))
    assert list(Match.objects.all()) == [running]
    assert [message for *_, message in history()] == ["Matches erased: 1."] * 2
    assert "Ada" not in administrator.get("/admin/admin/logentry/").text


def test_staff_make_an_account_when_nobody_can_sign_up(moderator):
    site.change(sign_up=False)
    [path] = re.findall(r'href="([^"]+)">Make an account', moderator.get("/admin/games/player/").text)
    fields = {"username": "Ms Lee", "name": "Ms Lee", "password1": PASSWORD, "password2": PASSWORD, "is_staff": "on"}
    assert "admin-secret" in moderator.post(path, fields).text
    assert "has that username already" in moderator.post(path, fields).text
    sign_in(teacher := browser(), "Ms Lee")
    assert (who(teacher).name, who(teacher).is_staff, who(moderator)) == ("Ms Lee", False, moderator.player)
    assert Player.objects.count() == 2


def test_the_first_page_says_what_needs_attention_until_it_is_mended(administrator, moderator, settings):
    def to_do(client=administrator):
        return [
            check.finding
            for check in client.get("/admin/", REMOTE_ADDR="93.184.216.34").context["checks"]
            if check.remedy
        ]

    settings.DEBUG = True
    Report.objects.create(reason="other")
    assert to_do(moderator) == ["1 report is open", "No process is hosting play"]
    assert to_do()[2:] == [
        "No backup has been recorded",
        "Debug pages are on",
        "Rate limits are off",
        "Passwords and names travel unencrypted",
        "The privacy page names nobody to ask",
        "Strangers can see the names that players type",
        "Names and matches are kept for ever",
    ]
    settings.DEBUG, settings.SNAP_RATE_LIMITS, settings.SNAP_PUBLIC_URL = False, True, "https://snap.example"
    Report.objects.update(status="handled")
    Process.objects.create(
        token="a",
        seen_at=timezone.now() + timedelta(1),
        lease_until=timezone.now() + timedelta(1),
        capacity=9,
        people=0,
    )
    site.change(contact="Ms Lee", strangers=False, keep_days=30, backed_up_at=timezone.now() - timedelta(8))
    running_match(guest(), bots=1)
    Process.objects.create(
        token="test", seen_at=(ago := timezone.now() - timedelta(1)), lease_until=ago, capacity=9, people=0
    )
    assert [finding[:19] for finding in to_do()] == [
        "Live matches that s",
        "The last backup was",
        "The proxy is not tr",
    ]
    settings.SNAP_TRUSTED_PROXIES = ["127.0.0.1"]
    assert to_do()[0] == "Live matches that stand still: 1"
    Match.objects.update(host_token="")
    site.record_backup()
    assert to_do() == []
    assert re.search(r"The database takes [1-9][\d.]*\s[KM]B \(SQLite\)", administrator.get("/admin/").text)


def test_the_overview_leads_to_what_is_live_and_to_the_version(administrator, ada):
    class_of(2), class_of(2), club_led_by("Idle")
    Classroom.objects.filter(pk=Classroom.objects.last().pk).update(club=(club := club_led_by("Busy").club))
    Classroom.objects.filter(pk=Classroom.objects.first().pk).update(changed_at=timezone.now() - timedelta(1))
    leases.report("a", 9, {ada.pk}, [])
    leases.report("dead", 9, {administrator.player.pk}, [])
    Process.objects.filter(token="dead").update(seen_at=timezone.now() - timedelta(1))
    figures = re.findall(r'href="([^"]+)"><b>(.*?)</b> (.*?)</a>', administrator.get("/admin/").text)
    pages = {f"{figure} {words}": administrator.get(url) for url, figure, words in figures}
    assert list(pages["1 person online"].context["cl"].result_list) == [ada]
    assert list(pages["1 live class"].context["cl"].result_list) == [Classroom.objects.last()]
    assert list(pages["1 live club"].context["cl"].result_list) == [club]
    assert f"Snap {__version__}" in pages[f"{__version__} version"].text
