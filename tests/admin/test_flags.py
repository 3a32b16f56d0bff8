from random import Random

from benchmarks.suspects import CHANGED, HONEST, play
from games.models import Flag, Match, Player
from games.services.matches import lobby
from games.services.storage import store
from games.variants import PRESETS
from tests.support.matches import waiting_match
from tests.support.moderators import page_of, use

SCRIPT = CHANGED["a script that answers in 120 ms"]


def finish(player, subject, **fields):
    match = waiting_match(player, bots=3, options=PRESETS["quick"])
    lobby.start(match, player)
    Match.objects.filter(pk=match.pk).update(host_token="test", **fields)
    events = play(subject, match.options, 4, Random(1)).events
    assert store.append_all("test", [store.Append(match.pk, events)]) == [True]
    return match


def test_a_script_is_flagged_with_the_evidence_and_not_punished(moderator, ada):
    before = Player.objects.values().get(pk=ada.pk)
    match = finish(ada, SCRIPT)
    flag = Flag.objects.get(player=ada, kind="quick")
    page = moderator.get(page_of(flag)).text
    assert "in under 200 ms" in page
    assert f"/m/{match.code}/replay/?at={flag.calls[0]['seq']}" in page
    assert Player.objects.values().get(pk=ada.pk) == before
    assert match.seats.first().place == 1


def test_a_player_has_one_open_flag_of_a_kind_however_often_they_play(moderator, ada):
    finish(ada, SCRIPT)
    latest = finish(ada, SCRIPT)
    assert list(Flag.objects.values_list("times", "match")) == [(2, latest.pk)]
    use(moderator, Flag.objects.get(), "dismiss")
    finish(ada, SCRIPT)
    assert list(Flag.objects.order_by("pk").values_list("status", "times")) == [("dismissed", 2), ("open", 1)]


def test_honest_play_and_matches_from_elsewhere_raise_no_flag(ada):
    finish(ada, HONEST["a quick, steady adult"])
    finish(ada, SCRIPT, origin=Match.Origin.IMPORTED)
    assert not Flag.objects.exists()
