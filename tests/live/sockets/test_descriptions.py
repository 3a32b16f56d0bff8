"""What the `room` message costs a socket."""

import json

import pytest

from games.engine.deck import make_deck
from games.services.decks.built_in import DECKS
from games.services.matches import choosing, lobby
from games.variants.one_pile.options import OnePileOptions
from tests.support.lists import largest_groups
from tests.support.virtual import Device, seated

LARGEST = OnePileOptions(deck=make_deck("", "Largest", largest_groups()))


def kilobytes(*devices):
    return sum(len(json.dumps(device.messages, separators=",:")) for device in devices) / 1000


def crowd_in(world, process, match, count, every_ms):
    watchers = []
    for _ in range(count):
        watchers.append(Device(process, match))
        world.run(every_ms)
    return watchers


def test_a_crowd_costs_a_player_one_room_and_every_room_is_whole(world, here, there):
    match, ada = seated(here, options=LARGEST)
    ada.messages.clear()
    watchers = crowd_in(world, there, match, 60, every_ms=100)
    world.until(lambda: ada.room.get("watchers") == 60, within_ms=3100)
    assert kilobytes(ada) < 100
    assert {len(room["deck"]["cards"]) for each in (ada, *watchers) for room in each.of_type("room")} == {1200}


def test_watchers_who_trickle_in_are_counted_ever_less_often(world, here):
    match, ada = seated(here, options=LARGEST)
    ada.messages.clear()
    crowd_in(world, here, match, 15, every_ms=3500)
    assert 1 < len(ada.of_type("room")) < 6
    world.until(lambda: ada.room["watchers"] == 15, within_ms=60_000)


def test_a_socket_that_keeps_its_deck_gets_each_deck_once(world, here, monkeypatch):
    monkeypatch.setattr(Device, "kept_deck", "")
    match, ada = seated(here, options=LARGEST, size=2)
    lobby.set_locked(match, ada.person, True)
    world.until(lambda: ada.room["locked"])
    choosing.change_game(match, ada.person, OnePileOptions(deck=DECKS["bonds10"]))
    world.until(lambda: ada.room["options"]["deck"] == "bonds10")
    assert [room["deck"]["title"] for room in ada.of_type("room") if "deck" in room] == ["Largest", "Make 10"]


@pytest.mark.parametrize("is_current", [True, False])
def test_a_socket_that_comes_with_the_deck_is_not_sent_it(world, here, monkeypatch, is_current):
    match, ada = seated(here, options=LARGEST)
    monkeypatch.setattr(Device, "kept_deck", ada.room["deck_id"] if is_current else "an older one")
    watcher = Device(here, match)
    assert ("deck" in world.until(lambda: watcher.room)) != is_current
