"""Everything that can stand between a .po file and a whole, current and compiled translation."""

import gettext
import io
import subprocess
from collections import Counter

from tests.support.languages import FIXED, forms, messages
from tests.support.programs import program

DIFFERS = "placeholder, tag or call differs"
# With these a page shows English, or nothing changes.
HARMLESS = ("missing", "obsolete", "untranslated", "fuzzy")
COUNTS = range(1000)
# A plural form for no more numbers than this, as for Arabic's "two cards", may spell its number out.
FEW = 2
# The placeholders that hold the number of a plural.
NUMBERS = ("count", "wins", "watchers", "stars", "draws", "pairs", "limit_value")


def problems(path, marked):
    """`marked` holds the source's strings, as `messages` names them."""
    known = messages(path)
    compiled = _catalog(subprocess.run([program("msgfmt"), "-o", "-", path], capture_output=True).stdout)
    uses = Counter(map(compiled.plural, COUNTS))
    found = [f"missing: {key[1]!r}" for key in marked if key not in known]
    found += [f"obsolete: {key[1]!r}" for key in known if key not in marked]
    found += [f"{fault}: {key[1]!r}" for key, message in known.items() if (fault := _fault(message, uses))]
    mo = path.with_suffix(".mo")
    # Not byte for byte, which would differ between versions of gettext.
    if not mo.exists() or _catalog(mo.read_bytes())._catalog != compiled._catalog:
        found.append(f"stale: {mo.name}")
    return found


def in_use(path):
    """The translations that a page shows."""
    return {key: each.string for key, each in messages(path).items() if all(forms(each.string)) and not each.fuzzy}


def _catalog(content):
    assert content, "msgfmt cannot read the file: `compilemessages` says why."
    return gettext.GNUTranslations(io.BytesIO(content))


def _fault(message, uses):
    english, translated = forms(message.id), forms(message.string)
    if not any(translated):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    if not all(translated):
        # gettext would show nothing for those numbers.
        return "empty plural form"
    for index, text in enumerate(translated):
        # English spells out "one" too, but a form that also serves 21 and 31 cannot.
        spelt_out = message.pluralizable and uses[index] <= FEW
        if not any(_keeps(text, original, spelt_out) for original in (english if spelt_out else english[-1:])):
            return DIFFERS
    return None


def _keeps(text, original, spelt_out):
    """Placeholders may change places, but tags may not."""
    ours, theirs = FIXED.findall(text), FIXED.findall(original)
    if spelt_out:
        theirs = [part for part in theirs if part in ours or part[2:-2] not in NUMBERS]
    return Counter(ours) == Counter(theirs) and _tags(ours) == _tags(theirs)


def _tags(parts):
    return [part for part in parts if part.startswith("<")]
