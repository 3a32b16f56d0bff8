"""Cards, invitations, and the ways out of a club."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Classroom, Club, ClubMember, Invitation, Match, Player
from games.services.classes import roll
from games.services.clubs import children, founding, parting
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.matches import lobby
from games.services.moderation import concerns
from games.services.retention import pruning
from tests.support.classes import BONDS
from tests.support.clubs import (
    children_of,
    club_led_by,
    colleague_of,
    device_with,
    match_between,
    member_of,
    played_out,
)
from tests.support.matches import ended_match, guest
from tests.support.people import PASSWORD, account, ban, browser, names_at, sign_in, tap_twice, who

pytestmark = pytest.mark.django_db

JSON = {"Accept": "application/json"}


@pytest.fixture
def leader():
    return club_led_by()


def do(leader, action, **fields):
    return browser(leader.player).post(f"{leader.club.get_absolute_url()}{action}/", fields, headers=JSON)


def is_in(client, club):
    return client.get(club.get_absolute_url(), headers=JSON).status_code == 200


def names_in(club):
    return [member.player.name for member in club.people.all()]


def test_a_second_tap_makes_one_club_and_an_account_leads_twenty(leader):
    client = browser(leader.player)
    tap_twice(client, "/clubs/new/", title="Class 5")
    assert Club.objects.count() == 2
    for number in range(18):
        founding.found(leader.player, f"Club {number}")
    assert client.post("/clubs/new/", {"title": "More"}, headers=JSON).json()["error"] == "too_many_clubs"


def test_a_list_is_added_once_and_namesakes_are_told_apart(leader):
    for _ in range(2):
        assert do(leader, "children", names="Sam\r\nBo\r\nsam\r\n").status_code == 200
    members = browser(leader.player).get(leader.club.get_absolute_url(), headers=JSON).json()["members"]
    assert [(each["name"], "card" in each) for each in members] == [
        ("Ada", False),
        ("Sam", True),
        ("Bo", True),
        ("sam 2", True),
    ]
    assert len({each["animal"] for each in members}) == 4
    assert (
        "/clubs/card/" not in browser(member_of(leader).player).get(leader.club.get_absolute_url(), headers=JSON).text
    )
    assert do(leader, "children", names="\n".join(f"Child {n}" for n in range(196))).json()["error"] == "club_full"


def test_a_spreadsheet_is_shown_for_a_check_before_anybody_is_added(leader):
    pasted, client = "No\tSurname\tFirst name\n1\tJones\tSam\n\n2\tde Vries\tSam\n", browser(leader.player)
    assert do(leader, "children", names=pasted).json()["names"] == ["Sam J.", "Sam V."]
    path = f"{leader.club.get_absolute_url()}children/"
    assert "Sam J.\nSam V." in client.post(path, {"names": pasted}).text
    assert names_in(leader.club) == ["Ada"]
    cards = client.post(path, {"names": "Sam J.\nKind", "checked": "on"}, follow=True)
    assert (names_in(leader.club), cards.text.count("sign-in-card")) == (["Ada", "Sam J.", "Kind"], 2)


def test_a_card_works_on_several_devices_until_next_player_or_its_replacement(leader):
    [sam] = children_of(leader, "Sam")
    (chat := browser()).get(sam.card_path)
    home, school = device_with(sam), device_with(sam)
    school.post("/accounts/next-player/")
    assert [is_in(client, leader.club) for client in (chat, home, school)] == [False, True, False]
    assert "Sam" not in school.get(leader.club.get_absolute_url()).text
    do(leader, "new-card", member=sam.pk, card=sam.card)
    new = device_with(ClubMember.objects.get(pk=sam.pk))
    # The same form, sent again.
    do(leader, "new-card", member=sam.pk, card=sam.card)
    assert [is_in(home, leader.club), is_in(new, leader.club), home.post(sam.card_path).status_code] == [
        False,
        True,
        404,
    ]


def test_siblings_choose_by_their_animals_and_keep_their_cards_when_one_is_replaced(leader):
    sam, bo, other = children_of(leader, "Sam", "Bo", "Other")
    tablet, switch = device_with(sam, bo), f"{leader.club.get_absolute_url()}switch/"
    assert tablet.post(switch, {"member": other.pk}).status_code == 404
    tablet.post(switch, {"member": sam.pk})
    assert who(tablet) == sam.player
    children.replace_card(leader, sam.pk)
    page = tablet.get(leader.club.get_absolute_url()).text
    assert ("<bdi>Bo<" in page, "<bdi>Sam<" in page, "Other" in page) == (True, False, False)
    assert tablet.post(switch, {"member": sam.pk}).status_code == 404


def test_nothing_passes_between_a_child_and_whoever_else_uses_the_device(leader):
    [sam], gran = children_of(leader, "Sam"), member_of(leader)
    phone = browser(gran.player)
    phone.post(sam.card_path)
    phone.post("/accounts/next-player/", follow=True)
    assert who(phone) == gran.player
    sign_in(tablet := device_with(sam))
    assert (who(tablet), names_in(leader.club)) == (leader.player, ["Ada", "Sam", "Gran"])


def test_a_members_invitation_has_many_uses_for_a_week_or_until_it_is_withdrawn(leader):
    url = do(leader, "invite", role="member").json()["url"]
    tap_twice(browser(), url, name="Gran")
    browser(account("Bea")).post(url)
    assert names_in(leader.club) == ["Ada", "Gran", "Bea"]
    Invitation.objects.update(expires_at=timezone.now())
    second = do(leader, "invite").json()["url"]
    do(leader, "withdraw", invitation=Invitation.objects.last().pk)
    assert [browser().post(each).status_code for each in (url, second)] == [410, 410]


def test_a_leaders_invitation_has_one_use(leader):
    url, bea = do(leader, "invite", role="leader").json()["url"], browser(account("Bea"))
    assert [client.post(url).status_code for client in (browser(leader.player), bea, bea)] == [302] * 3
    assert browser(account("Cy")).post(url).status_code == 410
    assert list(leader.club.people.values_list("role", flat=True)) == ["leader", "leader"]


def test_the_last_leader_stays_until_somebody_else_has_the_club_and_its_lessons(leader):
    lesson = roll.open_class(leader.player, "one_pile", BONDS, 3, "typed")
    Classroom.objects.update(club=leader.club)
    client = browser(leader.player)
    assert client.post("/accounts/delete/", {"password": PASSWORD}, headers=JSON).json()["error"] == "last_leader"
    assert do(leader, "remove", member=leader.pk).json()["error"] == "last_leader"
    bea = colleague_of(leader)
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert (names_in(leader.club), Classroom.objects.get(pk=lesson.pk).owner) == (["Bea"], bea.player)


@pytest.mark.parametrize("is_member", [False, True])
def test_a_childs_history_goes_to_an_account(leader, is_member):
    [sam] = children_of(leader, "Sam")
    match, tablet = match_between(sam, leader), device_with(sam)
    grown = colleague_of(leader, "Samuel").player if is_member else account("Samuel")
    url = do(leader, "invite", child=sam.pk).json()["url"]
    assert browser().post(url).status_code == 403
    assert [browser(grown).post(url).status_code for _ in range(2)] == [302, 302]
    place = ClubMember.objects.get(pk=sam.pk)
    assert (place.player, place.role, place.card) == (grown, "leader" if is_member else "member", None)
    assert (match.seats.first().player, is_in(tablet, leader.club)) == (grown, False)


def test_a_leader_who_removes_herself_is_asked_to_leave(leader):
    colleague_of(leader)
    client, path = browser(leader.player), leader.club.get_absolute_url()
    assert f'action="{path}leave/"' in client.get(f"{path}remove/?member={leader.pk}").text
    client.post(f"{path}leave/")
    assert names_in(leader.club) == ["Bea"]


def test_removing_a_child_says_what_goes_and_leaves_the_others_their_matches(leader):
    [sam] = children_of(leader, "Sam")
    together, alone = match_between(sam, leader), played_out(lobby.play_now(sam.player))
    client, path = browser(leader.player), leader.club.get_absolute_url()
    assert alone.code in client.get(f"{path}people/{sam.pk}/data.json").text
    assert "with bots</th><td>1<" in client.get(f"{path}remove/?member={sam.pk}").text
    do(leader, "remove", member=sam.pk)
    assert (list(Match.objects.all()), names_at(together)) == ([together], ["Player 1", "Ada"])
    assert not Player.objects.filter(name="Sam").exists()


def test_deleting_a_club_takes_its_children_and_nothing_of_a_members_own(leader):
    [sam], gran = children_of(leader, "Sam"), member_of(leader)
    match_between(sam, gran)
    lobby.play_now(sam.player)
    own = ended_match(gran.player, leader.player)
    gran.player.decks.create(title="Mine", groups=[])
    assert "progress</th><td>1<" in browser(leader.player).get(f"{leader.club.get_absolute_url()}delete/").text
    do(leader, "delete")
    assert (Club.objects.count(), list(Match.objects.all()), gran.player.decks.count()) == (0, [own], 1)
    assert set(Player.objects.values_list("name", flat=True)) == {"Ada", "Gran"}


@pytest.mark.parametrize(
    ("keep_days", "idle_days", "stays"), [(0, 999, True), (30, 399, True), (30, 401, False), (500, 401, True)]
)
def test_an_idle_club_is_erased_after_keep_days_and_at_least_400(leader, keep_days, idle_days, stays):
    children_of(leader, "Sam")
    member_of(leader)
    long_ago = timezone.now() - timedelta(idle_days)
    Club.objects.update(played_at=long_ago)
    Player.objects.update(seen_at=long_ago)
    site.change(keep_days=keep_days)
    assert ("this club is erased" in browser(leader.player).get(leader.club.get_absolute_url()).text) == bool(keep_days)
    pruning.follow_settings()
    assert (Club.objects.exists(), Player.objects.count()) == (stays, 3 if stays else 1)


def test_a_childs_own_match_keeps_the_club(leader):
    [sam] = children_of(leader, "Sam")
    Club.objects.update(played_at=timezone.now() - timedelta(399))
    lobby.play_now(sam.player)
    assert Club.objects.get().played_at > timezone.now() - timedelta(1)


def test_where_only_leaders_type_names_the_childrens_stay(leader):
    [sam] = children_of(leader, "Sam")
    match = match_between(sam, member_of(leader))
    site.change(typed_names=False, leaders_type_names=True)
    pruning.follow_settings()
    do(leader, "children", names="Bo")
    device_with(sam).post("/m/play/")
    assert set(names_in(leader.club)) & {"Ada", "Sam", "Gran", "Bo"} == {"Sam", "Bo"}
    assert set(names_at(match)) & {"Sam", "Gran"} == {"Sam"}

    site.change(leaders_type_names=False)
    pruning.follow_settings()
    for _ in range(2):
        do(leader, "children", names="Cy\nDi")
    assert len(set(names_in(leader.club)) - {"Sam", "Bo", "Cy", "Di"}) == leader.club.people.count() == 6
    assert "Sam" not in names_at(match)


def test_a_report_or_a_ban_falls_on_the_child_and_not_on_the_device(leader):
    sam, bo = children_of(leader, "Sam", "Bo")
    tablet = device_with(bo, sam)
    tablet.post(f"{leader.club.get_absolute_url()}play/", {"together": "on"})
    match = Match.objects.get()
    report = concerns.report(match, match.seats.get(name="Bo"), "name")
    assert (report.player, report.shared) == (bo.player, False)
    ban(bo.player)
    assert (browser().post(bo.card_path).status_code, is_in(tablet, leader.club)) == (403, True)


def test_an_administrator_hands_on_a_club_and_a_class(leader):
    [sam], bea = children_of(leader, "Sam"), account("Bea")
    classroom = roll.open_class(guest("Teacher"), "one_pile", BONDS, 3, "typed")
    admin = browser(account("Root", is_staff=True, is_superuser=True))
    page = f"/admin/games/club/{leader.club_id}/"
    assert "Sunday Snap" in admin.get("/admin/games/club/?q=sam").text
    shown = admin.get(f"{page}change/").text
    assert ("Sam" in shown, sam.card in shown) == (True, False)
    admin.post(f"/admin/games/player/{leader.player_id}/delete/")
    assert "no such account" in admin.post(f"{page}hand_on/", {"username": "nobody"}).text
    assert names_in(leader.club) == ["Ada", "Sam"]
    admin.post(f"{page}hand_on/", {"username": "bea", "alone": "on"})
    admin.post(f"/admin/games/classroom/{classroom.pk}/hand_on/", {"username": "bea"})
    assert (names_in(leader.club), Classroom.objects.get().owner) == (["Sam", "Bea"], bea)
    with pytest.raises(Refused):
        parting.remove(leader, sam.pk)
    admin.post(f"{page}delete/")
    assert not Club.objects.exists()
