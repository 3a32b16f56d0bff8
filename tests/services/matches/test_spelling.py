import pytest
from django.utils import translation

from games.models import Match, Seat
from games.services.common import spelling

NAMES = [
    "Zoe",
    "Zoë",
    "ZOË",
    "Zoa",
    "Łukasz",
    "Søren",
    "Nguyễn",
    "Ёлка",
    "Νίκος",
    "İpek",
    "Groß",
    "Gross",
    "GROẞ",
    "Großstädter",
    "小明",
    "민준",
    "é[^*]?-.\\",
]
FINDS = {
    "Zoe": ["Zoe", "Zoë", "ZOË"],
    "zoë": ["Zoe", "Zoë", "ZOË"],
    "ZOE\u0308": ["Zoe", "Zoë", "ZOË"],
    "luk": ["Łukasz"],
    "SOREN": ["Søren"],
    "nguyen": ["Nguyễn"],
    "елка": ["Ёлка"],
    "ΝΙΚΟΣ": ["Νίκος"],
    "ipek": ["İpek"],
    **{text: ["Groß", "Gross", "GROẞ", "Großstädter"] for text in ("oß", "GROSS", "oẞ", "gros")},
    "sssta": ["Großstädter"],
    "明": ["小明"],
    "민": ["민준"],
    "%": [],
    "_": [],
    **dict.fromkeys([*"[^*]?-.\\", "e[^*]?-.\\"], NAMES[-1:]),
}


@pytest.mark.django_db
def test_a_name_is_found_whatever_its_capitals_and_accents():
    match = Match.objects.create()
    Seat.objects.bulk_create(Seat(match=match, number=number, name=name) for number, name in enumerate(NAMES))
    assert {
        text: [seat.name for seat in Seat.objects.filter(spelling.contains("name", text))] for text in FINDS
    } == FINDS


def test_names_are_sorted_as_a_person_would():
    in_order = [
        *("2", "10", "ada", "Ægir", "Bo", "Child", "Child 2", "child 9", "Child 10", "Child 10 b", "Child A"),
        *("Eli", "Élise", "Emma", "Groß", "Grot", "Łukasz", "Mia", "Øyvind", "Pip", "Þór", "Zoe", "Zoë", "Саша"),
    ]
    assert sorted(set(in_order), key=spelling.sort_key) == in_order


@pytest.mark.parametrize(
    ("language", "in_order"),
    [
        ("es", "Nuria Ñoño Olga Pena Penz Peña Peo"),
        ("en", "Ñoño Nuria Olga Pena Peña Penz Peo"),
        ("de", "Ada Ärne Axel Ole Özlem Paul Ülkü Uwe"),
        ("ar", "إبراهيم أحمد آدم اسماء أمل إيمان بدر مُحَمَّد مـحمود مريم"),
    ],
)
def test_names_are_sorted_by_the_readers_alphabet(language, in_order):
    with translation.override(language):
        assert sorted(set(in_order.split()), key=spelling.sort_key) == in_order.split()
