"""The committed translations are whole and current, and the check that says so can fail."""

import re

import pytest
from django.utils import translation

from scripts import translations
from scripts.translations import Marked, languages, marked_strings, po_path, problems, update

WINS = "%(name)s wins!"
SAMPLE = {
    (None, WINS): Marked(files={"page.js"}),
    (None, "The <em>quickest eye</em> wins."): Marked(files={"page.html"}),
    (None, "Press Snap!"): Marked(files={"page.html"}),
    (None, "%(count)s card"): Marked("%(count)s cards", {"page.py"}),
}
SAMPLE_PO = """
msgid "%(name)s wins!"
msgstr "%(name)s wint!"

msgid "The <em>quickest eye</em> wins."
msgstr "Het <em>snelste oog</em> wint."

msgid "Press Snap!"
msgstr "Druk op Snap!"

msgid "%(count)s card"
msgid_plural "%(count)s cards"
msgstr[0] "%(count)s kaart"
msgstr[1] "%(count)s kaarten"
"""
DIFFERS = "placeholder, tag or call differs"


@pytest.fixture(scope="module")
def strings():
    return marked_strings()


@pytest.fixture
def sample(tmp_path):
    path = po_path("nl", tmp_path)
    path.parent.mkdir(parents=True)
    path.write_text(SAMPLE_PO)
    update("nl", SAMPLE, tmp_path)
    assert problems("nl", SAMPLE, tmp_path) == []
    return path


@pytest.mark.parametrize("language", languages())
def test_every_string_is_translated_and_compiled(language, strings):
    found = problems(language, strings)
    assert not found, "\n".join(["Run scripts/translations.py, and see docs/languages.md.", *found])


@pytest.mark.parametrize(
    ("before", "after", "problem"),
    [
        ('"%(name)s wint!"', '""', "untranslated"),
        ('"%(count)s kaarten"', '""', "untranslated"),
        ('msgid "Press', '#, fuzzy\nmsgid "Press', "fuzzy"),
        ('msgid_plural "%(count)s cards"', 'msgid_plural "%(count)s old cards"', "fuzzy"),
        ('msgid "Press Snap!"', 'msgid "Press it"', "missing"),
        ('msgid "Press Snap!"', 'msgid "Press it"', "obsolete"),
        ("%(name)s wint", "%(naam)s wint", DIFFERS),
        ("%(name)s wint", "%(name) wint", DIFFERS),
        ("%(name)s wint", "%(name)s wint 100%", DIFFERS),
        ("%(count)s kaarten", "kaarten", DIFFERS),
        ("oog</em>", "oog", DIFFERS),
        ("<em>snelste oog</em>", "</em>snelste oog<em>", DIFFERS),
        ("Druk op Snap!", "Druk op Hap!", DIFFERS),
        ("Druk op Snap!", r"Druk op \"Snap!\"", DIFFERS),
        ("%(name)s wint", "%(name)s won", "stale: djangojs.mo"),
        ("Druk op", "Tik op", "stale: django.mo"),
    ],
)
def test_the_check_notices(sample, tmp_path, before, after, problem):
    sample.write_text(sample.read_text().replace(before, after))
    assert any(found.startswith(problem) for found in problems("nl", SAMPLE, tmp_path))


def test_a_broken_translation_is_not_compiled(sample, tmp_path):
    sample.write_text(sample.read_text().replace("%(name)s wint", "%(naam)s wint"))
    update("nl", SAMPLE, tmp_path)
    assert b"naam" not in sample.with_name("djangojs.mo").read_bytes()


def test_rewording_a_string_keeps_its_old_translation_in_sight(sample, tmp_path):
    reworded = {(None, "%(name)s has won!") if key == (None, WINS) else key: each for key, each in SAMPLE.items()}
    update("nl", reworded, tmp_path)
    assert '#~ msgstr "%(name)s wint!"' in sample.read_text()
    assert problems("nl", reworded, tmp_path) == [f"obsolete: {WINS!r}", "untranslated: '%(name)s has won!'"]


def test_a_new_language_gets_a_file_with_its_own_plural_forms(tmp_path):
    update("pl", SAMPLE, tmp_path)
    assert 'msgstr[2] ""' in po_path("pl", tmp_path).read_text()
    assert len(problems("pl", SAMPLE, tmp_path)) == len(SAMPLE)


def test_every_way_of_marking_a_string_is_found(tmp_path):
    sources = {
        "templates/page.html": """{% load i18n %}
              <p title="{% translate 'Title' %}">{% translate "100% fair" %} {{ day|date:_("j M") }}
            {% blocktranslate trimmed count n=2 context "pile" %}
              {{ n }} card
            {% plural %}{{ n }} cards{% endblocktranslate %}{% include "part.html" with text=_("Given") %}""",
        "templates/admin/page.html": '{% load i18n %}{% translate "For staff" %}',
        "games/view.py": 'NAMES = gettext_noop("Fox"), _("Two " "lines")',
        "static/js/page.js": """/'/.test(`${a ? `${gettext("Nested")}` : pgettext("key", 'A "B"')}`);
            ngettext(\n"One",\n"Many",\ncount); gettext(name);""",
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    assert {key: marked.plural for key, marked in marked_strings(tmp_path).items()} == {
        **{(None, text): None for text in ["Title", "100%% fair", "j M", "Given", "Fox", "Two lines", "Nested"]},
        ("pile", "%(n)s card"): "%(n)s cards",
        ("key", 'A "B"'): None,
        (None, "One"): "Many",
    }


def test_javascript_translates_only_literals_and_the_names_of_bots():
    scripts = "".join(path.read_text() for path in translations.ROOT.glob("static/js/**/*.js"))
    assert set(re.findall(r"""gettext\(\s*([^"'\s][^)]*)""", scripts)) <= {"name"}


def test_the_strings_that_we_translate_for_django_are_still_djangos(strings):
    """Django's German knows them all, so one that it does not know has been reworded."""
    listed = [(text, each.plural) for (_, text), each in strings.items() if "snapsite/django_messages.py" in each.files]
    assert listed
    with translation.override("de"):
        for text, plural in listed:
            assert (translation.ngettext(text, plural, 1) if plural else translation.gettext(text)) != text
