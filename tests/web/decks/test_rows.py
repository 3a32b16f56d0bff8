"""Rows as people bring them."""

import csv
import io
import unicodedata

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games.services.common.spreadsheets import as_csv
from games.services.decks.rows import join
from games.services.people.names import tidy_name
from games.web.decks.forms import DeckForm

GROUPS = [["hûn", "dog"], ["kat", "cat", "puss"], ["grutte brêge", "big bridge"], ["5", "5"]]


def written(between=",", end="\n", cell="{}"):
    return "".join(between.join(map(cell.format, group)) + end for group in GROUPS)


def sent(rows, **fields):
    """Bytes go as a file."""
    files = {"file": SimpleUploadedFile("Week 3.csv", rows)} if isinstance(rows, bytes) else {}
    return DeckForm(fields | ({} if files else {"rows": rows}), files)


def groups(rows, **fields):
    form = sent(rows, **fields)
    assert form.is_valid(), form.errors
    return form.cleaned_data["groups"]


@pytest.mark.parametrize("between", [",", ", ", ";", " ; ", "\t", " = ", "\u00a0=\u00a0"])
def test_every_way_of_writing_the_rows_gives_the_same_deck(between):
    ways = [
        *(written(between, end) for end in ("\n", "\r\n", "\r", "\n\n", " \t\n")),
        *(written(between, cell=cell) for cell in ('"{}"', ' "{}" ', "\u00a0{}\u202f ", "\u200b{}\u200e")),
        "\ufeff\n" + unicodedata.normalize("NFD", written(between)).rstrip(),
    ]
    if "=" not in between:
        ways += [between * 3 + "\n" + written(between, between * 2 + "\n"), between + written(between, "\n" + between)]
    for text in ways:
        assert groups(text) == groups(text.encode()) == GROUPS, text
    assert groups(f"\nFrysk{between}English\n{written(between)}", heading="on") == GROUPS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["ûle", "Fryslân", "één", "zo’n", "€5", "œuf", "à", "Größe", "„ja“", "7×8", "½"])
def test_one_odd_letter_in_a_short_file_is_read_right(encoding, word):
    assert groups(f"a;b\r\nc;d\r\ne;f\r\ng;{word}".encode(encoding))[-1] == ["g", word]


@pytest.mark.parametrize(
    ("row", "faces"),
    [
        ("0,{0};{0}/10", ["0,1", "1/10"]),
        ("x = {0}\t{0},5; or so", ["x = 1", "1,5; or so"]),
        ('"a;{0}","b = {0}, ""c"""', ["a;1", 'b = 1, "c"']),
        ('"x = {0}" = "{0},5"', ["x = 1", "1,5"]),
        ('{0}";"two\nlines {0}"', ['1"', "two lines 1"]),
        ("'={0},-{0}", ["'=1", "-1"]),
    ],
)
def test_a_face_may_hold_any_separator(row, faces):
    assert groups("\n".join(map(row.format, range(1, 5))))[0] == faces


def test_excels_hint_names_the_separator():
    assert groups(b"sep=,\r\n" + b"".join(b"a;%d,b;%d\r\n" % (n, n) for n in range(4)))[0] == ["a;0", "b;0"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (written() + "\nhond,dog", "Row 6: “dog” is in row 1 too"),
        (written() + "fisk", "Row 5 has only one card, “fisk”. Give it a partner"),
        (written() + "fisk;fish", "Row 5 has only one card, “fisk;fish”"),
        ("Week 3, animals\n" + written(";"), "Row 1 has only one card, “Week 3, animals”. If that is a title"),
        (written() + "a," + "b" * 25, f"Row 5: “{'b' * 25}” is too long"),
        (written() + ",".join("abcdefghijklm"), "Row 5 has 13 cards"),
        (written() + 'a,"b\nc,d', "Row 5 has a quotation mark"),
        ("".join(f"{n} + ? = 9,{9 - n}\n" for n in range(4)), "Row 1 could be split at its comma or at its = sign"),
        ("a,b\nc,d\ne,f", "at least 4 rows of cards, and this has 3"),
        (b"", "this has 0"),
        ("".join(f"{n},{n}\n" for n in range(101)), "From row 101 on"),
        (b"PK\x03\x04\x14\x00", ".xlsx"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "cannot be read as text"),
        (b"a,b\n" * 70_000, "too large"),
        ("a" * 200_000, "too much text"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_is_ambiguous_is_named_with_its_row(rows, message):
    (errors,) = sent(rows).errors.values()
    assert [error for error in errors if message in error] == list(errors)


def test_a_files_rows_come_back_in_the_box_on_the_same_lines():
    form = sent('\r\n\'=7,"a;b"\r\nhûn\r\n'.encode("cp1252"))
    assert form.errors["rows"][0].startswith("Row 3 ")
    assert (form["rows"].value(), form["title"].value()) == ('\n=7; "a;b"\nhûn', "Week 3")


FACES = st.text("=+-@'\",; 7אé\\|", min_size=1, max_size=5).map(tidy_name).filter(bool)


@given(st.lists(FACES, min_size=8, max_size=8, unique=True), st.sampled_from(["en", "fy"]))
def test_any_faces_come_back_from_a_download_and_from_the_editor_and_none_is_a_formula(faces, language):
    deck = [faces[start : start + 2] for start in range(0, 8, 2)]
    with translation.override(language):
        file = as_csv(deck)
    assert groups(file) == groups(join(deck)) == deck
    assert formulas(file) == []


def formulas(file):
    """The cells that a spreadsheet would run, whichever separator it expects, and even if it trims spaces."""
    readings = (csv.reader(io.StringIO(file.decode("utf-8-sig")), delimiter=each) for each in ",;\t")
    return [cell for rows in readings for row in rows for cell in row if cell.lstrip(" ").startswith(tuple("=+-@"))]


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize("face", ["a;=1+1;", "a,=1+1,", "a; @b", 'a;"=1', 'a,"=1', "(2, -3)", "=1;=2,=3", "a;'=1"])
def test_no_part_of_a_face_is_a_formula_under_the_other_separator(face, language):
    deck = [["first", face], *GROUPS]
    with translation.override(language):
        file = as_csv(deck)
        assert formulas(file) == formulas(as_csv([], ["first", face])) == []
    assert groups(file) == deck


def test_a_download_with_only_its_first_signs_guarded_reads_as_it_was_meant():
    file = '"\'=7","a;=1+1;"\r\n"\'\'-3","b;\'=1"\r\n"c,\'-2","\'d"\r\n"e","f"\r\n'.encode("utf-8-sig")
    assert groups(file) == [["=7", "a;=1+1;"], ["'-3", "b;'=1"], ["c,'-2", "'d"], ["e", "f"]]
