"""A log of Grab the pile that has been changed is refused, with the cause."""

import pytest

from games.engine.log import LogError, dump
from tests.support.logs import accept, encoded, kept_bytes, kept_document, kept_log, renumbered


def test_a_log_is_written_as_it_was_read():
    assert dump(kept_log("grab")) == kept_bytes("grab")


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("paid", lambda paid: {"cards": []}, "the cards to pay are"),
        ("paid", lambda paid: {"seat": (paid["seat"] + 1) % 3}, "the penalty due is that of"),
        ("paid", lambda paid: {"type": "out"}, "is not out"),
        ("out", lambda out: {"type": "paid", "cards": []}, "must be put out"),
        ("won", lambda won: {"cards": won["cards"][1:]}, "of the prize is missing"),
        ("flipped", lambda flip: {"type": "redealt", "piles": []}, "has a card to flip"),
        ("redealt", lambda deal: {"type": "flipped", "seat": 0, "card": "AC", "auto": True}, "nobody has a card"),
        (
            "redealt",
            lambda deal: {"piles": [[card for pile in deal["piles"] for card in pile], [], []]},
            "shares of the pile",
        ),
        ("redealt", lambda deal: {"piles": [pile[1:] for pile in deal["piles"]]}, "of the pile is missing"),
        ("ended", lambda ended: {"reason": "all_cards"}, "ends as `last_in`"),
        ("paid", None, "must be paid first|penalty due"),
    ],
)
def test_a_changed_event_is_refused(kind, change, cause):
    document = kept_document("grab")
    events = document["events"]
    at = next(index for index, event in enumerate(events) if event["type"] == kind)
    events[at : at + 1] = [events[at] | change(events[at])] if change else []
    with pytest.raises(LogError, match=cause):
        accept(encoded(document | {"events": renumbered(events)}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 3}, "needs version 4"), ({"options": {"game": "grab", "jacks": True}}, "jacks needs 11 ranks")],
)
def test_a_head_that_cannot_be_played_is_refused(change, cause):
    with pytest.raises(LogError, match=cause):
        accept(encoded(kept_document("grab") | change))
