"""Names: the only text that one player can show to a stranger."""

import re
import secrets
import unicodedata
from collections.abc import Collection
from functools import cache
from itertools import count

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models.player import MAX_NAME_LENGTH
from games.services.common import site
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

# Whole phrases, because most languages bend an adjective to its noun. None is an animal: a name stands beside
# whichever animal its player has.
MADE_UP_NAMES = (
    gettext_noop("Brave Comet"),
    gettext_noop("Sunny Daisy"),
    gettext_noop("Jolly Jelly"),
    gettext_noop("Happy Cloud"),
    gettext_noop("Clever Clover"),
    gettext_noop("Speedy Rocket"),
    gettext_noop("Dancing Leaf"),
    gettext_noop("Singing Kettle"),
    gettext_noop("Bouncy Ball"),
    gettext_noop("Cosy Mitten"),
    gettext_noop("Lucky Pebble"),
    gettext_noop("Merry Muffin"),
    gettext_noop("Sleepy Moon"),
    gettext_noop("Fluffy Pillow"),
    gettext_noop("Giggly Bubble"),
    gettext_noop("Nimble Kite"),
    gettext_noop("Friendly Giant"),
    gettext_noop("Dizzy Windmill"),
    gettext_noop("Proud Castle"),
    gettext_noop("Kind Wizard"),
    gettext_noop("Busy Tractor"),
    gettext_noop("Zippy Scooter"),
    gettext_noop("Tall Tower"),
    gettext_noop("Cool Snowflake"),
    gettext_noop("Golden Key"),
    gettext_noop("Little Lantern"),
    gettext_noop("Playful Wave"),
    gettext_noop("Purple Planet"),
    gettext_noop("Curious Captain"),
    gettext_noop("Dreamy Island"),
    gettext_noop("Cheerful Cherry"),
    gettext_noop("Shiny Marble"),
    gettext_noop("Flying Carpet"),
    gettext_noop("Wise Willow"),
    gettext_noop("Pink Balloon"),
    gettext_noop("Chatty Teapot"),
    gettext_noop("Tiny Volcano"),
    gettext_noop("Silver Star"),
    gettext_noop("Jumping Bean"),
    gettext_noop("Cuddly Cactus"),
    gettext_noop("Magic Crayon"),
    gettext_noop("Smiling Sun"),
    gettext_noop("Bright Rainbow"),
    gettext_noop("Helpful Hero"),
    gettext_noop("Waving Flag"),
    gettext_noop("Starry Night"),
    gettext_noop("Bold Pirate"),
    gettext_noop("Daring Sailor"),
)
# Enough for all who can ever have been in one class.
MADE_UP_NUMBERS = range(1, 8)


def clean_name(typed: str, *, filtered: bool = True) -> str:
    """The name as it will be shown, or a ValidationError. One with nothing to see in it comes back empty."""
    if len(typed) > MAX_TYPED_LENGTH or len(name := tidy_name(typed)) > MAX_NAME_LENGTH:
        raise ValidationError(_("A name can be 24 letters at most."), code="too_long")
    if filtered and is_rude(name):
        raise ValidationError(_("That name could upset someone. Please pick another."), code="rude")
    return name


def tidy_name(typed: str) -> str:
    """Without control and direction characters, stray spaces and towers of marks."""
    words = (_tidy_word(word) for word in typed.split())
    return " ".join(word for word in words if word)


def made_up_name(taken: Collection[str] = ()) -> str:
    """With a number once they have all been taken, as in a large class."""
    tiers = ([_numbered(_(name), number) for name in MADE_UP_NAMES] for number in count(1))
    folded = {each.casefold() for each in taken}
    return secrets.choice(
        next(filter(None, ([name for name in tier if name.casefold() not in folded] for tier in tiers)))
    )


def unlike(name: str, taken: Collection[str]) -> str:
    """The name or, if somebody has it, the name with a number: a teacher must be able to tell two Sams apart."""
    folded = {each.casefold() for each in taken}
    return next(each for number in count(1) if (each := _numbered(name, number)).casefold() not in folded)


def is_made_up(name: str) -> bool:
    return name in all_made_up_names()


def is_allowed(name: str, *, for_child: bool = False) -> bool:
    return is_made_up(name) or site.current().typed_names or (for_child and site.current().names_children)


@cache
def all_made_up_names() -> frozenset[str]:
    """In every language, since a name stays as it was given."""
    found: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.update(_numbered(_(name), number) for name in MADE_UP_NAMES for number in MADE_UP_NUMBERS)
    return frozenset(found)


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name[: MAX_NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"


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
