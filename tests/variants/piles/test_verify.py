"""The verifier takes any referee's legal match, and names the first bad event of any other."""

from random import Random

import pytest

from games.engine.log import LogError
from games.engine.reel import reel
from tests.support.logs import EXPECTED, Script, accept, encoded, frames, kept_document, kept_log, renumbered

SHORT_LOGS = [name for name in EXPECTED if name not in ("flip-limit", "one-pile", "grab")]


def refusal(document):
    with pytest.raises(LogError) as caught:
        accept(encoded(document))
    return caught.value


def refused(script, cause, **ending):
    """The script's last event, or else its ending, is the first bad one."""
    seq = len(script.events) + bool(ending)
    with pytest.raises(LogError, match=cause) as caught:
        script.ended(**ending)
    assert caught.value.seq == seq


def pair(**options):
    return Script("AC", "AD", "2C", **options).flip(0, "AC").flip(1, "AD")


def first(document, kind):
    return next(event for event in document["events"] if event["type"] == kind)


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("dealt", lambda deal: {"dealer": 4}, "dealer has no seat"),
        ("dealt", lambda deal: {"piles": deal["piles"][1:]}, "3 piles are dealt to 4"),
        ("dealt", lambda deal: {"piles": [deal["piles"][1], *deal["piles"][1:]]}, "is there twice"),
        ("dealt", lambda deal: {"piles": [["KS", *deal["piles"][0][1:]], *deal["piles"][1:]]}, "no card of the deck"),
        ("dealt", lambda deal: {"piles": [deal["piles"][0] + deal["piles"][1], [], *deal["piles"][2:]]}, "its share"),
        ("flipped", lambda flip: {"seat": (flip["seat"] + 1) % 4}, "the turn of seat"),
        ("flipped", lambda flip: {"seat": 4}, "no such seat"),
        ("flipped", lambda flip: {"card": "KS"}, "top card"),
        ("flipped", lambda flip: {"seq": 3}, "seq 2 belongs here"),
        ("called", lambda call: {"at_ms": 0}, "clock runs back"),
        ("called", lambda call: {"flip": 1}, "not an earlier flip"),
        ("called", lambda call: {"verdict": "late"}, "verdict on this call is `right`"),
        ("called", lambda call: {"word": "pot"}, "verdict on this call is `wrong`"),
        ("called", lambda call: {"credited_ms": call["credited_ms"] - 1}, "credited_ms"),
        ("called", lambda call: {"allowance_ms": 501}, "allowance is at most"),
        ("called", lambda call: {"handicap_ms": 1}, "handicap of seat"),
        ("won", lambda win: {"seat": 0}, "won by seat 2"),
        ("won", lambda win: {"cards": win["cards"][1:]}, "of the prize is missing"),
        ("won", lambda win: {"handicaps": [0, 0, 900, 0]}, "handicap of seat 2"),
        ("won", lambda win: {"handicaps": [0]}, "1 handicaps for 4"),
        ("tied", lambda tie: {"seats": tie["seats"][1:]}, "tied between seat 0 and seat 1 and seat 2"),
        (
            "tied",
            lambda tie: {"cards": sorted(tie["cards"], key=lambda card: card[0] != tie["cards"][-1][0])},
            "paired cards",
        ),
        ("paid", lambda paid: {"to": paid["seat"]}, "penalty goes to"),
        ("paid", lambda paid: {"seat": paid["to"]}, "penalty due"),
        ("paid", lambda paid: {"card": "KS"}, "card to pay"),
        ("recycled", lambda shuffle: {"pile": shuffle["pile"][1:]}, "face-up pile is missing"),
        ("out", lambda out: {"seat": 1}, "seat 1 is not out"),
        ("ended", lambda end: {"winners": [0]}, "won by seat 1"),
        ("ended", lambda end: {"reason": "stalemate"}, "ends as `all_cards`"),
        ("ended", lambda end: {"reason": "stopped", "winners": []}, "already over"),
    ],
)
def test_a_changed_event_is_named_with_its_cause(kind, change, cause):
    document = kept_document("all-cards")
    event = first(document, kind)
    event |= change(event)
    error = refusal(document)
    assert (error.seq, cause in error.cause) == (event["seq"], True), error


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("dealt", "dealt once"),
        ("won", "must be settled first"),
        ("paid", "must be paid first"),
        ("out", "must be put out"),
        ("recycled", "must shuffle first"),
        ("resumed", "is paused"),
        ("ended", "incomplete"),
    ],
)
def test_a_missing_event_is_noticed(kind, cause):
    document = kept_document("all-cards")
    events = document["events"]
    missing = next(
        event
        for event, following in zip(events, [*events[1:], None], strict=True)
        if event["type"] == kind and (not following or following["type"] == "flipped")
    )
    document["events"] = renumbered([event for event in events if event is not missing])
    assert cause in refusal(document).cause


def test_no_event_but_a_pause_can_happen_twice():
    document = kept_document("all-cards")
    events = document["events"]
    for index, event in enumerate(events):
        if event["type"] not in ("paused", "resumed"):
            doubled = [*events[: index + 1], event | {"seq": index + 2}]
            error = refusal(document | {"events": doubled})
            assert (error.seq, "incomplete" in error.cause) == (index + 2, False), error


def test_the_earliest_moment_wins_whoever_was_heard_first():
    race = pair().call(0, 440).call(1, 400, lag_ms=300)
    assert race.won(1, "AC AD").ended()
    refused(pair().call(0, 440).call(1, 400, lag_ms=300).won(0, "AC AD"), "won by seat 1")


