import json

import pytest

from games.engine.log import LogError, dump
from games.engine.results import results
from tests.support.logs import accept, encoded, kept_bytes, kept_document, renumbered


def written_by_hand():
    """It owes nothing to the referee: its own ids, and none of the optional fields."""
    cards = {"three": {"group": 3, "text": "3"}, "seven": {"group": 3, "text": "7"}, "five": {"group": 5, "text": "5"}}
    events = [{"type": "dealt", "run": ["five", "three", "seven"] * 5}]
    for number in range(1, 6):
        events += [{"type": "flipped", "card": card} for card in ("five", "three", "seven")]
        flip, times = len(events), dict.fromkeys(["claimed_ms", "observed_ms", "credited_ms"], 412)
        events.append({"type": "called", "seat": 0, "flip": flip, "verdict": "right", **times})
        events.append({"type": "scored", "flip": flip, "quickest": [0], "stars": [2 * number, 0]})
    events.append({"type": "ended", "reason": "last_pair", "winners": [0]})
    return {
        "format": "snap-match",
        "version": 2,
        "options": {"game": "one_pile", "pairs": 5},
        "deck": {"title": "Make 10", "cards": cards},
        "players": [{"name": "Fox"}, {"name": "Otter", "bot": True}],
        "events": [event | {"seq": seq, "at_ms": 1200 * seq} for seq, event in enumerate(events, 1)],
    }


def test_a_log_from_elsewhere_is_accepted_with_its_deck():
    again = json.loads(dump(accept(encoded(written_by_hand()))))
    assert [again[part] for part in ("version", "deck", "events")] == [
        2,
        *map(written_by_hand().get, ("deck", "events")),
    ]


@pytest.mark.parametrize("newer", [{"lang": "zh-hant"}, {"text": "x" * 25}])
def test_a_language_or_a_long_face_takes_version_3(newer):
    log = written_by_hand()
    log["deck"]["cards"]["five"] |= newer
    with pytest.raises(LogError, match="needs version 3"):
        accept(encoded(log))
    again = json.loads(dump(accept(encoded(log | {"version": 3}))))
    assert (again["version"], again["deck"]) == (3, log["deck"])


def test_a_piles_log_is_still_written_as_the_first_release_wrote_it():
    assert dump(accept(kept_bytes("junior-time"))) == kept_bytes("junior-time")


@pytest.mark.parametrize(
    ("seq", "change", "cause"),
    [
        (1, {"run": ["three", "eight"]}, "'eight' is no card of the deck"),
        (1, {"run": ["three", "seven"]}, "holds 1 pairs"),
        (1, {"run": ["five", "three"] * 6 + ["seven", "three"] * 5}, "within 12 cards"),
        (1, {"run": ["three", "seven"] * 400}, "at most 720 cards"),
        (3, {"card": "seven"}, "next card of the run is 'three'"),
        (5, {"verdict": "wrong"}, "is `right`, not `wrong`"),
        (5, dict.fromkeys(["claimed_ms", "observed_ms", "credited_ms"], 1201), "is `late`, not `right`"),
        (5, {"flip": 3}, "is `wrong`, not `right`"),
        (5, {"credited_ms": 200}, "credited_ms must be 412"),
        (5, {"handicap_ms": 5}, "handicap of seat 0 is 0 ms"),
        (6, {"quickest": [1]}, "second star goes to seat 0"),
        (6, {"stars": [2, 1]}, r"come to \[2, 0\]"),
        (6, {"flip": 3}, "that of flip 4"),
        (6, {"type": "flipped", "card": "five"}, "must be scored first"),
        (6, {"type": "won"}, "Invalid value 'won'"),
        (7, {"type": "scored", "flip": 4, "quickest": [], "stars": [2, 0]}, "no pair is showing"),
        (7, {"type": "ended", "reason": "last_pair", "winners": [0]}, "only 1 of the 5 pairs"),
        (27, {"winners": [0, 1]}, "won by seat 0"),
        (27, {"reason": "time"}, "cannot end as `time`"),
        (27, {"reason": "stopped", "winners": []}, "must end as `last_pair`"),
        (27, {"type": "flipped", "card": "five"}, "must end as `last_pair`"),
    ],
)
def test_the_first_bad_event_is_named(seq, change, cause):
    document = written_by_hand()
    document["events"][seq - 1] |= change
    with pytest.raises(LogError, match=cause) as refusal:
        accept(encoded(document))
    assert refusal.value.seq == seq


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 1}, "needs version 2"),
        ({"options": {"game": "poker"}}, "game must be piles or one_pile"),
        ({"options": {"game": "one_pile", "pairs": 4}}, "pairs"),
        ({"options": {"game": "one_pile", "deck": 4}}, "deck must be a name"),
        ({"deck": None}, '"deck" is missing'),
        ({"deck": {"cards": {}}}, "1 to 100 groups"),
        ({"deck": {"cards": {"a": {"group": 1, "text": "x" * 161}}}}, "length <= 160"),
        ({"deck": {"cards": {"a": {"group": 1, "text": "\0"}}}}, "U\\+0000"),
        ({"deck": {"cards": {"\ud800": {"group": 1, "text": "a"}}}}, "Unicode|U\\+D800"),
        ({"players": []}, "1 to 12 players"),
    ],
)
def test_a_bad_head_is_named(change, cause):
    with pytest.raises(LogError, match=cause):
        accept(encoded(written_by_hand() | change))


def test_no_event_that_counts_can_be_dropped():
    document = kept_document("one-pile")
    events = document["events"]
    for index, event in enumerate(events):
        if event["type"] in ("flipped", "scored") or event.get("verdict") == "right":
            with pytest.raises(LogError):
                accept(encoded(document | {"events": renumbered(events[:index] + events[index + 1 :])}))


@pytest.mark.parametrize(("deal", "snap_ms"), [({}, (4 * 412 + 1200) / 5), ({"away_is_free": True}, 412)])
def test_a_log_says_itself_whether_being_away_costs_time(deal, snap_ms):
    document = written_by_hand()
    events = document["events"]
    events[0] |= deal
    del events[-3]
    events[-2] |= {"quickest": [], "stars": [8, 0], "away": [0]}
    for seq, event in enumerate(events, 1):
        event["seq"] = seq
    assert results(accept(encoded(document)))[0].snap_ms == round(snap_ms)
