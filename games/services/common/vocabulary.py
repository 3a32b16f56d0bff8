"""Each language's `words.toml`: what it needs besides its sentences. docs/reference/languages.md explains the lists."""

from functools import cache
from pathlib import Path

import msgspec
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_locale


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Rude(_Table):
    anywhere: list[str] = []
    words: list[str] = []
    doubtful: list[str] = []
    companions: list[str] = []
    given_names: list[str] = []
    innocent: list[str] = []


class Headings(_Table):
    cards: list[str] = []
    labels: list[str] = []


class Register(_Table):
    first_name: list[str] = []
    surname: list[str] = []
    name: list[str] = []
    children: list[str] = []
    asides: list[str] = []


class Vocabulary(_Table):
    locale: str = ""
    pictures: list[str] = []
    sample: str = ""
    sorted_after: dict[str, str] = {}
    rude: Rude = msgspec.field(default_factory=Rude)
    headings: Headings = msgspec.field(default_factory=Headings)
    register: Register = msgspec.field(default_factory=Register)


@cache
def of(language: str) -> Vocabulary:
    path = Path(settings.LOCALE_PATHS[0], to_locale(language), "words.toml")
    try:
        return msgspec.toml.decode(path.read_bytes(), type=Vocabulary) if path.exists() else Vocabulary()
    except msgspec.DecodeError as error:
        raise ImproperlyConfigured(f"{path}: {error}") from error


def of_all() -> list[Vocabulary]:
    """A name is shown to readers of every language, and a pasted list can be in any."""
    return [of(code) for code, _name in settings.LANGUAGES]