def test_a_call_ties_up_to_the_last_millisecond_of_the_window_and_never_in_slap_mode():
    refused(pair().call(0, 400).call(1, 420).won(0, "AC AD"), "tied between")
    refused(pair().call(0, 400).call(1, 421).add("tied", seats=[0, 1], cards=["AC", "AD"]), "won by seat 0")
    refused(pair(mode="slap").call(1, 400).call(0, 400).add("tied", seats=[0, 1], cards=["AC", "AD"]), "won by seat 1")
    refused(pair().call(0, 400).add("tied", seats=[0], cards=["AC", "AD"]), "won by seat 0")


def test_a_call_without_a_handicap_has_its_players():
    refused(pair(handicaps=[300]).call(0, 400).call(1, 600).won(0, "AC AD"), "won by seat 1")


def test_an_even_match_may_set_any_handicap_within_the_range():
    assert pair(even=True).call(0, 400, handicap_ms=2000).call(1, 900).won(1, "AC AD").ended()
    refused(pair(even=True).call(0, 400, handicap_ms=2001), "at most 2000")


def test_a_credit_without_an_allowance_must_fit_some_allowance():
    assert pair().call(0, 400, lag_ms=500, claimed_ms=101).ended()
    refused(pair().call(0, 400, lag_ms=501, claimed_ms=101), "from 401 to 901")
    refused(pair().call(0, 400, claimed_ms=500, observed_ms=600), "from 500 to 600")


def test_nothing_moves_in_an_open_race():
    refused(pair().call(0, 400).flip(2, "2C"), "must be settled first")
    wrong_word = pair().call(0, 400).call(2, 410, "wrong", word="pot")
    refused(wrong_word.add("paid", seat=2, to=1, card="2C"), "waits until")
    refused(pair().won(0, "AC AD"), "no race is open")


def test_nobody_calls_in_a_pause_or_shuffles_with_cards_left():
    refused(pair().add("paused").call(0, 400), "paused")
    refused(pair().add("recycled", seat=2, pile=[]), "still has face-down cards")


def test_a_limit_ends_a_match_only_when_it_is_reached():
    refused(pair(), "no time limit", reason="time", winners=[0, 1, 2])
    refused(pair(time_limit_s=10), "not reached", reason="time", winners=[0, 1, 2])
    refused(pair(), "there have been 2", reason="flip_limit", winners=[0, 1, 2])
    refused(pair(), "play can go on", reason="stalemate", winners=[0, 1, 2])
    refused(pair(time_limit_s=10).flip(2, "2C", after_ms=6001), "time limit of 10 s has passed")


def test_no_flip_follows_the_five_thousandth():
    document = kept_document("flip-limit")
    last = document["events"][-1]
    last |= {"type": "flipped", "seat": 0, "card": "AC", "auto": True}
    assert str(refusal(document)) == f"event seq {last['seq']}: a match stops at 5,000 flips"


def broke(**options):
    """Seat 0 of twelve has paid away both of its cards."""
    script = Script("AC AD", "2C 2D", "3C 3D", *[""] * 9, **options).flip(0, "AC")
    script.call(0, 500, "wrong").add("paid", seat=0, to=11, card="AD").flip(1, "2C")
    return script.call(0, 500, "wrong").add("paid", seat=0, to=1, card="AC")


def test_a_player_is_out_from_their_last_card_even_before_it_is_written_down():
    refused(broke().call(0, 900, "wrong", flip=2), "seat 0 is out")


def test_with_comebacks_only_a_mistake_that_cannot_be_paid_puts_a_player_out():
    options = {"comeback": True, "time_limit_s": 60}
    refused(broke(**options).add("out", seat=0), "not out")
    script = broke(**options).flip(2, "3C").call(0, 500, "wrong").call(1, 510, "wrong")
    log = script.add("paid", seat=1, to=2, card="2D").add("out", seat=0).ended()
    assert list(frames(log))[-1]["state"]["out"] == (0,)


def as_another_referee_might(events, random):
    """Sparer calls, late or missing outs, and bare `resumed`."""
    written, outs = [], []
    for event in events:
        if event["type"] in ("flipped", "recycled"):
            written += [out | {"at_ms": event["at_ms"]} for out in random.sample(outs, len(outs))]
            outs = []
        if event["type"] == "out":
            outs.append(event)
        elif event["type"] != "paused":
            written.append({name: value for name, value in event.items() if name not in ("allowance_ms", "handicaps")})
    return renumbered(written)


@pytest.mark.parametrize("name", SHORT_LOGS)
def test_another_referees_way_of_writing_a_match_is_accepted_and_shows_the_same_cards(name):
    document = kept_document(name)
    theirs = accept(encoded(document | {"events": as_another_referee_might(document["events"], Random(1))}))
    assert list(frames(theirs))[-1]["table"]["seats"] == list(frames(kept_log(name)))[-1]["table"]["seats"]
    assert reel(theirs)


@pytest.mark.parametrize("cards", ["AC AD", "AD AC"])
def test_won_cards_may_come_in_any_order_and_at_any_pace(cards):
    script = Script("AC", "AD", "2C").flip(0, "AC", after_ms=0).flip(1, "AD", after_ms=1).call(0, 400)
    assert script.won(0, cards).flip(2, "2C", after_ms=0).ended().events[4].cards == tuple(cards.split())
