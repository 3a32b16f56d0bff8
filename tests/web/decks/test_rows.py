"""Rows as people bring them."""

import csv
import io
import json
import unicodedata

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games.services.common.spreadsheets import as_csv
from games.services.people.names import tidy_name
from tests.support.lists import answers, draft, groups, refusal, sent, ticked

GROUPS = [["hûn", "dog"], ["kat", "cat", "puss"], ["grutte brêge", "big bridge"], ["5", "5"]]


def written(between=",", end="\n", cell="{}"):
    return "".join(between.join(map(cell.format, group)) + end for group in GROUPS)


@pytest.mark.parametrize("between", [",", ", ", ";", " ; ", "\t", " = ", "\u00a0=\u00a0", "=", " | ", "|"])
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
    data = f"a;b\r\nc;d\r\ne;f\r\ng;{word}".encode(encoding)
    if encoding == "cp1252" and not sent(data).is_valid():
        assert answers(data, "encoding")["windows-1252"] == [[f"g;{word}"]]
        assert groups(data, encoding="windows-1252")[-1] == ["g", word]
    else:
        assert groups(data)[-1] == ["g", word]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("windows-1250", "masło chleb mleko ser"),
        ("windows-1250", "kočka pes mleko čaj"),
        ("windows-1251", "масло хлеб молоко сыр"),
        ("windows-1253", "βούτυρο ψωμί γάλα τυρί"),
        ("windows-1254", "tereyağı ekmek süt peynir"),
        ("macroman", "bûter bôle molke tsiis"),
        ("cp932", "バター パン 牛乳 チーズ"),
    ],
)
def test_other_letters_are_a_question(encoding, words):
    pairs = [list(pair) for pair in zip(["butter", "bread", "milk", "cheese"], words.split(), strict=True)]
    data = "\r\n".join(map(";".join, pairs)).encode(encoding)
    assert [";".join(pairs[0])] in answers(data, "encoding")[encoding]
    assert "Send encoding as one of" in refusal(data)
    assert groups(data, encoding=encoding) == pairs


def test_letters_that_every_latin_encoding_shares_need_no_question():
    assert groups("size;Größe\ndoor;Tür\ncheese;Käse\ngirl;Mädchen".encode("cp1252"))[0] == ["size", "Größe"]


def test_each_answer_shows_a_row_in_which_it_differs():
    samples = answers(("a;süt\n" * 5 + "b;yağ").encode("cp1254"), "encoding")
    assert (["b;yağ"] in samples["windows-1254"], ["b;yað"] in samples["windows-1252"]) == (True, True)


WORDS = [["dog", "Hund"], ["ice-cream", "Eis"], ["the cat", "die Katze"], ["to run", "laufen"]]


def listed(row, top="", words=WORDS):
    topics = ["animals", "food", "animals", "verbs"]
    return top + "".join(row.format(*pair, n=n + 1, topic=topics[n]) + "\n" for n, pair in enumerate(words))


