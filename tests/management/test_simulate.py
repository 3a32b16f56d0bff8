import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.logs import accept


def simulate(*arguments):
    call_command("simulate", "--players", 3, "--matches", 2, *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_same_seed_gives_the_same_legal_logs(tmp_path):
    for folder, seed in [("a", 5), ("b", 5), ("c", 6)]:
        simulate("--seed", seed, "--out", tmp_path / folder)
    a, b, c = ([file.read_bytes() for file in sorted((tmp_path / folder).glob("*.json"))] for folder in "abc")
    assert a == b != c
    assert [accept(data).events[-1].type for data in a] == ["ended", "ended"]


def test_levels_go_round_the_seats_and_set_takes_the_fields_of_a_new_table(tmp_path):
    summary = simulate(
        "--levels", "gentle,quick", "--mode", "slap", "--set", "ranks=6", "--set", "even=on", "--out", tmp_path
    )
    assert [line.split()[1] for line in summary.splitlines()[-3:]] == ["gentle", "quick", "gentle"]
    options = json.loads((tmp_path / "match-1.json").read_bytes())["options"]
    assert (options["mode"], options["ranks"], options["even"]) == ("slap", 6, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "13"], "from 2 to 12"),
        (["--levels", "quick,slow"], "no level 'slow'"),
        (["--set", "colour=red"], "expected FIELD=VALUE"),
        (["--set", "comeback=on"], "need a time limit"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*arguments)
