"""How the reader writes dates, numbers and lists, by Babel's copy of the Unicode locale data. Digits stay 0 to 9.

Django's own formats have no Frisian, and give Arabic a decimal comma.
"""

from datetime import date, datetime
from decimal import Decimal
from functools import cache

from babel import Locale, dates, numbers
from django.utils import timezone
from django.utils.translation import get_language, to_locale

from games.services.common import vocabulary


def current() -> Locale:
    return _locale_of(get_language())


@cache
def _locale_of(language: str) -> Locale:
    return Locale.parse(vocabulary.of(language).locale or to_locale(language))


def day(when: date) -> str:
    """3 May 2031. A moment's day is that of the site's time zone."""
    local = timezone.localdate(when) if isinstance(when, datetime) else when
    return dates.format_date(local, current().datetime_skeletons["yMMMd"], current())


def point() -> str:
    return numbers.get_decimal_symbol(current())


def decimal(number: float | Decimal, pattern: str = "0.#") -> str:
    return numbers.format_decimal(number, pattern, current())


def for_scripts() -> dict[str, object]:
    """Chromium's `Intl` has no Frisian. `days` has a pattern for each month."""
    days = [day(date(1999, month, 28)).replace("1999", "%(year)s").replace("28", "%(day)s") for month in range(1, 13)]
    joints = current().list_patterns["standard"]
    return {
        "point": point(),
        "days": days,
        "list": {place: joints[place].format("%(others)s", "%(next)s") for place in ("2", "middle", "end")},
    }
