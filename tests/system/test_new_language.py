"""A language is one folder and one line, and what its folder lacks is English."""

import json
import os
import shutil
import subprocess
import sys

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from django.conf import settings

from tests.support.servers import ROOT

SETTINGS = """
from pathlib import Path
from tests.settings import *
LOCALE_PATHS = [Path(__file__).with_name("locale")]
LANGUAGES = [*LANGUAGES, ("pt-br", "Português"), ("ja", "日本語")]
"""
WORDS = """
pictures = [
    "estrela", "peixe", "maçã", "árvore", "borboleta", "gato", "carro", "lua", "foguete", "guarda-chuva", "caracol",
    "flor", "barco",
]
rude.words = ["merda"]
register.first_name = ["primeiro nome"]
headings.cards = ["tradução"]
"""
ASK = """
import json
from datetime import date
from django.utils.translation import gettext, ngettext, override
from games.services.clubs import name_lists
from games.services.common import locales
from games.services.decks import built_in
from games.services.decks.lists import headings
from games.services.people import names, rudeness

def ask():
    deck = next(each.deck for each in built_in.listed() if each.deck.key.startswith("words"))
    cards = [ngettext("%(count)s card", "%(count)s cards", count) for count in (0, 1, 2)]
    shown = built_in.sample_of(deck)[1].text
    return [deck.key, shown, locales.day(date(2031, 3, 2)), locales.point(), gettext("Cosy Mitten"), *cards]

print(json.dumps({
    "pt-br": override("pt-br")(ask)(),
    "ja": override("ja")(ask)(),
    "known": [rudeness.is_rude("M3rda"), headings.is_heading_word("Tradução"), names.is_made_up("Luva Fofa 2")],
    "register": name_lists.read("Sobrenome;Primeiro nome\\nSilva;Ana\\nSouza;Rui").names,
}))
"""


def test_a_folder_and_a_line_make_a_language(tmp_path):
    folder = shutil.copytree(settings.LOCALE_PATHS[0], tmp_path / "locale") / "pt_BR"
    (folder / "LC_MESSAGES").mkdir(parents=True)
    (folder / "words.toml").write_text(WORDS)
    catalog = Catalog("pt_BR", fuzzy=False)
    catalog.add("Cosy Mitten", "Luva Fofa")
    catalog.add(("%(count)s card", "%(count)s cards"), ("%(count)s carta", "%(count)s cartas"), flags=["fuzzy"])
    with (folder / "LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalog)
    (tmp_path / "more_languages.py").write_text(SETTINGS)
    done = subprocess.run(
        [sys.executable, "-c", f"import django; django.setup()\n{ASK}"],
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "more_languages", "PYTHONPATH": str(tmp_path)},
        cwd=ROOT,
        stdout=subprocess.PIPE,
        check=True,
    )
    # Portuguese would take the singular for 0, and Japanese has one form only.
    in_english = ["%(count)s cards", "%(count)s card", "%(count)s cards"]
    assert json.loads(done.stdout) == {
        "pt-br": ["words_pt_BR", "gato", "2 de mar. de 2031", ",", "Luva Fofa", *in_english],
        "ja": ["words_en", "cat", "2031年3月2日", ".", "Cosy Mitten", *in_english],
        "known": [True, True, True],
        "register": ["Ana", "Rui"],
    }
