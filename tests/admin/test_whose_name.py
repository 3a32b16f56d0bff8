"""One row stands for a device, so a name may be its holder's, a second player's, or a ghost's of either."""

import pytest

from games.models import Player, Report, Seat
from games.services.classes import roll
from games.services.matches import alone, interruptions, lobby
from games.services.people import players
from games.variants import PRESETS
from tests.admin.conftest import history, signed_in
from tests.support.matches import ended_match, guest, waiting_match
from tests.support.moderators import page_of, use
from tests.support.people import account, browser, names_at
from tests.support.runs import finish

pytestmark = pytest.mark.django_db

ONE_PILE = PRESETS["one_pile"]


def choices(match, player=None):
    form = browser(player).get(f"/m/{match.code}/report/").context["form"]
    return {label: key for key, label in form.fields["about"].choices}


def report(match, label):
    browser().post(f"/m/{match.code}/report/", {"about": choices(match)[label], "reason": "name"})
    return Report.objects.latest("pk")


def rename_from(moderator, row, name):
    """As a browser would: the first button about the player, and its form as it comes."""
    button = moderator.get(page_of(row)).context["buttons"]["The player"][0]
    form = moderator.get(button.url).context["adminform"].form
    return moderator.post(button.url, {field.name: field.value() for field in form} | {"name": name}, follow=True)


def shared_room(holder, *others):
    match = waiting_match(holder, size=1 + len(others), options=ONE_PILE)
    for name in others:
        lobby.join(match, holder, name, shared=True)
    return match


class Device:
    """Ada, Pest and Cy have played on it, and been raced. Ada and Pest are in a class too."""

    def __init__(self):
        self.holder = account("Ada")
        lobby.start(match := shared_room(self.holder, "Cy", "Pest"), self.holder)
        self.match = finish(match)
        self.race = alone.race(self.match, guest("Bo"))
        self.classroom = roll.open_class(guest("Teacher"), "one_pile", ONE_PILE, 1, "typed")
        roll.join(self.classroom, self.holder, "Ada")
        roll.join(self.classroom, self.holder, "Pest", shared=True)

    def names(self):
        self.holder.refresh_from_db()
        members = [member.name for member in self.classroom.members.all()]
        return self.holder.name, names_at(self.match), sorted(names_at(self.race)), members


def test_a_ghost_is_reported_from_a_race_and_the_admin_says_whose_it_is(moderator):
    pest, bo = guest("Pest"), guest("Bo")
    race = alone.race(ended_match(pest, bots=1, options=ONE_PILE), bo)
    assert list(choices(race, bo)) == ["Pest (ghost)", "The whole match"]
    assert list(choices(race, pest)) == ["Bo", "The whole match"]
    filed = report(race, "Pest (ghost)")
    assert (filed.player, filed.name) == (pest, "Pest")
    for page in (moderator.get(page_of(row)).text for row in (filed, race)):
        assert f'Ghost of <a href="{page_of(pest)}">' in page
        assert page.count("Steady bot") == 1
    assert "<bdi>Pest (ghost)</bdi>, <bdi>1 bot</bdi>" in moderator.get("/admin/games/match/").text
    rename_from(moderator, filed, "Camel")
    assert sorted(names_at(race)) == ["Bo", "Camel", "Otter"]


@pytest.mark.parametrize(("place", "label"), [("match", "Pest"), ("race", "Pest (ghost)")])
def test_a_report_about_a_second_player_renames_only_them(moderator, place, label):
    device = Device()
    filed = report(getattr(device, place), label)
    assert f'Pest</bdi>, on the device of <a href="{page_of(device.holder)}">' in moderator.get(page_of(filed)).text
    assert rename_from(moderator, filed, "Camel").redirect_chain == [(page_of(filed), 302)]
    assert device.names() == ("Ada", ["Ada", "Cy", "Camel"], ["Ada", "Bo", "Camel", "Cy"], ["Ada", "Camel"])
    assert not device.holder.has_fixed_name


def test_a_report_about_the_holder_renames_only_them(moderator):
    device = Device()
    rename_from(moderator, report(device.match, "Ada"), "Camel")
    assert device.names() == ("Camel", ["Camel", "Cy", "Pest"], ["Bo", "Camel", "Cy", "Pest"], ["Camel", "Pest"])


@pytest.mark.parametrize("label", ["Ada", "Pest"])
def test_the_screens_of_a_class_and_a_race_are_told_of_a_new_name(moderator, django_capture_on_commit_callbacks, label):
    device = Device()

    def revisions():
        return [type(row).objects.get(pk=row.pk).revision for row in (device.classroom, device.race)]

    filed, before = report(device.match, label), revisions()
    with django_capture_on_commit_callbacks(execute=True):
        rename_from(moderator, filed, "Camel")
    assert [now > then for now, then in zip(revisions(), before, strict=True)] == [True, True]


def test_a_second_seat_that_took_the_holders_name_loses_it_too(moderator):
    room = shared_room(pest := guest("Pest"), "", "Cy")
    use(moderator, pest, "rename", name="Camel")
    assert names_at(room) == ["Camel", "Camel", "Cy"]


def test_a_second_seat_is_told_apart_in_an_old_match_that_marks_none(moderator):
    room = shared_room(ada := account("Ada"), "Pest")
    Seat.objects.update(shared=False)
    rename_from(moderator, report(room, "Pest"), "Camel")
    use(moderator, ada, "rename", name="Llama")
    assert names_at(room) == ["Llama", "Camel"]


def test_a_report_whose_second_player_has_gone_offers_no_rename_of_anybody_else(moderator):
    room = shared_room(ada := account("Ada"), "Pest")
    shared_room(ada, "Cy")
    filed = report(room, "Pest")
    interruptions.stop(room)
    lines = moderator.get(page_of(filed)).context["buttons"].values()
    assert [button.label for line in lines for button in line] == ["Mark as handled", "Dismiss", "Ban"]


def test_a_second_tap_renames_nobody_else_and_a_deletion_takes_both_names_from_the_history(moderator):
    room = shared_room(ada := account("Ada"), "Pest")
    for _tap in range(2):
        assert 'class="error"' not in use(moderator, ada, "rename_sharer", old="Pest", name="Camel").text
    assert (names_at(room), len(history())) == (["Ada", "Camel"], 1)
    players.delete(ada)
    assert not any(name in str(history()) for name in ("Ada", "Pest", "Camel"))


def test_a_download_tells_a_second_players_report_from_ones_own():
    report(shared_room(ada := account("Ada"), "Pest"), "Pest")
    data = signed_in(Player.objects.get(pk=ada.pk)).get("/accounts/data.json").json()
    assert data["reports_about_me"] == [{"reason": "name", "name": "Pest", "shared": True, "status": "open"}]
