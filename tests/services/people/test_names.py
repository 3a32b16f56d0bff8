import hashlib
import unicodedata

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games.models import Seat
from games.models.seat import TRANSLATED_BOT_NAMES
from games.services.common import vocabulary
from games.services.people.names import MADE_UP_NAMES, MADE_UP_NUMBERS, clean_name, is_made_up, made_up_name, tidy_name
from games.services.people.rudeness import is_rude

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
AS_TYPED = [
    *("A", "x" * 24, "<b>Ada</b>", "O'Brien & Zoë", "=1+1", "Nguyễn Phúc", "李小龙", "Саша", "Σοφία", "محمد", "שָׂרָה"),
    *("علی\u200cرضا", "ශ්\u200dරී", "അവന്\u200d", "བསྒྲུབས", "ကျော်", "น้ำผึ้ง", "प्रिया", "민준"),
    *("👩\u200d👩\u200d👧", "❤️\u200d🔥", "👍🏽", "1️⃣", "🇳🇱", SCOTLAND, "\U0001fa77"),
]
ORDINARY = """
    Scunthorpe, Cassandra, Dickens, Titus, Fukuda, Dick, Dick van Dyke, Fanny, Willy, Hancock, Peacock, De Cock, Essex,
    Sexton, Penistone, Cummings, Yamashita, Harshit, Shital, Nigel, Nigeria, Schwarzenegger, Nazir, Siriporn, Anushka,
    Analise, Ana L., Hassan, Bass, Assad, Atwater, Slutsky, Grape, Therapist, Spicer, Raccoon, Fagan, Tiit, Luul, Bich,
    Fokke, Fokje, Tjitske, Titia, Hommo, Lulu, Kutay, Pikachu, Van de Wetering, Kok, Joke, Reet, Kakashi, Butt, Heilke,
    Ada 717, Sam 455, Chris Hit, Ben Is Here, Pussycat, Class 5, Mr Bass, Big Ben, King Kong, ***, Kassie, Cocky,
    Bonner, Dildora, Uranus, Nazlı, Semen, Shevchenko Semen, Kike, kike, Kike García, Kike 2, Peedo, Áss, Тіт, Семен,
    D’Acunto, Del Negro, Aarse,
    Marschall, Barsch, Marsch, Fick, Fickert, Heil, Anna Heil, Geiler, Wixforth, Schwanz, Möser, Moser, Mose,
    Dickkopf, Aßmann, Nuttelmann, Sauer, Kuss, Pißler, Spaß, Kackebart, Schürer, Thure, Wankel, Kuntz, Tittel, Hoden,
    Dominique, Monique, Véronique, Nique, Huré, Salomé, Salopek, Van de Putte, Putin, Conrad, Constance, Conner, Culot,
    Hercule, Enculescu, Nègre, Pédro, Peder, Titouan, Arsène, Anaïs, Assia, Cocteau, Merdan, Couillard, Pineau, Bitton,
    Concha, Conchita, Cono, Mónica, Marica, Maricarmen, Maricel, Verga, Vergara, Putta, Rajput, Computadora, Zorrilla,
    Cabrera, Cabral, Pollard, Apolla, Herculano, Peña, Analía, Jodie, Chinchilla, Montenegro, Sexto, Pajares,
    أنس, خولة, زبير, زُبَيْدَة, زينب, نيك, نيكول, يانيك, مونيكا, أليكس, ألكس, ماكس, كسرى, مكسيم, خراساني, لوط, طيبة, فخري,
    شرمين, قحطان, زبيري, عرصان, الكلبي, بنت الشاطئ, أم كلثوم, مُحَمَّد, عـــلي, الكلب السريع, Anas, Nazih, Fakhri, Zoubir,
    Nik, Kosar, Sharmin, Kahina, Assma, Nassim, Tizi
"""
RUDE = """
    fuck, FUCK, Fuck you, xXfuckerXx, f u c k, f.u.c.k, fu ck, fuuuck, f*ck, fvck, fück,
    ｆｕｃｋ, 𝐟𝐮𝐜𝐤, ꜰᴜᴄᴋ, 🅵🆄🅲🅺, fuсk, f\u200bu\u200dck,
    shit, sh1t, 5h!t, $hit, shit123, sHiT, S H I T, shithead, AdaShit, Ada_shit, a55, dumbass, Big Dick,
    dickhead, b1tch, n1gg3r, Nigga, cunt, Scunthorpe cunt, Hitler88, <b>shit</b>, 🖕, kut, KutKind, k.u.t, kankerlijer,
    kl00tzak, Vuile hoer, dikke lul, mongool, kloatsek, Godferdomme, smoarge hoer, skytholle,
    s3men, k1ke, kikes, k i k e, Semen eater, Dirty Kike, Kike shit, Ass, Nazi, ѕех, соск, тіts,
    Arschloch, 4rschl0ch, du Arsch, Scheiße, SCHEISSE, Hurensohn, Wichser, Fick dich, Drecksfotze, Sieg Heil,
    Connard, c0nnasse, Enculé, Fils de pute, grosse pute, Nique ta mère, Sale nègre, merde, Pédé,
    Puta, hijo de puta, HijoDePuta, Gilipollas, Maricón, mierda, Cabrón, coño, COÑO, Pendejo, Concha tu madre,
    شرموطة, شرموطه, الشرموطة, شَرْمُوطَة, شرمـــوطة, ش ر م و ط ة, شرموووطة, ﺷﺮﻣﻮﻃﺔ, قحبة, يا قحبه, كس أمك, كس امك, کس,
    كسمك, طيز, طیز, زبّ, ابن الكلب, إبن الكلب, يا حمار, نيك أمك, منيوك, خول, خول٧, لوطى, sharmouta, kos omak
"""


