"""Reading files as people save them, and saying what is wrong with the others."""

import codecs
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import log
from games.engine.log import LogError, dump
from games.engine.reel import reel
from games.models import player
from games.variants.piles.options import PilesOptions
from tests.support.logs import accept, encoded, kept_bytes, kept_document, kept_log, load

SAMPLE = kept_document("all-cards")
TEXT = json.dumps(SAMPLE, ensure_ascii=False, indent=2)


def with_strangers(value):
    if isinstance(value, dict):
        return {"note": {"by": ["a", 1.5, None]}, **{name: with_strangers(each) for name, each in value.items()}}
    return [with_strangers(each) for each in value] if isinstance(value, list) else value


SAVED = {
    "indented with tabs": json.dumps(SAMPLE, indent="\t").encode(),
    "keys reordered": json.dumps(SAMPLE, sort_keys=True).encode(),
    "CRLF": (TEXT + "\n").replace("\n", "\r\n").encode(),
    "a byte-order mark": codecs.BOM_UTF8 + TEXT.encode(),
    "UTF-16": codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 without a mark": TEXT.encode("utf-16-le"),
    "two marks": ("\ufeff" + TEXT).encode("utf-16"),
    "numbers with a point": re.sub(r"(: \d+)", r"\1.0", TEXT).encode(),
    "unknown fields everywhere": encoded(with_strangers(SAMPLE)),
}


def changed(**fields):
    return encoded(SAMPLE | fields)


def named(name):
    return changed(players=[{"name": name}, *SAMPLE["players"][1:]])


def with_third_event(event):
    return changed(events=[*SAMPLE["events"][:2], event, *SAMPLE["events"][3:]])


THIRD = SAMPLE["events"][2]
REFUSED = [
    (b" \n", "empty"),
    (b"name,score\nAda,3\n", r"not valid JSON.*line 1, column 1"),
    (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    (json.dumps(SAMPLE | {"players": [{"name": "Zoë"}]}, ensure_ascii=False).encode("cp1252"), "UTF-8 or UTF-16"),
    (b"[1, 2]", "not a match log"),
    (b'{"name": "a package"}', "not a match log"),
    (changed(version=99), "version 99 log, newer"),
    (changed(version=True), "version"),
    (changed(events={}), '"events" are missing'),
    (changed(events=[]), "no events"),
    (changed(players=SAMPLE["players"][:1]), "2 to 12 players"),
    (changed(options={"mode": "shout"}), "options.*shout.*mode"),
    (changed(options={"mode": "\ud800"}), "options.*Unicode"),
    (changed(options={"tie_ms": 201}), "options.*tie_ms"),
    (changed(options={"time_limit_s": 5}), "time_limit_s"),
    (changed(options={"comeback": True}), "comeback needs a time limit"),
    (named("x" * 25), "seat 0 has 25 characters"),
    (named(""), "seat 0 has 0 characters"),
    (named("A\0da"), r"seat 0 holds U\+0000"),
    (named("A\ud83dda"), r"seat 0 holds U\+D83D"),
    (with_third_event(7), "seq 3"),
    (with_third_event(THIRD | {"type": "juggled"}), "seq 3.*juggled"),
    (with_third_event(THIRD | {"seat": "1"}), "seq 3.*seat"),
    (with_third_event(THIRD | {"at_ms": 2**31}), "seq 3.*at_ms"),
    (with_third_event(THIRD | {"at_ms": float("nan")}), "seq 3.*at_ms"),
    (encoded(SAMPLE).replace(b'"seq": 3,', b'"seq": 3, "seat": 9,'), "seq 3.*'seat' is given two values"),
    (b'{"format": ' + b"9" * 5000 + b"}", "thousands of digits"),
    (b"[" * 50_000, "nested"),
    (b"[" * 1_000_000, "nested"),
    (b"[" + b"1," * log.MAX_VALUES + b"1,1]", "far more values"),
    (changed(events=[0] * (log.MAX_EVENTS + 1)), "more than 150,000 events"),
]


@pytest.mark.parametrize("way", SAVED)
def test_a_log_is_the_same_match_however_it_was_saved(way):
    assert accept(SAVED[way]) == kept_log("all-cards")


def test_what_is_written_is_read_back_with_nothing_lost_or_added():
    assert json.loads(dump(load(encoded(SAMPLE)))) == SAMPLE


def test_options_that_are_absent_have_their_defaults():
    assert load(encoded({name: value for name, value in SAMPLE.items() if name != "options"})).options == PilesOptions()


@pytest.mark.parametrize("name", ["Zoe\u0308", "فاطمة", "🦊" * player.MAX_NAME_LENGTH, " </script>\n"])
def test_a_name_that_a_seat_can_hold_survives_unchanged(name):
    assert load(dump(load(named(name)))).players[0].name == name
    assert log.MAX_NAME_LENGTH == player.MAX_NAME_LENGTH


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_file_gets_a_message_that_names_the_cause(data, cause):
    with pytest.raises(LogError, match=cause):
        accept(data)


def test_twenty_megabytes_is_the_most():
    padded = kept_bytes("stopped").ljust(log.MAX_BYTES)
    assert accept(padded) == kept_log("stopped")
    with pytest.raises(LogError, match="20 MB"):
        accept(padded + b" ")


@pytest.mark.parametrize(("encoding", "escaped"), [("utf-8", False), ("utf-8", True), ("utf-16", False)])
def test_a_file_that_is_cut_off_anywhere_says_so(encoding, escaped):
    document = kept_document("stopped") | {"players": [{"name": "小明 🦊", "bot": False, "x": [None, -1.5, True]}] * 3}
    data = json.dumps(document, ensure_ascii=escaped).encode(encoding)
    for length in range(3, len(data)):
        with pytest.raises(LogError, match="cut off"):
            accept(data[:length])


def test_an_illegal_event_is_named_before_a_later_malformed_one():
    document = kept_document("all-cards")
    document["events"][2]["seat"] += 1
    del document["events"][9]["at_ms"]
    with pytest.raises(LogError) as caught:
        accept(encoded(document))
    assert caught.value.seq == 3


def replays_or_is_refused_in_a_line(data):
    try:
        accepted = accept(data)
    except LogError as error:
        message = str(error)
    else:
        return accept(dump(accepted)) == accepted and len(json.loads(reel(accepted))["changes"]) == len(accepted.events)
    return message.isprintable() and len(message) < 300


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 60)
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)
SMALL = kept_bytes("draw")


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), JSON)
def test_any_value_in_any_place_is_replayed_or_refused_cleanly(random, value):
    document = json.loads(SMALL)
    holder, key = document, random.choice([*document, *["events"] * 10])
    while holder[key] and isinstance(holder[key], dict | list) and random.random() < 0.9:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = value
    assert replays_or_is_refused_in_a_line(encoded(document))


@settings(max_examples=150)
@given(st.integers(0, len(SMALL)), st.integers(0, 40), st.binary(max_size=6))
def test_any_damage_to_the_bytes_is_replayed_or_refused_cleanly(start, length, junk):
    assert replays_or_is_refused_in_a_line(SMALL[:start] + junk + SMALL[start + length :])
