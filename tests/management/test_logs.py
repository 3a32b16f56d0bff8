"""verify_match, import_match, export_match and demo."""

import pytest
from django.core.management import CommandError, call_command

from games.engine.verifier import verify
from games.models import Match
from games.services.matches import archive
from tests.support.logs import KEPT, encoded, kept_document
from tests.support.matches import guest, running_match


def illegal_log(tmp_path):
    document = kept_document("all-cards")
    document["events"][6]["seat"] = 0
    (tmp_path / "bad.json").write_bytes(encoded(document))
    return tmp_path / "bad.json"


def test_a_legal_log_is_summed_up(capsys):
    call_command("verify_match", KEPT / "all-cards.json")
    assert "4 players, 168 events, ended by all_cards. Winning seats: 1." in capsys.readouterr().out


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nothing.json: No such file"):
        call_command("verify_match", tmp_path / "nothing.json")


def test_an_illegal_log_is_not_imported(db, tmp_path):
    with pytest.raises(CommandError, match="seq 7"):
        call_command("import_match", illegal_log(tmp_path))
    assert not Match.objects.exists()


def test_only_a_match_that_has_ended_is_exported(transactional_db):
    with pytest.raises(CommandError, match="no match with the code"):
        call_command("export_match", "B2B2B2B2")
    with pytest.raises(CommandError, match="has not ended"):
        call_command("export_match", running_match(guest(), bots=1).code)


def test_demo_adds_legal_matches_that_are_marked_as_simulated(transactional_db, capsys):
    call_command("demo", seed=1)
    printed, matches = capsys.readouterr().out, list(archive.public_replays(guest()))
    assert {(match.origin, match.code in printed) for match in matches} == {("simulated", True)}
    assert {match.options.preset for match in matches} == {"classic", "quick", "one_pile", "junior_pile"}
    for match in matches:
        verify(archive.finished_log(match))
