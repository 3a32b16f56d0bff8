"""A text file's letters. Only Unicode says which they are: for the rest, chardet ranks the readings."""

import codecs
import re
from contextlib import suppress

import chardet
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.services.decks.lists.draft import MAX_LINES
from games.services.decks.lists.questions import Answer, Question, Rows, sample, telling

WESTERN = "windows-1252"
# What spreadsheets save "CSV" in, round the world.
ENCODINGS = {
    WESTERN: gettext_lazy("Western European"),
    "windows-1250": gettext_lazy("Central European"),
    "windows-1251": gettext_lazy("Cyrillic"),
    "windows-1253": gettext_lazy("Greek"),
    "windows-1254": gettext_lazy("Turkish"),
    "windows-1255": gettext_lazy("Hebrew"),
    "windows-1256": gettext_lazy("Arabic"),
    "windows-1257": gettext_lazy("Baltic"),
    "macroman": "Macintosh",
    "cp850": "MS-DOS",
    "cp874": gettext_lazy("Thai"),
    "cp932": gettext_lazy("Japanese"),
    "cp949": gettext_lazy("Korean"),
    "gb18030": gettext_lazy("Simplified Chinese"),
    "big5": gettext_lazy("Traditional Chinese"),
}
LATIN = (WESTERN, "windows-1250", "windows-1254", "windows-1257")
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
NOT_TEXT = re.compile("[\0-\x08\x80-\x9f]")


def decode(data: bytes, encoding: str = "") -> str:
    """On a short list chardet can take č for è, so its first choice stands only if all of LATIN agree with it."""
    if encoding:
        likely = [encoding]
    else:
        found = chardet.detect_all(data, ignore_threshold=True, include_encodings=[*UNICODE, *ENCODINGS])
        likely = [each["encoding"].lower() for each in found if each["encoding"]]
        # A few letters of UTF-8 are also valid in most of the others, and never the other way round.
        for name in ("utf-8", *(each for each in likely[:1] if each in UNICODE)):
            if (text := _read(data, name)) is not None:
                return text
        ours = {codecs.lookup(name).name: name for name in ENCODINGS}
        likely = [ours[name] for each in likely if (name := codecs.lookup(each).name) in ours] + list(ENCODINGS)
    readings: dict[str, str] = {}
    for name in likely:
        if (text := _read(data, name)) is not None:
            readings.setdefault(text, name)
    if not readings:
        raise ValidationError(_("This file cannot be read as text. Save it as .xlsx, .ods or “CSV UTF-8”."))
    best = next(iter(readings))
    if encoding or all(_read(data, name) == best for name in LATIN):
        return best
    if western := _read(data, WESTERN):
        readings[western] = WESTERN
    rows = [_odd_rows(text) for text in readings]
    shown = telling(rows)
    answers = [
        Answer(name, str(ENCODINGS[name]), sample(odd[at] for at in shown))
        for name, odd in zip(readings.values(), rows, strict=True)
    ]
    raise Question("encoding", _("This file does not say which letters it uses. Which of these looks right?"), answers)


def _read(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeError):
        if not NOT_TEXT.search(text := data.decode(encoding)):
            return text
    return None


def _odd_rows(text: str) -> Rows:
    return [[line] for line in text.splitlines()[:MAX_LINES] if not line.isascii()]
