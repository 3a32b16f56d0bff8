import pytest

from games.models import Match, Report
from games.services.decks import home_made
from games.services.moderation import sanctions
from games.variants.one_pile.options import OnePileOptions
from tests.admin.conftest import history, signed_in
from tests.support.matches import ended_match, guest, running_match, waiting_match
from tests.support.moderators import page_of, use
from tests.support.people import browser

GROUPS = [["<b>mean</b>", "words"], ["c", "d"], ["e", "f"], ["g", "h"]]


@pytest.fixture
def made(ada):
    return home_made.make(ada, "Unkind", GROUPS)


def test_a_removed_deck_is_gone_from_every_table(moderator, made):
    bo, options = guest("Bo"), OnePileOptions(pairs=5, deck=made.deck)
    _, running, ended = (each(bo, options=options) for each in (waiting_match, running_match, ended_match))
    other = ended_match(bo, options=OnePileOptions(pairs=5))
    for _ in range(2):
        browser().post(f"/decks/{made.key}/report/", {"reason": "cards"})
    assert Report.objects.values_list("player", "times").get() == (made.maker_id, 2)
    assert "&lt;b&gt;mean" in moderator.get(page_of(made)).text
    use(moderator, made, "remove")
    assert history() == [("mona", f"Deck {made.pk}", "Removed the deck, and hid its matches.")]
    assert set(Match.objects.values_list("pk", "hidden", "stop_reason")) == {
        (running.pk, True, "stopped"),
        (ended.pk, True, ""),
        (other.pk, False, ""),
    }
    sanctions.set_hidden(ended, False)
    client = signed_in(bo)
    for refused in (
        client.get(f"/decks/{made.key}/deck.json"),
        client.post("/m/play/", {"game": "one_pile", "deck": made.key}),
        client.post(f"/m/{ended.code}/rematch/"),
        client.post(f"/m/{ended.code}/race/"),
        signed_in(made.maker).post(f"/decks/{made.key}/edit/"),
    ):
        assert refused.status_code in (400, 410)
        assert "A moderator has removed this deck." in refused.text
    use(moderator, made, "restore")
    assert client.post(f"/m/{ended.code}/rematch/").status_code == 302


def test_a_report_from_a_match_outlasts_the_deck(moderator, made):
    match = ended_match(guest("Bo"), options=OnePileOptions(pairs=5, deck=made.deck))
    for about in ("deck", "match"):
        browser().post(f"/m/{match.code}/report/", {"about": about, "reason": "other"})
    made.delete()
    report, about_the_match = Report.objects.order_by("pk")
    assert "&lt;b&gt;mean" in moderator.get(page_of(report)).text
    assert "Remove the deck" not in moderator.get(page_of(about_the_match)).text
    assert "Mark as handled" in use(moderator, report, "remove_deck").text
    assert Match.objects.get().hidden
