"""Lines of text into cells. The csv module knows only separators of one character, and stops at a stray quote."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.services.decks.lists.draft import MAX_LINES, Table, count_up, too_many_rows
from games.services.decks.lists.questions import Answer, Question, Rows, sample, telling

# Between two numbers, a dash or a colon is a sum.
SIGNS = {
    "tab": r"\t",
    "pipe": r"(?<!\\)\|",
    "semicolon": "[;؛]",
    "equals": r"(?<![<>=!'])=>?(?!=)",
    "dash": r"(?<!\d) (?:--?>?|[–—→]) | (?:--?>?|[–—→]) (?!\d)|(?<=[^\W\d])[–—→](?=[^\W\d])",
    "colon": r"(?<![\d ]) ?:(?!//)|:(?! ?\d|//)",
    "comma": "[,，،]",
    "comma_outside_numbers": r"(?<!\d)[,،]|[,،](?!\d)",
    "hyphen": "-",
    "gap": "  +",
    "space": " +",
    "none": r"(?!)",
}
LABELS = {
    "tab": gettext_lazy("At tabs"),
    "pipe": gettext_lazy("At | signs"),
    "semicolon": gettext_lazy("At semicolons"),
    "equals": gettext_lazy("At = signs"),
    "dash": gettext_lazy("At dashes"),
    "colon": gettext_lazy("At colons"),
    "comma": gettext_lazy("At commas"),
    "comma_outside_numbers": gettext_lazy("At commas, but not inside numbers"),
    "hyphen": gettext_lazy("At hyphens"),
    "gap": gettext_lazy("At wide gaps"),
    "space": gettext_lazy("At spaces"),
    "mixed": gettext_lazy("Each row at its own sign"),
    "none": gettext_lazy("Nowhere"),
}
# Has the question put even where the answer seems plain.
ASK = "ask"
BETWEEN_WORDS = ("equals", "dash", "colon")
USUAL = ("tab", "pipe", *BETWEEN_WORDS, "semicolon", "comma")
# These are far more often part of a card, so they are only ever offered.
UNUSUAL = ("gap", "hyphen", "space")

# A quoted cell is put aside, and one character of private use stands in for it. No card keeps such a character.
FIRST_STAND_IN = 0xF0000
STAND_IN = re.compile("[\U000f0000-\U0010ffff]")
QUOTED = re.compile(r'(?<![^\n\t;,|=:–—-])( *)"((?:[^"]|"")*+)"(?= *(?:[\n\t;,|=:–—-]|\Z))')
EXCELS_HINT = re.compile(r'"?sep=([,;|:=\t])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
ANKIS_LINE = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)")
NAMED = {",": "comma", ";": "semicolon", "|": "pipe", ":": "colon", "=": "equals", "\t": "tab", " ": "space"}
MARKDOWNS_RULE = re.compile(r"(?=.*\|)(?=.*-)[ |:-]+")
MARKDOWNS_FENCE = re.compile(r"```\w*")
LIST_MARK = re.compile(r" *(?:\(?\d{1,4}\)[ \t]*|\d{1,4}\.(?:[ \t]+|(?=[^\W\d]))|[a-z][.)][ \t]+|[-*•◦▪·][ \t]+)")
NUMBER_WITH_COMMA = re.compile(r"(?<![^, €$£-])\d+,\d+(?![^, %])")


@dataclass
class Lines:
    lines: list[str]
    quoted: list[str] = field(default_factory=list)

    def filled(self) -> list[str]:
        return [line for line in self.lines if line.strip(" \t;,|")]

    def fitting(self, names: tuple[str, ...]) -> list[str]:
        """The separators that split at least half of the lines."""
        lines = self.filled()
        return [name for name in names if 2 * sum(_splits(line, name) for line in lines) >= max(len(lines), 1)]

    def cells(self, line: str, name: str) -> list[str]:
        return [self._restored(cell.strip(" ")) for cell in _pieces(line, name)]

    def _restored(self, cell: str) -> str:
        def inside(found: re.Match[str]) -> str:
            return self.quoted[ord(found[0]) - FIRST_STAND_IN]

        if whole := STAND_IN.fullmatch(cell):
            return inside(whole).replace('""', '"')
        return STAND_IN.sub(lambda found: f'"{inside(found)}"', cell)


def split(text: str, separator: str = "") -> Table:
    """Every line is a row, the empty ones too, so that rows have the numbers that a spreadsheet gives them."""
    text = re.sub(r"\r\n?|[\x0b\x85\u2028\u2029]", "\n", STAND_IN.sub("", text.removeprefix("\ufeff")))
    text = re.sub("   +", "  ", re.sub(r"[^\S\t\n]", " ", text)).rstrip()
    if hint := EXCELS_HINT.match(text):
        separator, text = separator or NAMED[hint[1]], text[hint.end() :]
    found = _without_quotes(text)
    if len(found.lines) > MAX_LINES:
        raise too_many_rows()
    table = Table([])
    anki = _take_ankis_lines(found.lines)
    if named := anki.get("separator", "").lower():
        separator = separator or NAMED.get(named, named if named in SIGNS else "")
    for number, line in enumerate(found.lines):
        if MARKDOWNS_FENCE.fullmatch(line):
            found.lines[number] = ""
        elif MARKDOWNS_RULE.fullmatch(line):
            found.lines[number], separator = "", separator or "pipe"
            table.heading = table.heading or number
    if not anki:
        _take_list_marks(found)
    table.separator = name = separator if separator in LABELS else _separator(found, ask=separator == ASK)
    table.rows = [found.cells(line, name) for line in found.lines]
    table.stray_quotes = [
        number
        for number, line in enumerate(found.lines, 1)
        if any(piece.lstrip().startswith('"') and piece.count('"') % 2 for piece in _pieces(line, name))
    ]
    if name == "pipe":
        table.rows = [[_without_markdown(cell) for cell in row] for row in table.rows]
    if anki.get("html") == "true":
        table.rows = [[_without_html(cell) for cell in row] for row in table.rows]
    if "columns" in anki:
        table.rows[0], table.heading = found.cells(anki["columns"], name), 1
    table.labels = {int(value) - 1 for key, value in anki.items() if "column" in key and re.fullmatch(r"\d\d?", value)}
    return table


def _without_quotes(text: str) -> Lines:
    quoted: list[str] = []

    def put_aside(found: re.Match[str]) -> str:
        quoted.append(found[2])
        return found[1] + (chr(FIRST_STAND_IN + len(quoted) - 1) if found[2] else "")

    return Lines(QUOTED.sub(put_aside, text).split("\n"), quoted)


def _take_ankis_lines(lines: list[str]) -> dict[str, str]:
    settings = {}
    for number, line in enumerate(lines):
        if not (found := ANKIS_LINE.fullmatch(line)):
            break
        settings[found[1]], lines[number] = found[2].strip() or found[2][:1], ""
    return settings


def _take_list_marks(found: Lines) -> None:
    """Unless nothing would be left to split: in `1.⇥first`, the number is a card."""
    filled = found.filled()
    marks = [mark[0] for line in filled if (mark := _list_mark(line))]
    bare = Lines([line[mark.end() :] if (mark := _list_mark(line)) else line for line in found.lines])
    # `3. Oktober` is a date, unless its neighbours count on from it.
    numbers = [mark.strip() for mark in marks if re.fullmatch(r" *\d+\. *", mark)]
    if 2 * len(marks) <= len(filled) or (len(set(numbers)) > 1 and not count_up(numbers)):
        return
    if bare.fitting(USUAL) or not found.fitting(USUAL):
        found.lines = bare.lines


def _list_mark(line: str) -> re.Match[str] | None:
    if (number := re.match(r" *\d{1,4}\t(?=[^\t]*\Z)", line)) and any(
        _is_prose(line[number.end() :], sign) for sign in BETWEEN_WORDS
    ):
        return number
    return LIST_MARK.match(line)


def _pieces(line: str, name: str) -> list[str]:
    if name == "mixed":
        name = next((each for each in USUAL if _splits(line, each)), "none")
    # Whoever types a space after a comma has left it out of 1,000 on purpose.
    if name == "comma" and re.search(r", +[^ ,]", line):
        name = "comma_outside_numbers"
    return re.split(SIGNS[name], line)


def _splits(line: str, name: str) -> bool:
    return sum(bool(piece.strip()) for piece in _pieces(line, name)) > 1


def _separator(found: Lines, *, ask: bool) -> str:
    lines = found.filled()
    if ask:
        names = [name for name in LABELS if name == "none" or any(_splits(line, name) for line in lines)]
    else:
        names = list(dict.fromkeys(_candidates(found, lines)))
    readings: dict[str, Rows] = {}
    for name in names:
        if (rows := [found.cells(line, name) for line in lines]) not in readings.values():
            readings[name] = rows
    if len(readings) == 1:
        return names[0]
    shown = telling(list(readings.values()))
    answers = [Answer(name, str(LABELS[name]), sample(rows[at] for at in shown)) for name, rows in readings.items()]
    text = _("Row %(row)s can be split in more than one way. Which is right?")
    raise Question("separator", text % {"row": found.lines.index(lines[shown[0]]) + 1}, answers)


def _candidates(found: Lines, lines: list[str]) -> Iterator[str]:
    """One separator where the list leaves no doubt, or else those to choose from."""
    fitting = found.fitting(USUAL)
    if not fitting:
        yield from ["mixed"] * any(_splits(line, "mixed") for line in lines)
        yield from (*found.fitting(UNUSUAL), "none")
        return
    best, *rivals = _strongest(fitting, lines)
    yield from (best, *rivals)
    if best == "comma" and any(_may_cut_a_number(line) for line in lines):
        yield "comma_outside_numbers"
    # A line of one cell at the top is a title, whatever signs it has.
    first = next(index for index, line in enumerate(lines) if _splits(line, best))
    for line in lines[first:]:
        is_another = best in ("comma", "semicolon") and any(_is_prose(line, name) for name in ("equals", "dash"))
        if not rivals and (is_another or (not _splits(line, best) and _splits(line, "mixed"))):
            yield "mixed"


def _strongest(fitting: list[str], lines: list[str]) -> list[str]:
    if "tab" in fitting:
        return ["tab"]
    if "pipe" in fitting and any(" | " in line for line in lines):
        return ["pipe"]
    if "semicolon" in fitting:
        # As a spreadsheet writes them, and does so because its cells may hold commas.
        if not any(re.search("[;؛] ", line) for line in lines):
            return ["semicolon"]
        fitting = [name for name in fitting if name != "comma"]
    signs = [name for name in fitting if name in BETWEEN_WORDS]
    if len(signs) == 1 and "pipe" not in fitting:
        shared = [line for line in lines if any(_splits(line, name) for name in fitting if name not in signs)]
        if all(_is_prose(line, signs[0]) for line in shared):
            return signs
    return fitting


def _is_prose(line: str, sign: str) -> bool:
    """As in `rex, regis - king`: words, one sign between them, and commas only as a writer uses them."""
    sides = _pieces(line, sign)
    has_words = all(re.search(r"[^\W\d]{2}", side) for side in sides)
    return len(sides) == 2 and has_words and not re.search(r"\d|[,;،؛][^ ]", line)


def _may_cut_a_number(line: str) -> bool:
    return bool(NUMBER_WITH_COMMA.search(line)) and _splits(line, "comma_outside_numbers")


def _without_markdown(cell: str) -> str:
    return re.sub(r"\A(\*\*|__|[*_`])(.+)\1\Z", r"\2", cell).replace("\\|", "|")


def _without_html(cell: str) -> str:
    """Anki writes every < of the text itself as &lt;."""
    spaced = re.sub(r"</?(?:br|div|p|li)\b[^<>]*>|\[sound:[^\[\]]*\]", " ", cell)
    return html.unescape(re.sub(r"<[^<>]*>", "", spaced))
