"""The committed translations are sound and current, and the check that says so can fail."""

import json
import re
import shutil
from contextlib import chdir

import pytest
from django.core.management import call_command
from django.test import override_settings
from django.utils import translation

from tests.support.catalogs import DIFFERS, HARMLESS, in_use, problems
from tests.support.languages import COMPLETE, DOMAINS, languages, messages, po_path
from tests.support.programs import program
from tests.support.servers import ROOT

SAMPLE = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "%(name)s wins!"
msgstr "%(name)s wint!"

msgid "The <em>quickest eye</em> wins."
msgstr "Het <em>snelste oog</em> wint."

msgid "Press Snap!"
msgstr "Druk op Snap!"

msgid "%(name)s has %(count)s card"
msgid_plural "%(name)s has %(count)s cards"
msgstr[0] "%(name)s heeft %(count)s kaart"
msgstr[1] "%(name)s heeft %(count)s kaarten"
"""
CARDS = 'ngettext("%(count)s card", "%(count)s cards", count)'


def run(command, folder, **options):
    program("xgettext")
    with chdir(folder), override_settings(LOCALE_PATHS=[folder / "locale"]):
        call_command(command, verbosity=0, **options)


def extracted(folder, language="nl"):
    run("makemessages", folder, locale=[language])
    return {path.stem: path for path in folder.glob(f"locale/{language}/*/*.po")}


def write(folder, sources):
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The source's strings by domain. From a copy, because Django writes a file beside each template that it reads."""
    copy = tmp_path_factory.mktemp("source")
    for name in ("games", "snapsite", "static", "templates"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("locale", "__pycache__"))
    return {domain: messages(path) for domain, path in extracted(copy).items()}


@pytest.mark.parametrize("language", languages())
def test_translations_are_sound_and_compiled_and_frisian_and_dutch_complete(language, marked, record_property):
    pages, scripts = used = [in_use(po_path(language, domain)) for domain in DOMAINS]
    done = sum(len(strings.keys() & marked[domain]) for domain, strings in zip(DOMAINS, used, strict=True))
    total = sum(map(len, marked.values()))
    record_property("translated", f"{language} {100 * done // total}% ({done} of {total})")
    found = [each for domain in DOMAINS for each in problems(po_path(language, domain), marked[domain])]
    found += [f"pages and scripts differ: {key[1]!r}" for key in pages if scripts.get(key, pages[key]) != pages[key]]
    faults = [each for each in found if language in COMPLETE or not each.startswith(HARMLESS)]
    assert not faults, "\n".join(["See docs/reference/languages.md.", *faults])


@pytest.mark.parametrize(
    ("before", "after", "problem"),
    [
        ('"%(name)s wint!"', '""', "untranslated"),
        ('"%(name)s heeft %(count)s kaarten"', '""', "empty plural form"),
        ('msgid "Press', '#, fuzzy\nmsgid "Press', "fuzzy"),
        ("%(count)s cards", "%(count)s old cards", "missing"),
        ('msgid "Press Snap!"', 'msgid "Press it"', "missing"),
        ('msgid "Press Snap!"', 'msgid "Press it"', "obsolete"),
        ("%(name)s wint", "%(naam)s wint", DIFFERS),
        ("%(name)s wint", "%(name) wint", DIFFERS),
        ("%(name)s wint", "%(name)s wint 100%", DIFFERS),
        ("%(count)s kaarten", "kaarten", DIFFERS),
        ('%(name)s heeft %(count)s kaart"', '%(count)s kaart"', DIFFERS),
        ("oog</em>", "oog", DIFFERS),
        ("<em>snelste oog</em>", "</em>snelste oog<em>", DIFFERS),
        ("Druk op Snap!", "Druk op Hap!", DIFFERS),
        ("Druk op Snap!", r"Druk op \"Snap!\"", DIFFERS),
        ("Druk op", "Tik op", "stale"),
    ],
)
def test_the_check_notices(tmp_path, before, after, problem):
    path = tmp_path / "locale/nl/LC_MESSAGES/django.po"
    write(tmp_path, {path: SAMPLE})
    run("compilemessages", tmp_path)
    strings = messages(path)
    assert problems(path, strings) == []
    path.write_text(SAMPLE.replace(before, after))
    assert any(found.startswith(problem) for found in problems(path, strings))