def listed(text):
    return [name.strip() for name in text.split(",")]


@pytest.mark.parametrize("name", AS_TYPED)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert clean_name(name) == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ada \t\n Lee\u2028", "Ada Lee"),
        ("A\x00d\x1ba\x7f", "Ada"),
        ("\u202eAda\u202c\u2066\u200f\u061c", "Ada"),
        ("A\ud800da", "Ada"),
        ("\u200dA\u200dd\u200ba\ufeff", "Ada"),
        ("Ada\U000e0068\U000e0069", "Ada"),
        ("Zoe\u0308", "Zoë"),
        ("x" + "\u0336" * 50, "x\u0336\u0336"),
        ("x" + "\u0336\u200d" * 50, "x\u0336\u200d\u0336\u200d"),
        ("ก" + "\u0e49" * 50, "ก" + "\u0e49" * 4),
        ("\u202e" * 30 + "x" * 24, "x" * 24),
    ],
    ids=ascii,
)
def test_controls_directions_and_towers_of_marks_are_removed(typed, shown):
    assert clean_name(typed) == shown


@pytest.mark.parametrize("typed", ["", " ", "\u3164", "\u2800 \u200d", "\ufe0f", "\u0301\u0301", "\u202e"], ids=ascii)
def test_an_invisible_name_counts_as_left_out(typed):
    assert clean_name(typed) == ""


@pytest.mark.parametrize("length", [25, 100_000])
def test_a_long_name_is_refused_with_the_limit(length):
    with pytest.raises(ValidationError, match="24"):
        clean_name("x" * length)


def test_ordinary_names_that_contain_a_rude_word_are_accepted():
    assert [name for name in listed(ORDINARY) if is_rude(name)] == []


def test_rude_names_are_refused_through_light_disguises():
    lists = [each.rude for each in vocabulary.of_all()]
    words = {word for each in lists for word in each.anywhere + each.words}
    words -= {name for each in lists for name in each.given_names}
    assert [name for name in [*listed(RUDE), *words] if not is_rude(name)] == []
    with pytest.raises(ValidationError, match="pick another"):
        clean_name("sh\u202eit")


@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("\u200d\u0301\u202e\ud800\x00 e"), max_size=30))
def test_any_text_tidies_to_something_that_can_be_stored_and_stays_so(typed):
    name = tidy_name(typed)
    assert b"\x00" not in name.encode()
    assert not {unicodedata.bidirectional(c) for c in name} & {"LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI", "B"}
    assert tidy_name(name) == name


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_made_up_names_and_bots_names_differ_and_pass_the_checks_in_every_language(language):
    with translation.override(language):
        names, bots = (list(map(translation.gettext, each)) for each in (MADE_UP_NAMES, TRANSLATED_BOT_NAMES))
        free, *taken = names
        assert made_up_name(taken) == free
    assert len({name.casefold() for name in names + bots}) == len(names + bots)
    numbered = [f"{name} {number}" for name in names for number in MADE_UP_NUMBERS[1:]]
    assert [name for name in names + numbered if not is_made_up(name)] == []
    assert [name for name in names + numbered + bots if is_rude(name) or clean_name(name) != name] == []


def test_the_made_up_names_that_a_release_has_given_stay():
    """Whoever bears one that has gone would count as having typed it, and could be renamed."""
    given = []
    for language in "en", "fy", "nl":
        with translation.override(language):
            given += map(translation.gettext, MADE_UP_NAMES)
    assert hashlib.sha256("\n".join(sorted(given)).encode()).hexdigest().startswith("af6100c5422f4782")


@pytest.mark.django_db
def test_a_name_is_checked_at_the_table_and_shown_as_text(client):
    assert "pick another" in client.post("/m/new/", {"name": "sh1thead"}).text
    assert not Seat.objects.exists()
    page = client.post("/m/new/", {"name": "<b>Ada</b>\u202e\x00"}, follow=True)
    assert Seat.objects.get().name == "<b>Ada</b>"
    assert "<b>Ada</b>" not in page.text
