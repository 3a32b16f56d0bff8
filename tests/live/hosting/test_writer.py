from games.engine.events import Paused
from games.live.hosting.writer import Writer
from games.models import Match
from games.services.storage import store
from tests.support.matches import guest, running_match


def append(process, writer, match, seq):
    async def wait():
        return await writer.append(match.pk, [Paused(seq=seq, at_ms=0)])

    return process.loop.create_task(wait())


def hosted(process, count):
    matches = [running_match(guest(), bots=1, events=1) for _ in range(count)]
    Match.objects.update(host_token="test")
    return Writer(process.workplace._replace(token="test")), matches


def test_a_quiet_writer_commits_at_once_and_a_busy_one_gathers_for_20_ms(world, here, monkeypatch):
    writer, matches = hosted(here, 3)
    commits, append_all, start_ms = [], store.append_all, world.now_ms

    def noting(token, appends):
        commits.append((world.now_ms - start_ms, len(appends)))
        return append_all(token, appends)

    monkeypatch.setattr(store, "append_all", noting)
    answers = []
    for match in matches:
        answers.append(append(here, writer, match, 2))
        world.run(5)
    world.run(50)
    assert (commits, [answer.result() for answer in answers]) == ([(0, 1), (20, 2)], [True] * 3)


def test_each_append_of_a_batch_has_its_own_outcome_even_if_a_host_stops_waiting(world, here):
    writer, (gone, stale, good) = hosted(here, 3)
    world.database.stall(50)
    answers = [append(here, writer, gone, 2), append(here, writer, stale, 7), append(here, writer, good, 2)]
    world.run(10)
    answers[0].cancel()
    world.run(100)
    assert [answer.result() for answer in answers[1:]] == [False, True]
