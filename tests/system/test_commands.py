"""Commands as a terminal runs them."""

import json

from tests.management.test_logs import illegal_log
from tests.support.logs import kept_bytes, kept_document
from tests.support.servers import Server


def test_a_log_goes_in_and_out_of_a_new_site_unchanged_on_any_terminal(tmp_path):
    site, file = Server(tmp_path / "site", PYTHONIOENCODING="ascii"), tmp_path / "my match (1).json"
    file.write_bytes(kept_bytes("twelve-comeback").decode().replace("\n", "\r\n").encode("utf-16"))
    code = site.run("import_match", file).stdout.split()[-1]
    assert json.loads(site.run("export_match", code.lower()).stdout) == kept_document("twelve-comeback")


def test_an_illegal_log_exits_with_1_and_names_its_first_bad_event(tmp_path):
    done = Server(tmp_path).run("verify_match", illegal_log(tmp_path), check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("bad.json: event seq 7: by the times of its calls, this race is won by seat 2\n")