@pytest.mark.parametrize(
    "text",
    [
        *(listed(f"{{}}{sign}{{}}") for sign in (" - ", " – ", "—", ": ", " : ", ":", "=", " -> ", " → ", " => ")),
        *(listed(mark + "{} - {}") for mark in ("{n}.\t", "{n}. ", "{n}) ", "({n}) ", "{n}.", "•\t", "- ", "* ")),
        listed("{n}.\t{}\t{}"),
        listed("{n}. {}, {}"),
        listed("{n}\t{} - {}"),
        listed("{n},{},{}", "Nr,English,German\n"),
        listed("| {} | **{}** |", "| Animal | Tier |\n|:--|--:|\n"),
        listed("{} | {}", "# Week 3\n\nOurs | Theirs\n--- | ---\n"),
        listed("{},{}", "```csv\n") + "```",
        listed("{},{},{topic}"),
        listed("{topic}\t{}\t{}", "Topic\tEngels\tDuits\n"),
        listed("{},{}", "English,German\n"),
        listed("{};{}", "Week 3, animals;\n;\nEnglish;Deutsch\n"),
        listed("<b>{}</b>&nbsp;\t<div>{}</div>[sound:a.mp3]\tt{n}", "#separator:tab\n#html:true\n#tags column:3\n"),
        listed("g{n};Basic;{};{}", "#separator:Semicolon\n#guid column:1\n#notetype column:2\n#columns:a;b;c;d\n"),
    ],
)
def test_a_list_that_leaves_no_doubt_is_saved_as_it_comes(text):
    for way in (text, text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")):
        assert groups(way) == ticked(way) == WORDS


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("rex, regis - king|lex, legis - law|dux, ducis - leader|pax, pacis - peace", ["rex, regis", "king"]),
        ("rex, regis - king|et - and|sed - but|non - not", ["rex, regis", "king"]),
        ("tun; machen = do|gehen; laufen = go|sehen; schauen = see|sagen = say", ["tun; machen", "do"]),
        ("thousand, 1,000|hundred, 100|ten, 10|one, 1", ["thousand", "1,000"]),
        ("½, 0,5|¼, 0,25|¾, 0,75|⅕, 0,2", ["½", "0,5"]),
        ("10 - 3, 7|9 - 1, 8|8 - 2, 6|7 - 2, 5", ["10 - 3", "7"]),
        ("12 : 3 = 4|3:15 = quarter past|10 - 3 = 7|1 + 1 = 2", ["12 : 3", "4"]),
        ("1.\tfirst|2.\tsecond|3.\tthird|4.\tfourth", ["1.", "first"]),
        ("1. Mai;May 1|3. Oktober;Oct 3|24. Juni;June 24|6. Januar;Jan 6", ["1. Mai", "May 1"]),
        ("1\t3 - 2|2\t5 - 3|3\t7 - 4|4\t9 - 5", ["1", "3 - 2"]),
        ("1,one|2,two|3,three|4,four", ["1", "one"]),
        ("English,Deutsch|French,Französisch|Dutch,Nederlands|Greek,Griechisch", ["English", "Deutsch"]),
        ("France,Paris|Spain,Madrid|Italy,Rome|Peru,Lima", ["France", "Paris"]),
    ],
)
def test_a_sign_inside_a_card_stays_there(rows, first):
    found = groups(rows.replace("|", "\n"))
    assert (found[0], len(found), {len(group) for group in found}) == (first, 4, {2})


@pytest.mark.parametrize(
    ("rows", "answer", "row"),
    [
        ("thousand,1,000|hundred,100|ten,10|one,1", "comma_outside_numbers", ["thousand", "1,000"]),
        ("½,0,5|¼,0,25|¾,0,75|⅕,0,2", "comma_outside_numbers", ["½", "0,5"]),
        ("x = 1, 1|y = 2, 2|z = 3, 3|w = 4, 4", "comma", ["x = 1", "1"]),
        ("dog, Hund|rex, regis - king|cat, Katze|cow, Kuh", "mixed", ["rex, regis", "king"]),
        ("dog,Hund|fisk;fish|cat,Katze|cow,Kuh", "mixed", ["fisk", "fish"]),
        ("dog Hund|cat Katze|cow Kuh|hen Huhn", "space", ["dog", "Hund"]),
        ("dog-Hund|cat-Katze|cow-Kuh|hen-Huhn", "hyphen", ["dog", "Hund"]),
    ],
)
def test_rows_that_split_in_two_ways_are_a_question(rows, answer, row):
    text = rows.replace("|", "\n")
    assert row in answers(text, "separator")[answer]
    assert answer in refusal(text)
    assert row in groups(text, separator=answer)


@pytest.mark.parametrize(
    ("text", "cause", "fields"),
    [
        (listed("{n},{},{}"), "Column 1 may not be cards", {"columns": "2,3"}),
        (listed("{},{},n{n}", "English,German,Notes\n"), "Column 3 may not be cards", {"columns": "1,2"}),
        (listed("{},{}", "Animal,Tier\n"), "Row 1 may be a title or a heading", {"heading": "on"}),
        (listed("{},{}", "word,translation\n"), "Row 1 may be a title or a heading", {"heading": "on"}),
        (listed("{},{}", "Week 3\nAnimal,Tier\n"), "Row 2 may be a title or a heading", {"heading": "on"}),
        (listed("{},{}", "Week 3\n"), "Row 1 may be a title or a heading", {"heading": "on"}),
        (listed("{},{}", "Week 3, animals\nEnglish,German\n"), "Row 1 may be a title", {"heading": "on"}),
    ],
)
def test_what_may_not_be_cards_is_unticked_and_a_program_must_say(text, cause, fields):
    assert cause in refusal(text)
    assert ticked(text) == groups(text, **fields) == WORDS


