"""The cards of the decks that teach. static/js/table/decks/ has their drawings."""

from collections import defaultdict
from collections.abc import Callable, Collection
from fractions import Fraction

from django.utils.translation import get_language_info, to_locale

from games.engine.cards import RANKS
from games.engine.deck import PICTURE_NAMES, Deck, Face, make_deck

TABLES = range(2, 13)
USUAL_TABLES = range(2, 11)
CONFUSED_LETTERS = "bd bp dq pq gq mn nu hn mw uv vw vy ij ce ef ft kx sz oq"


def counting() -> Deck:
    groups = [[(f"{count} dot{'s' * (count > 1)}", f"dots:{count}"), str(count)] for count in range(1, 11)]
    one_out = _unlike_kinds(lambda one, other: abs(one.group - other.group) == 1)
    return make_deck("counting", "Counting", groups, pace_ms=2500, near=one_out)


def bonds(total: int, pace_ms: int) -> Deck:
    groups = [[str(part), str(total - part)] for part in range(total // 2 + 1)]

    def one_out(one: Face, other: Face) -> bool:
        return abs(int(one.text) + int(other.text) - total) == 1

    return make_deck(f"bonds{total}", f"Make {total}", groups, pace_ms=pace_ms, near=one_out, sum=total)


def times(tables: Collection[int] = USUAL_TABLES) -> Deck:
    """Each table runs from 2 to 10, or up to the highest table that is chosen."""
    chosen = sorted(set(tables))
    products = defaultdict(list)
    for table in chosen:
        for count in range(2, max(10, *chosen) + 1):
            products[count * table].append(f"{count} × {table}")

    def a_step_out(product: Face, value: Face) -> bool:
        if "×" not in product.text or "×" in value.text:
            return False
        count, table = map(int, product.text.split("×"))
        return abs(count * table - int(value.text)) in (1, 2, count, table)

    key = "times" if chosen == list(USUAL_TABLES) else "-".join(["times", *map(str, chosen)])
    groups = [[str(value), *products[value]] for value in sorted(products)]
    return make_deck(key, "Times tables", groups, pace_ms=4000, near=a_step_out)


def fractions() -> Deck:
    written = ["1/2 2/4", "1/4 2/8", "3/4 6/8", "1/3 2/6", "2/3 4/6", "1/5 2/10", "2/5 4/10", "4/5 8/10", "1/10"]
    amounts = [Fraction(ways.split()[0]) for ways in written]
    groups = []
    for ways, amount in zip(written, amounts, strict=True):
        faces: list[str | tuple[str, str]] = [(way, f"fraction:{way}") for way in ways.split()]
        faces.append((f"{amount.numerator} of {amount.denominator} parts shaded", f"shape:{amount}"))
        if (amount * 100).denominator == 1:
            faces += [(str(float(amount)), f"decimal:{float(amount)}"), f"{amount * 100}%"]
        groups.append(faces)

    def tempting(one: Face, other: Face) -> bool:
        """Close in size, or read off the denominator: 1/4 and 0.4."""
        first, second = amounts[one.group], amounts[other.group]
        return abs(first - second) <= Fraction(1, 10) or second == Fraction(first.denominator, 10)

    return make_deck("fractions", "Fractions", groups, pace_ms=4000, near=tempting)


def clocks() -> Deck:
    moments = [(hour, minute) for hour in range(1, 13) for minute in (0, 15, 30, 45)]
    groups = []
    for hour, minute in moments:
        hands = f"Short {'past' if minute else 'on'} {hour}, long on {minute // 5 or 12}"
        groups.append([(hands, f"clock:{hour}:{minute:02}"), f"{hour}:{minute:02}"])

    def misread(one: Face, other: Face) -> bool:
        """The hour that the short hand is heading for, or "to" for "past"."""
        (hour, minute), second = moments[one.group], moments[other.group]
        return second in [(hour % 12 + 1, minute), (hour, (minute + 30) % 60)]

    return make_deck("clocks", "Clocks", groups, pace_ms=4000, near=_unlike_kinds(misread))


def letters() -> Deck:
    groups = [[(way, f"letter:{way}") for way in (letter.upper(), letter)] for letter in "abcdefghijklmnopqrstuvwxyz"]

    def confused(one: Face, other: Face) -> bool:
        return (one.text + other.text).lower() in CONFUSED_LETTERS.split()

    return make_deck("letters", "Letters", groups, pace_ms=2500, near=confused)


def words(language: str, names: list[str]) -> Deck:
    groups = [
        [(f"Picture: {picture}", f"picture:{rank}"), (word, f"word:{language.partition('-')[0]}")]
        for rank, picture, word in zip(RANKS, PICTURE_NAMES.lower().split(), names, strict=True)
    ]
    starts_alike = _unlike_kinds(lambda one, other: names[one.group][0] == names[other.group][0])
    title = f"{get_language_info(language)['name']} words"
    return make_deck(f"words_{to_locale(language)}", title, groups, pace_ms=2500, near=starts_alike)


def _unlike_kinds(near: Callable[[Face, Face], bool]) -> Callable[[Face, Face], bool]:
    """Where a pair is always a drawing and its name, two drawings tempt nobody."""
    return lambda one, other: one.draw.partition(":")[0] != other.draw.partition(":")[0] and near(one, other)
