from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.models import Player, SiteSettings
from games.services.people import names
from tests.support.matches import guest

pytestmark = pytest.mark.django_db
USUAL = (
    "name=Snap\ncontact=\nnotice=\ntime_zone=\n"
    "sign_up=on\nstrangers=on\ntyped_names=on\nown_decks=on\npictures=on\nkeep_days=0\n"
)


@pytest.fixture(autouse=True)
def _migrated(monkeypatch):
    monkeypatch.setattr("games.management.commands.site.migrate", lambda: None)


def site(*assignments, **flags):
    call_command("site", *(f"--set={each}" for each in assignments), stdout=(out := StringIO()), **flags)
    return out.getvalue()


def test_it_prints_counts_and_saves():
    guest("Zoe")
    assert site() == USUAL
    assert "Players with a typed name: 1" in site("typed_names=off", dry_run=True)
    assert (site(), Player.objects.get().name) == (USUAL, "Zoe")
    assert "Finished matches: 0" in site(
        "notice=1 + 1 = 2", "keep_days=30", "typed_names=off", "own_decks=staff", yes=True
    )
    assert names.is_made_up(Player.objects.get().name)
    assert {"name=Snap", "notice=1 + 1 = 2", "strangers=on", "own_decks=staff"} < set(site("name=").splitlines())


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("setting", ["typed_names=off", "keep_days=3"])
@pytest.mark.parametrize(
    ("stdin", "typed", "refusal"),
    [
        (StringIO, "yes\n", "Add --yes"),
        (Terminal, "\n", "Nothing was changed"),
        (Terminal, "no\n", "Nothing was changed"),
        (Terminal, "", "Nothing was changed"),
    ],
)
def test_without_a_yes_it_counts_and_changes_nothing(monkeypatch, capsys, setting, stdin, typed, refusal):
    guest("Zoe")
    Player.objects.update(seen_at=timezone.now() - timedelta(9))
    monkeypatch.setattr("sys.stdin", stdin(typed))
    with pytest.raises(CommandError, match=refusal):
        call_command("site", "--set=sign_up=off", f"--set={setting}")
    assert ": 1\n" in capsys.readouterr().out
    assert (site(), Player.objects.get().name) == (USUAL, "Zoe")


def test_it_goes_on_after_a_yes_and_does_not_ask_when_nothing_would_go(monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO())
    guest("Zoe")
    assert "keep_days=3" in site("keep_days=3")
    monkeypatch.setattr("sys.stdin", Terminal("Y\n"))
    assert site("typed_names=off").count("Players with a typed name: 1") == 1
    assert names.is_made_up(Player.objects.get().name)


def test_a_bad_name_or_value_names_its_cause_and_changes_nothing():
    for bad, cause in {
        "colour=red": "no setting 'colour'. There are: name, ",
        "strangers": "strangers: it needs a value",
        "strangers=": "strangers: This must be on or off",
        "own_decks=off": "own_decks: This must be on or staff",
        "keep_days=-1": "keep_days: .* 0",
        "keep_days=1e9": "keep_days: .* whole number",
        "name=" + "x" * 61: "name: .* 60 characters",
        "notice=\udcff": "notice: .* not UTF-8",
    }.items():
        with pytest.raises(CommandError, match=cause):
            site("sign_up=off", bad)
    assert not SiteSettings.objects.exists()