@pytest.mark.parametrize(
    ("language", "plurals", "faults"),
    [
        ("ar", ["لا بطاقات", "بطاقة واحدة", "بطاقتان", "%(count)s بطاقات", "%(count)s بطاقة", "%(count)s بطاقة"], 0),
        ("ar", ["لا بطاقات", "بطاقة واحدة", "بطاقتان", "بطاقات", "%(count)s بطاقة", "%(count)s بطاقة"], 1),
        # The first form is also that of 21.
        ("hr", ["jedna karta", "%(count)s karte", "%(count)s karata"], 1),
    ],
)
def test_a_new_languages_plural_form_may_spell_out_its_only_number(tmp_path, language, plurals, faults):
    write(tmp_path, {"games/view.py": CARDS})
    path = extracted(tmp_path, language)["django"]
    path.write_text(re.sub(r'msgstr\[(\d)] ""', lambda m: f'msgstr[{m[1]}] "{plurals[int(m[1])]}"', path.read_text()))
    run("compilemessages", tmp_path)
    assert problems(path, messages(path)) == [f"{DIFFERS}: '%(count)s card'"] * faults


def test_moving_a_string_down_its_file_changes_nothing(tmp_path):
    write(tmp_path, {"games/view.py": CARDS})
    before = extracted(tmp_path)["django"].read_text()
    write(tmp_path, {"games/view.py": f"\n\n{CARDS}"})
    assert extracted(tmp_path)["django"].read_text() == before
    assert "POT-Creation-Date" not in before


def test_every_way_of_marking_a_string_is_found_but_not_in_the_admin(tmp_path):
    sources = {
        "templates/page.html": """{% load i18n %}
              <p title="{% translate 'Title' %}">{% translate "100% fair" %} {{ day|date:_("j M") }}
            {% blocktranslate trimmed count n=2 context "pile" %}
              {{ n }} card
            {% plural %}{{ n }} cards{% endblocktranslate %}{% include "part.html" with text=_("Given") %}""",
        "templates/admin/page.html": '{% load i18n %}{% translate "For staff" %}',
        "games/admin/page.py": '_("For staff")',
        "games/view.py": 'NAMES = gettext_noop("Fox"), _("Two " "lines")',
        "static/js/page.js": """/'/.test(`${a ? `${gettext("Nested")}` : pgettext("key", 'A "B"')}`);
            ngettext(\n"One",\n"Many",\ncount); gettext(name);""",
    }
    write(tmp_path, sources)
    assert {domain: set(messages(path)) for domain, path in extracted(tmp_path).items()} == {
        "django": {
            *((None, text) for text in ["Title", "100%% fair", "j M", "Given", "Fox", "Two lines"]),
            ("pile", "%(n)s card", "%(n)s cards"),
        },
        "djangojs": {(None, "Nested"), ("key", 'A "B"'), (None, "One", "Many")},
    }


def test_xgettext_skips_none_of_the_scripts_strings(marked):
    """A reader of JavaScript that loses its way, in a template literal or a regular expression, does so silently."""
    scripts = "".join(path.read_text() for path in ROOT.glob("static/js/**/*.js"))
    text = r'\s*("(?:[^"\\]|\\.)*")'
    written = re.findall(rf"\bn?gettext\({text}", scripts) + re.findall(rf'pgettext\("[^"]*",{text}', scripts)
    assert set(map(json.loads, written)) == {key[1] for key in marked["djangojs"]}
    # games/web/site/catalog.py supplies these two.
    assert set(re.findall(r"""gettext\((?:"[^"]*", (?=[\w.]+\)))?([\w.]+)\)""", scripts)) == {"name", "outcome.ending"}


def test_the_strings_that_we_translate_for_django_are_still_djangos(marked):
    """Django's own German knows them all, so one that it does not know has been reworded."""
    listed = [key for key, each in marked["django"].items() if ("snapsite/django_messages.py", None) in each.locations]
    assert listed
    with override_settings(LOCALE_PATHS=[]), translation.override("de"):
        for _context, text, *plural in listed:
            assert (translation.ngettext(text, *plural, 1) if plural else translation.gettext(text)) != text