def test_a_program_can_keep_what_would_be_left_out():
    assert groups(listed("{n},{},{}"), columns="1,2,3")[0] == ["1", "dog", "Hund"]
    assert groups(listed("{},{}", "English,German\n"), heading="off")[0] == ["English", "German"]


def test_a_heading_gives_its_columns_their_languages():
    assert [each.lang for each in draft(listed("{n};{};{}", "#;Engels;Deutsch\n")).columns] == ["", "en", "de"]
    assert [each.lang for each in draft(listed("{n};{};{}", "رقم;الإنجليزية;latín\n")).columns] == ["", "en", "la"]


def test_every_problem_is_told_at_once_and_the_size_first():
    problems = sent("".join(f"a{n},same\n" for n in range(700))).errors["__all__"]
    assert ("From row 101 on" in problems[0], len(problems)) == (True, 100)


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
        ("Week 3, animals\n" + written(";"), "Row 1 may be a title"),
        (written() + "a," + "b" * 41, f"Row 5: “{'b' * 41}” is too long"),
        (written() + ",".join("abcdefghijklm"), "Row 5 has 13 cards"),
        (written() + 'a,"b\nc,d', "Row 5 has a quotation mark"),
        ("".join(f"{n} + ? = 9,{9 - n}\n" for n in range(4)), "can be split in more than one way"),
        ("a,b\nc,d\ne,f", "at least 4 rows of cards, and this has 3"),
        (b"", "this has 0"),
        ("".join(f"{n},{n}\n" for n in range(101)), "From row 101 on"),
        (b"PK\x03\x04\x14\x00", ".xlsx"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "cannot be read as text"),
        (b"a,b\n" * 110_000, "too large"),
        ("a,b\n" * 2001, "more than 2000 rows"),
        ("a" * 200_000, "too much text"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_is_ambiguous_is_named_with_its_row(rows, message):
    (errors,) = sent(rows).errors.values()
    assert [error for error in errors if message in error] == list(errors)


def test_a_file_names_the_deck_and_its_rows_keep_their_numbers():
    form = sent('\r\n\'=7,"a;b"\r\nhûn\r\n'.encode())
    assert "Row 3 has only one card" in str(form.errors)
    assert (form.draft.ticked(), form.cleaned_data["title"]) == ({2: ["=7", "a;b"], 3: ["hûn"]}, "Week 3")


def test_the_grids_cells_are_tidied_and_keep_their_language():
    rows = [[{"text": " hûn\u200b", "lang": "fy"}, {"text": "dog", "lang": ""}, {"text": " "}], [], *GROUPS[1:]]
    assert groups("", groups=json.dumps(rows)) == [[{"text": "hûn", "lang": "fy"}, "dog"], *GROUPS[1:]]
    for cell, cause in [
        ({"text": "a", "lang": "xx"}, "does not know the language"),
        ({"text": "", "picture": "A"}, "Give this picture a name"),
        ({"text": "a", "draw": "card:7H"}, "unknown field `draw`"),
        ("kat", "Row 6: “kat” is in row 3 too"),
    ]:
        assert cause in refusal("", groups=json.dumps([*rows, [cell, "b"]]))


FACES = st.text("=+-@'\",; 7אé\\|", min_size=1, max_size=5).map(tidy_name).filter(bool)


@given(st.lists(FACES, min_size=8, max_size=8, unique=True), st.sampled_from(["en", "fy"]))
def test_any_faces_come_back_from_a_download_and_from_the_editor_and_none_is_a_formula(faces, language):
    deck = [faces[start : start + 2] for start in range(0, 8, 2)]
    with translation.override(language):
        file = as_csv(deck)
    assert groups(file) == groups("", groups=json.dumps(deck)) == deck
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
