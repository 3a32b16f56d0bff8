"""The decks that every site has, and what pages say of them."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from games.engine.deck import PICTURE_NAMES, PICTURES, PLAYING_CARDS, Deck, Face
from games.services.common import locales, vocabulary
from games.services.decks import teaching

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Entry(NamedTuple):
    deck: Deck
    title: "StrOrPromise"
    about: "StrOrPromise"
    from_age: int
    # The texts of the pair that stands for it.
    sample: tuple[str, str]
    # That of its words, if it teaches any.
    language: str = ""


def _words(language: str) -> Entry:
    own = vocabulary.of(language)
    deck = teaching.words(language, own.pictures)

    def title() -> str:
        if get_language() == settings.LANGUAGE_CODE:
            return deck.title
        # Translators: The name of a language, as in a list of them: "Deutsch", "allemand".
        return gettext("Words in %(language)s") % {"language": locales.current().languages[language.partition("-")[0]]}

    word = own.sample or own.pictures[PICTURE_NAMES.split().index("Cat")]
    sample = (f"Picture: {PICTURE_NAMES.lower().split()[own.pictures.index(word)]}", word)
    return Entry(deck, lazy(title, str)(), _("A picture and its word."), 6, sample, language)


CATALOGUE = {
    entry.deck.key: entry
    for entry in [
        Entry(PLAYING_CARDS, _("Playing cards"), _("Two cards of one rank."), 5, ("7", "7")),
        Entry(PICTURES, _("Pictures"), _("Two of the same picture."), 3, ("Fish", "Fish")),
        Entry(teaching.counting(), _("Counting"), _("Dots and their number, up to 10."), 4, ("5 dots", "5")),
        Entry(teaching.letters(), _("Letters"), _("A capital and its small letter."), 4, ("A", "a")),
        Entry(teaching.bonds(10, 2500), _("Make 10"), _("Two numbers that make 10."), 5, ("3", "7")),
        Entry(teaching.bonds(20, 3000), _("Make 20"), _("Two numbers that make 20."), 6, ("8", "12")),
        *(_words(code) for code, _name in settings.LANGUAGES if vocabulary.of(code).pictures),
        Entry(teaching.clocks(), _("Clocks"), _("A clock and its time."), 7, ("Short on 3, long on 12", "3:00")),
        Entry(
            teaching.times(),
            _("Times tables"),
            _("A product and its answer, or two equal products."),
            7,
            ("56", "7 × 8"),
        ),
        Entry(
            teaching.fractions(),
            _("Fractions"),
            _("Equal fractions, shapes, decimals and percentages."),
            9,
            ("3/4", "3 of 4 parts shaded"),
        ),
    ]
}
DECKS = {key: entry.deck for key, entry in CATALOGUE.items()}


def listed() -> list[Entry]:
    """For this reader: their own language's words before the English, and other languages' at the end."""
    entries = list(CATALOGUE.values())
    words = iter(sorted((each for each in entries if each.language), key=lambda each: each.language != get_language()))
    return sorted((next(words) if each.language else each for each in entries), key=lambda each: is_foreign(each.deck))


def is_foreign(deck: Deck) -> bool:
    """Words in neither the reader's language nor English."""
    return deck.key in CATALOGUE and CATALOGUE[deck.key].language not in ("", get_language(), settings.LANGUAGE_CODE)


@lru_cache(maxsize=32)
def find(key: str) -> Deck | None:
    """`times-2-5-10` is the times deck with those tables."""
    name, *tables = key.split("-")
    if name == "times" and tables and set(tables) <= set(map(str, teaching.TABLES)):
        return teaching.times([int(table) for table in tables])
    return DECKS.get(key)


def is_ours(deck: Deck) -> bool:
    ours = find(deck.key)
    return ours is not None and (ours.title, ours.cards) == (deck.title, deck.cards)


def sample_of(deck: Deck) -> list[Face]:
    """A pair to show."""
    if deck.key not in CATALOGUE:
        return [deck.cards[card] for card in next(iter(deck.groups.values()))[:2]]
    return [face for face in deck.cards.values() if face.text in CATALOGUE[deck.key].sample][:2]


def title_of(deck: Deck) -> str:
    return title_for(deck.key, deck.title)


def title_for(key: str, title: str) -> str:
    """In the reader's language if it is ours. A copy from a file may only claim to be."""
    name, *tables = key.split("-")
    if name not in CATALOGUE or CATALOGUE[name].deck.title != title:
        return title
    return f"{CATALOGUE[name].title}: {', '.join(tables)}" if tables else str(CATALOGUE[name].title)
