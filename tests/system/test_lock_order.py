import json

import pytest

from tests.support.servers import ROOT, Server


@pytest.mark.parametrize(("in_a_round", "pairs"), [(False, 55), (True, 91)])
def test_no_two_actions_deadlock_fail_or_leave_an_orphan(tmp_path, postgres, in_a_round, pairs):
    site = Server(tmp_path, DATABASE_URL=postgres.migrated_database(), PYTHONPATH=str(ROOT))
    found = json.loads(site.shell(f"from tests.support.clashes import main; main({in_a_round})"))
    assert found == {"pairs": pairs, "faults": []}


def test_a_club_keeps_one_table_and_a_leader_whatever_happens_at_once(tmp_path, postgres):
    site = Server(tmp_path, DATABASE_URL=postgres.migrated_database(), PYTHONPATH=str(ROOT))
    assert json.loads(site.shell("from tests.support.club_clashes import main; main()")) == {"pairs": 21, "faults": []}
