"""A lesson through real supervisors, hosts and rooms, on the virtual clock."""

from games.services.classes import rounds
from tests.support.classes import fresh, tables
from tests.support.lessons import figures_in, logs_of, open_lesson, progress_file, school, tally
from tests.support.virtual import Device


def test_progress_equals_the_logs_after_a_kill_and_a_lost_tablet(world, here, there):
    leader, pupils = school(3)
    lesson = open_lesson(leader, *pupils, planned=1)
    rounds.start(lesson, leader.player)
    [table] = tables(lesson)
    world.until(lambda: table.__class__.objects.get(pk=table.pk).host_token)
    devices = [Device(there, table, child.player) for child in pupils]
    world.until(lambda: table.events.filter(type="scored").count() == 2, within_ms=200_000)
    devices[0].hang_up()
    here.kill()
    world.until(lambda: fresh(lesson).status == "ended", within_ms=200_000)
    rows = progress_file(leader)
    assert table.events.filter(type="resumed").exists()
    assert figures_in(rows) == tally(logs_of(leader))
    assert [sum(int(row["pairs_seen"]) for row in rows if int(row["member"]) == child.pk) for child in pupils] == [
        2,
        5,
        5,
    ]
