"""Finds slurs and obscenities in a name, through light disguises: 5h1t, f.u.c.k, fuuuck, ｆｕｃｋ, a Cyrillic с."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from games.services.common import vocabulary

# Letters that decomposition leaves alone and that pass for Latin ones.
LOOKALIKES = str.maketrans("авекмнорстухіѕјԁαβεηικνορτυχøłđıƒ¢€£", "abekmhopctyxisjdabenikvoptuxoldifcel")
# Spellings that are used for one another, Persian keyboards' letters, and the tatweel, which only stretches a word.
VARIANTS = str.maketrans({"ß": "ss", "ـ": ""}) | str.maketrans("ةىٱیکہھ", "هيايكهه")
SYMBOLS = "🖕卐"
STAND_INS = {
    "a": "4@*",
    "b": "8",
    "e": "3*",
    "g": "69",
    "i": "1!|*",
    "l": "1|",
    "o": "0*",
    "s": "5$",
    "t": "7+",
    "u": "v*",
}
SIGNS = "0-9@$!|+*"
STYLED_LETTER = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|(?:CIRCLED|SQUARED) LATIN CAPITAL LETTER|SYMBOL LETTER) (.)$"
)


def _spellings(word: str) -> str:
    # A doubled letter turns a short word into somebody's name (Tiit, Luul), so there it takes three to be a stretch.
    stretch = "{0}+" if len(word) > 3 else "{0}(?:{0}{0}+)?"
    return "".join(stretch.format(f"[{letter}{STAND_INS.get(letter, '')}]") for letter in word)


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(_spellings, words))})"


def _plain(name: str) -> str:
    """Without accents, vowel marks, joiners and fancy lettering."""
    letters = []
    for character in unicodedata.normalize("NFKD", name):
        if styled := STYLED_LETTER.search(unicodedata.name(character, "")):
            letters.append(styled[1])
        elif unicodedata.category(character) not in ("Mn", "Me", "Cf"):
            letters.append(character)
    return "".join(letters).translate(VARIANTS)


def _listed(kind: str) -> list[str]:
    return [_plain(word.lower()) for each in vocabulary.of_all() for word in getattr(each.rude, kind)]


def _literally(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, words))})"


_COMPANION = _literally(_listed("companions"))
_GIVEN_NAME = _literally(name for each in vocabulary.of_all() for name in each.rude.given_names)
_DOUBTFUL = f"{_any_of(_listed('doubtful'))}s?"
_WORD = f"{_any_of(_listed('words'))}s?"
_COMPOUND = f"{_COMPANION}+(?:{_WORD}|{_DOUBTFUL}){_COMPANION}*|(?:{_WORD}|{_DOUBTFUL})(?:{_COMPANION}|{_WORD})+s?"
ANYWHERE = _any_of(_listed("anywhere"))
WHOLE = f"[{SIGNS}]*(?:{_WORD}|{_COMPOUND})[{SIGNS}]*"
SPLIT = f"{ANYWHERE}(?:s|er|ing)?|{_COMPOUND}"
# These take a fifth of a second to compile, which a process that never reads a name need not spend.
_compiled = cache(re.compile)
INNOCENT = re.compile(rf"\b{_literally(_listed('innocent'))}s?\b", re.IGNORECASE)
GIVEN_NAME = re.compile(rf"(?<![^\W\d]){_GIVEN_NAME}(?![^\W\d])", re.IGNORECASE)


def is_rude(name: str) -> bool:
    if any(symbol in name for symbol in SYMBOLS):
        return True
    without_given_names = GIVEN_NAME.sub(" ", unicodedata.normalize("NFC", name))
    return any(map(_holds_rude_word, _readings(without_given_names))) or any(map(_joins_up_rudely, _readings(name)))


def _readings(name: str) -> Iterator[list[str]]:
    """The name as words: a capital may start a new one or not, and a digit may be a letter or a gap."""
    name = INNOCENT.sub(" ", _plain(name))
    for text in {name, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)}:
        latin = text.lower().translate(LOOKALIKES)
        yield re.findall(rf"(?:[^\W_]|[{SIGNS}])+", latin)
        yield re.findall(r"[^\W\d_]+", latin)


def _holds_rude_word(words: list[str]) -> bool:
    spelled_out = ["".join(run) for single, run in groupby(words, key=lambda word: len(word) == 1) if single]
    anywhere, whole = _compiled(ANYWHERE), _compiled(WHOLE)
    return any(_has_letters(word) and (anywhere.search(word) or whole.fullmatch(word)) for word in words + spelled_out)


def _joins_up_rudely(words: list[str]) -> bool:
    """Across a gap only the unmistakable counts: Ana L. is a child in a class with two Anas."""
    runs = ("".join(words[start:end]) for start in range(len(words)) for end in range(start + 2, len(words) + 1))
    return any(_has_letters(run) and _compiled(SPLIT).fullmatch(run) for run in runs)


def _has_letters(word: str) -> bool:
    return any(character.isalpha() for character in word)
