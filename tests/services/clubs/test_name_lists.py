import pytest
from django.core.exceptions import ValidationError

from games.services.clubs.name_lists import read

THREE = ["Sam", "Zoë", "Anne Marie"]


@pytest.mark.parametrize(
    "text", ["Sam\nZoë\nAnne Marie", "Sam,\nZoë,\nAnne Marie,", "\ufeff Sam \r\nZoe\u0308\t\r\nAnne\xa0 Marie\r\n\r\n"]
)
def test_a_plain_list_needs_no_check(text):
    listed = read(text)
    assert (listed.names, listed.needs_check, listed.has_gaps) == (THREE, False, False)


@pytest.mark.parametrize(
    "text",
    [
        "Name\nSam\nZoë\nAnne Marie",
        "Class 5B\nSam\nZoë\nAnne Marie\nTotal: 3",
        "Sam\n\nZoë\n \nAnne Marie",
        "1. Sam\n2) Zoë\n3 Anne Marie",
        "- Sam\n• Zoë\n* Anne Marie",
        "Sam, Zoë, Anne Marie",
        "Sam، Zoë، Anne Marie",
        "Nachname;Vorname\nAlt;Sam\nBach;Zoë\nChur;Anne Marie\nAnzahl 3",
        "Nom;Prénom de l’élève\nAlt;Sam\nBach;Zoë\nChur;Anne Marie",
        "Curso 3B\nApellidos;Nombre\nAlt;Sam\nBach;Zoë\nChur;Anne Marie",
        "اسم العائلة\tالاسم الاول\nAlt\tSam\nBach\tZoë\nChur\tAnne Marie",
        "1\tSam\tJones\n2\tZoë\tKing\n3\tAnne Marie\tLee",
        "Jones, Sam\nKing, Zoë\nLee, Anne Marie",
        "Name\tClass\nJones, Sam\t5B\nKing, Zoë\t5B\nLee, Anne Marie\t5B",
        "School\n\nNr;Achternaam;Tussenvoegsel;Roepnaam\n1;Vries;de;Sam\n2;Bos;;Zoë\n;;;\n3;Berg;van den;Anne Marie",
        '"Pupil\'s name","Born","Email"\nSam,2019-01-02,s@example.org\nZoë,2019-03-04,\nAnne Marie,2019-05-06,',
        "M\tBlue\tSam\nF\tBlue\tZoë\nF\tBlue\tAnne Marie",
    ],
)
def test_anything_else_is_shown_for_a_check(text):
    listed = read(text)
    assert (listed.names, listed.needs_check or listed.has_gaps) == (THREE, True)


def test_a_heading_alone_is_not_taken_for_a_child_unasked():
    assert read("Name").needs_check


def test_no_row_is_left_out_in_silence_and_another_column_can_be_chosen():
    text = "Class 5\nJones\tSam\nKing\tZoë"
    assert (read(text).names, read(text).left_out) == (["Jones", "King"], ["Class 5"])
    assert read(text, column=1).names == ["Sam", "Zoë"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sam\nSam\nSam 2", ["Sam", "Sam 2", "Sam 2 2"]),
        ("Sam\tJones\nSam\tJansen\nSam\tde Vries\nBo\tLee", ["Sam Jo.", "Sam Ja.", "Sam V.", "Bo"]),
        ("Sam\tJones\nSam\tKing\nSam\tLee", ["Sam J.", "Sam K.", "Sam L."]),
        ("Sam\tJones\nSam\tJones", ["Sam J.", "Sam J. 2"]),
    ],
)
def test_children_of_one_name_are_told_apart(text, names):
    assert read(text).names == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1\n2", "no name"), (" ", "no name"), ("Bo\n" + "A" * 25, "Row 2"), ('Bo\n"Sam', "Row 2"), ("Bo\n" * 201, "200")],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(ValidationError, match=cause):
        read(text)
