"""A class through real supervisors, hosts and rooms, on the virtual clock."""

import json
from datetime import timedelta

from django.utils import timezone

from games.engine.verifier import verify
from games.live.sockets import incoming
from games.live.sockets.connection import Connection
from games.models import Classroom, Match
from games.services.classes import overview, report, roll, rounds
from tests.support.classes import class_of, fresh, tables
from tests.support.virtual import Device, stored


class Waiting(Device):
    """A child's socket to their class."""

    def __init__(self, process, classroom, person):
        self.classroom = classroom
        super().__init__(process, None, person)

    async def _consume(self, match):
        connection = Connection(self._write, self.person, self.process.workplace, session="", address="", language="en")
        async with self.process.classes.visit(self.classroom, connection):
            while text := await self._queue.get():
                await incoming.receive_in_class(connection, text)

    @property
    def standing(self):
        return (self.of_type("class") or [{}])[-1]


def test_children_are_sent_to_their_tables_and_the_round_goes_on_through_a_kill(world, here, there):
    classroom = class_of(6, planned=2)
    children = [Waiting(there, classroom, member.player) for member in classroom.members.all()]
    world.until(lambda: all(child.standing for child in children))
    world.run(60_000)
    assert {(len(child.of_type("class")), child.close_code) for child in children} == {(1, None)}

    rounds.start(classroom, classroom.owner)
    world.until(lambda: all(child.standing["at_table"] for child in children), within_ms=600)
    devices = [Device(there, Match.objects.get(code=child.standing["match"]), child.person) for child in children]
    for device in devices:
        device.wait_for("flipped")
    dealt_ms = [device.shown_at_ms[1] for device in devices]
    assert max(dealt_ms) - min(dealt_ms) < 1000
    devices[0].hang_up()
    here.kill()
    world.until(lambda: children[1].standing["status"] == "between", within_ms=200_000)

    for match in tables(classroom):
        verify(stored(match))
        assert (match.end_reason, match.creator) == ("last_pair", None)
    assert sorted(pupil.tally.seen for pupil in report.report(classroom).pupils) == [0, 5, 5, 5, 5, 5]
    assert "Child 2" not in json.dumps(children[1].messages)


def test_a_table_that_nobody_came_to_holds_nobody_up(world, here, monkeypatch):
    monkeypatch.setattr(rounds, "DESERTED_FOR", timedelta())
    classroom = class_of(6)
    rounds.start(classroom, classroom.owner)
    played, deserted = tables(classroom)
    device = Device(here, played, played.seats.first().player)
    device.wait_for("scored", count=4, within_ms=120_000)
    [table, _] = overview.for_owner(fresh(classroom))["tables"]
    assert (table["share"], {seat["quiet"] for seat in table["seats"]}) == (0.8, {True})
    world.until(lambda: fresh(classroom).status == "between", within_ms=90_000)
    assert [match.end_reason for match in tables(classroom)] == ["last_pair", "abandoned"]
    assert deserted == tables(classroom)[1]


def test_a_waiting_child_counts_as_there_and_is_told_of_a_removal_or_the_end(world, here):
    classroom = class_of(3)
    classroom.members.update(seen_at=timezone.now() - timedelta(minutes=1))
    first, second, _ = classroom.members.all()
    removed, staying = (Waiting(here, classroom, member.player) for member in (first, second))
    world.run(6000)
    assert [member["away"] for member in overview.for_owner(classroom)["members"]] == [False, False, True]
    roll.remove(classroom, classroom.owner, first.pk)
    assert world.until(lambda: removed.close_code) == 4403
    Classroom.objects.all().delete()
    assert world.until(lambda: staying.close_code) == 4404
