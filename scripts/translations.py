"""Bring the translations up to date: `python scripts/translations.py`. docs/languages.md has the whole story.

Each language has one .po file. It is compiled into two catalogs, so that a browser is sent only the strings that the
JavaScript uses. Babel does the work, so nobody needs the gettext programs.
"""

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import django
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize, to_locale

ROOT = Path(__file__).resolve().parent.parent
LOCALES = ROOT / "snapsite" / "locale"
SOURCES = ["templates/**/*.html", "templates/**/*.txt", "games/**/*.py", "snapsite/**/*.py", "static/js/**/*.js"]
ENGLISH_ONLY = ("templates/admin/", "games/admin/", "games/migrations/")
KEYWORDS = {
    **{name: DEFAULT_KEYWORDS[name] for name in ("_", "gettext", "ngettext", "pgettext", "npgettext")},
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
# JavaScript translates a bot's name with gettext(name), so no literal there shows that it needs these.
ALSO_FOR_JAVASCRIPT = "games/models/seat.py"
JAVASCRIPT_CALL = re.compile(r"""\b[np]?gettext\((?:\s*(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'),?)+""")
# What a translation must keep as it is: placeholders, tags, the two calls, and what would end an HTML attribute.
FIXED = re.compile(r'%\(\w+\)[sd]|</?\w[^>]*>|Snap Pot!|Snap!|[%<>"]')

Key = tuple[str | None, str]


@dataclass
class Marked:
    """A string that the source marks for translation."""

    plural: str | None = None
    files: set[str] = field(default_factory=set)
    notes: set[str] = field(default_factory=set)

    def belongs_in(self, domain: str) -> bool:
        if domain == "djangojs":
            return any(name.endswith(".js") or name == ALSO_FOR_JAVASCRIPT for name in self.files)
        return any(not name.endswith(".js") for name in self.files)


def marked_strings(root: Path = ROOT) -> dict[Key, Marked]:
    """Every marked string by context and text, in the order of the source."""
    found: dict[Key, Marked] = {}
    for pattern in SOURCES:
        for path in sorted(root.glob(pattern)):
            name = path.relative_to(root).as_posix()
            if name.startswith(ENGLISH_ONLY):
                continue
            for context, (singular, *plural), note in _strings_in(path):
                marked = found.setdefault((context, singular), Marked())
                marked.plural = plural[0] if plural else marked.plural
                marked.files.add(name)
                marked.notes.update([note] if note else [])
    return found


def _strings_in(path: Path) -> Iterator[tuple[str | None, list[str], str]]:
    """The context, the English forms and the note for translators of each. Everything is read as Python."""
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        # Babel's own reader of JavaScript loses its way in nested template literals, and silently skips strings.
        source = "\n".join(f"{call})" for call in JAVASCRIPT_CALL.findall(source))
    elif path.suffix != ".py":
        # Django keeps the template's indentation, which Python would refuse.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    for _line, text, notes, context in extract("python", io.BytesIO(source.encode()), KEYWORDS, ["Translators:"]):
        yield context, _forms(text), " ".join(notes)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _key(message: Message) -> Key:
    return message.context, _forms(message.id)[0]


def languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def po_path(language: str, locales: Path = LOCALES) -> Path:
    return locales / to_locale(language) / "LC_MESSAGES" / "django.po"


class SteadyCatalog(Catalog):
    """Leaves dates and names out of the header, so that the same translations always give the same bytes."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale)),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
            ("Plural-Forms", self.plural_forms),
        ]


def _empty(language: str) -> Catalog:
    return SteadyCatalog(to_locale(language), header_comment="# See docs/languages.md.", fuzzy=False)


def _read(language: str, locales: Path) -> dict[Key, Message]:
    path = po_path(language, locales)
    catalog = read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), abort_invalid=True)
    return {_key(message): message for message in [*catalog.obsolete.values(), *catalog] if message.id}


def _merged(language: str, strings: dict[Key, Marked], known: dict[Key, Message]) -> Catalog:
    catalog = _empty(language)
    for (context, text), marked in strings.items():
        old = known.get((context, text), Message(text))
        forms = _forms(old.string) + [""] * catalog.num_plurals
        message = catalog.add(
            (text, marked.plural) if marked.plural else text,
            tuple(forms[: catalog.num_plurals]) if marked.plural else forms[0],
            locations=[(name, 0) for name in sorted(marked.files)],
            auto_comments=sorted(marked.notes),
            user_comments=old.user_comments,
            context=context,
        )
        if old.fuzzy or (any(forms) and _forms(old.id) != _forms(message.id)):
            message.flags.add("fuzzy")
    return catalog


def _compiled(language: str, strings: dict[Key, Marked], known: dict[Key, Message]) -> Iterator[tuple[str, bytes]]:
    for domain in ("django", "djangojs"):
        wanted = {key: marked for key, marked in strings.items() if marked.belongs_in(domain)}
        catalog = _empty(language)
        for message in _merged(language, wanted, known):
            # A string left out shows in English, where a broken placeholder would break its page.
            if message.id and not _fault(message):
                catalog[message.id] = message
        output = io.BytesIO()
        write_mo(output, catalog)
        yield f"{domain}.mo", output.getvalue()


def _fault(message: Message) -> str | None:
    english, translated = _forms(message.id), _forms(message.string)
    if not all(translated):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    for index, text in enumerate(translated):
        original = english[min(index, len(english) - 1)]
        allowed = [original, english[-1]]
        if not any(_fixed_parts(text) == _fixed_parts(form) for form in allowed):
            return "placeholder, tag or call differs"
    return None


def _fixed_parts(text: str) -> tuple[Counter[str], list[str]]:
    """What must match between a string and its translation. Placeholders may change places, but tags may not."""
    parts = FIXED.findall(text)
    return Counter(parts), [part for part in parts if part.startswith("<")]


def update(language: str, strings: dict[Key, Marked], locales: Path = LOCALES) -> None:
    """Rewrite the .po file to hold exactly these strings, and compile it."""
    path, known = po_path(language, locales), _read(language, locales)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalog = _merged(language, strings, known)
    # A reworded string's old translation is kept as a comment, until somebody has reused or deleted it.
    for (context, text), old in known.items():
        if (context, text) not in strings and any(_forms(old.string)):
            catalog.obsolete[(text, context) if context else text] = old
    output = io.BytesIO()
    write_po(output, catalog, width=120, include_lineno=False)
    path.write_bytes(output.getvalue().rstrip() + b"\n")
    for name, content in _compiled(language, strings, known):
        path.with_name(name).write_bytes(content)


def problems(language: str, strings: dict[Key, Marked], locales: Path = LOCALES) -> list[str]:
    """Everything that stands between this language's files and a complete translation."""
    known = _read(language, locales)
    found = [f"obsolete: {key[1]!r}" for key in known if key not in strings]
    for message in _merged(language, strings, known):
        if message.id and (fault := _fault(message) if _key(message) in known else "missing"):
            found.append(f"{fault}: {_key(message)[1]!r}")
    for name, content in _compiled(language, strings, known):
        path = po_path(language, locales).with_name(name)
        if not path.exists() or path.read_bytes() != content:
            found.append(f"stale: {name}")
    return found


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "snapsite.settings")
    django.setup()
    strings = marked_strings()
    complete = True
    for language in languages():
        update(language, strings)
        found = problems(language, strings)
        print(f"{po_path(language).relative_to(ROOT)}: {len(strings)} strings, {len(found)} to fix", *found, sep="\n  ")
        complete = complete and not found
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
