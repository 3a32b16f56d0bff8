import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services.storage import upkeep


@pytest.fixture(autouse=True)
def commit(transactional_db):
    upkeep._checkpointer_of.cache_clear()
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as other:
        yield lambda: other.execute("PRAGMA user_version = 0")


def checkpoints(times=3):
    with CaptureQueriesContext(connection) as queries:
        for _ in range(times):
            upkeep.checkpoint()
    return sum("wal_checkpoint" in query["sql"] for query in queries)


def test_a_log_that_is_wholly_checkpointed_is_left_alone_until_the_next_commit(commit):
    assert checkpoints() == 0
    commit()
    assert checkpoints() == 1


def test_a_checkpoint_that_a_reader_cut_short_is_tried_again(commit):
    checkpoints()
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games_match").fetchall()
        commit()
        assert checkpoints() == 3
    assert checkpoints() == 1


def test_only_one_process_checkpoints(commit):
    first = upkeep._Checkpointer(connection.settings_dict["NAME"])
    first.run()
    checkpoints()
    commit()
    assert checkpoints() == 0
