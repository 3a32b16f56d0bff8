"""Names: the only text that one player can show to a stranger."""

import re
import secrets
import unicodedata
from collections.abc import Collection
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models.player import MAX_NAME_LENGTH
from games.services import site
from games.services.people.rudeness import is_rude

# Nothing this long tidies down to a name, and normalising a long run of marks takes quadratic time.
MAX_TYPED_LENGTH = 1000
# Tibetan, Burmese and pointed Hebrew put up to four marks on a letter; accents on Latin letters stop at two.
MAX_MARKS = 4
ACCENT = "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]"
# Persian, the Indic scripts, Mongolian and emoji are spelled with these.
JOINERS = "\u200c\u200d\u180e"
# Not controls by their category, yet they draw nothing.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\ufdd0-\ufdef\uffa0\ufff0-\ufffc\ufffe\uffff"
    "\U0001d159\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
# The flags of England, Scotland and Wales are the one honest use of the invisible tag characters.
FLAG_OR_CHARACTER = re.compile("\U0001f3f4\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f|.")

# Whole phrases, because Dutch and Frisian bend an adjective to its noun.
MADE_UP_NAMES = (
    gettext_noop("Brave Panda"),
    gettext_noop("Sunny Koala"),
    gettext_noop("Jolly Tiger"),
    gettext_noop("Happy Hippo"),
    gettext_noop("Clever Cat"),
    gettext_noop("Speedy Snail"),
    gettext_noop("Dancing Duck"),
    gettext_noop("Singing Whale"),
    gettext_noop("Bouncy Bunny"),
    gettext_noop("Cosy Bear"),
    gettext_noop("Lucky Llama"),
    gettext_noop("Merry Monkey"),
    gettext_noop("Sleepy Sloth"),
    gettext_noop("Fluffy Lamb"),
    gettext_noop("Giggly Goat"),
    gettext_noop("Nimble Mouse"),
    gettext_noop("Friendly Dragon"),
    gettext_noop("Dizzy Dolphin"),
    gettext_noop("Proud Peacock"),
    gettext_noop("Kind Camel"),
    gettext_noop("Busy Bee"),
    gettext_noop("Zippy Zebra"),
    gettext_noop("Tall Giraffe"),
    gettext_noop("Cool Penguin"),
    gettext_noop("Golden Fish"),
    gettext_noop("Little Lion"),
    gettext_noop("Playful Puppy"),
    gettext_noop("Purple Pony"),
    gettext_noop("Curious Crab"),
    gettext_noop("Dreamy Deer"),
    gettext_noop("Cheerful Chick"),
    gettext_noop("Shiny Beetle"),
    gettext_noop("Flying Squirrel"),
    gettext_noop("Wise Turtle"),
    gettext_noop("Pink Flamingo"),
    gettext_noop("Chatty Parrot"),
    gettext_noop("Tiny Elephant"),
    gettext_noop("Silver Wolf"),
    gettext_noop("Jumping Kangaroo"),
    gettext_noop("Cuddly Hedgehog"),
    gettext_noop("Magic Unicorn"),
    gettext_noop("Smiling Shark"),
    gettext_noop("Rainbow Butterfly"),
    gettext_noop("Helpful Hamster"),
    gettext_noop("Waving Octopus"),
    gettext_noop("Starry Moth"),
    gettext_noop("Bold Beaver"),
    gettext_noop("Daring Dino"),
)


def clean_name(typed: str) -> str:
    """The name as it will be shown, or a ValidationError. One with nothing to see in it comes back empty."""
    if len(typed) > MAX_TYPED_LENGTH or len(name := tidy_name(typed)) > MAX_NAME_LENGTH:
        raise ValidationError(_("A name can be 24 letters at most."), code="too_long")
    if is_rude(name):
        raise ValidationError(_("That name could upset someone. Please pick another."), code="rude")
    return name


def tidy_name(typed: str) -> str:
    """Without control and direction characters, stray spaces and towers of marks."""
    words = (_tidy_word(word) for word in typed.split())
    return " ".join(word for word in words if word)


def made_up_name(taken: Collection[str] = ()) -> str:
    """`taken` are the names at the table, of which there are always fewer than there are to choose from."""
    return secrets.choice([name for name in map(_, MADE_UP_NAMES) if name not in taken])


def is_made_up(name: str) -> bool:
    return name in all_made_up_names()


def is_allowed(name: str) -> bool:
    return is_made_up(name) or site.current().typed_names


@cache
def all_made_up_names() -> frozenset[str]:
    """In every language, since a name stays as it was given."""
    found: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.update(map(_, MADE_UP_NAMES))
    return frozenset(found)


def _tidy_word(word: str) -> str:
    drawn = "".join(piece for piece in FLAG_OR_CHARACTER.findall(word) if len(piece) > 1 or _is_drawn(piece))
    kept, marks = "", 0
    for character in unicodedata.normalize("NFC", drawn):
        if character in JOINERS:
            # A joiner needs something to join, and does nothing between plain Latin letters.
            keep = bool(kept) and not kept[-1].isascii() and kept[-1] not in JOINERS
        elif unicodedata.category(character) in ("Mn", "Me"):
            marks += 1
            keep = bool(kept) and marks <= (2 if re.match(ACCENT, character) else MAX_MARKS)
        else:
            keep, marks = True, 0
        if keep:
            kept += character
    return unicodedata.normalize("NFC", kept)


def _is_drawn(character: str) -> bool:
    """Unassigned characters pass: a phone knows emoji that this Python has not heard of."""
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co")
    return character in JOINERS or not (is_control or BLANK.match(character))
