import io
import zlib
from datetime import timedelta
from pathlib import Path
from random import Random

import pillow_heif
import pytest
from django.core.management import call_command
from django.utils import timezone
from PIL import Image, ImageCms

from games.models import Picture
from games.services.common import site
from games.services.decks import pictures, redraw
from tests.support.matches import guest
from tests.support.people import account, ban, browser
from tests.support.pictures import saved, upload

pytestmark = pytest.mark.django_db
pillow_heif.register_heif_opener()
DOT = saved(Image.new("RGB", (8, 8), "red"))
ORIENTATION, CAMERA, PLACE = 0x0112, 0x0110, 0x8825


def looks(picture, place):
    return tuple(round(value / 255) for value in picture.convert("RGBA").getpixel(place))


def on_its_side(kind):
    """As a phone that was held upright saves it: the red top lies on the left."""
    photo = Image.new("RGB", (1000, 600), "blue")
    photo.paste("red", (0, 0, 500, 600))
    exif = photo.getexif()
    exif.update({ORIENTATION: 6, CAMERA: "Beppe's phone", PLACE: {1: "N", 2: (53.0, 12.0, 0.0)}})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return saved(photo, kind, exif=exif.tobytes(), icc_profile=profile, xmp=b"<x>Beppe</x>")


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG", "WEBP"])
def test_a_photo_comes_out_upright_and_small_with_nothing_but_its_pixels(kind):
    webp = redraw.redraw(on_its_side(kind))
    picture = Image.open(io.BytesIO(webp))
    assert (picture.format, picture.size) == ("WEBP", (288, 480))
    assert (looks(picture, (144, 20)), looks(picture, (144, 460))) == ((1, 0, 0, 1), (0, 0, 1, 1))
    assert not {"exif", "icc_profile", "xmp"} & set(picture.info)
    assert b"Beppe" not in webp


@pytest.mark.parametrize(
    ("image", "kind", "how", "colour"),
    [
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", {}, (1, 0, 0, 1)),
        (Image.new("I;16", (9, 9), 5000), "PNG", {}, (0, 0, 0, 1)),
        (Image.new("1", (9, 9), 1), "BMP", {}, (1, 1, 1, 1)),
        (Image.new("P", (9, 9), 0), "GIF", {"transparency": 0}, (0, 0, 0, 0)),
        (Image.new("LA", (9, 9), (0, 0)), "PNG", {}, (0, 0, 0, 0)),
        (Image.new("RGB", (9, 9), "red"), "AVIF", {}, (1, 0, 0, 1)),
        (
            Image.new("RGB", (9, 9), "red"),
            "MPO",
            {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]},
            (1, 0, 0, 1),
        ),
        (Image.new("RGB", (9, 9), "red"), "JPEG", {"icc_profile": b"broken", "exif": b"Exif\0\0broken"}, (1, 0, 0, 1)),
        (Image.new("RGB", (5000, 1), "red"), "PNG", {}, (1, 0, 0, 1)),
    ],
)
def test_the_ways_that_programs_save_a_picture(image, kind, how, colour):
    assert looks(Image.open(io.BytesIO(redraw.redraw(saved(image, kind, **how)))), (0, 0)) == colour


def test_the_busiest_picture_is_small_too():
    noise = Image.frombytes("RGBA", (480, 480), Random(1).randbytes(480 * 480 * 4))
    assert len(redraw.redraw(saved(noise))) <= redraw.MAX_STORED_BYTES


def claiming(width, height):
    head = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + DOT[24:29]
    return DOT[:12] + head + zlib.crc32(head).to_bytes(4) + DOT[33:]


def test_several_at_once_are_named_from_their_files_and_each_refusal_has_its_cause():
    ada = browser(account())
    answer = upload(
        ada,
        ("de_hûn.HEIC", on_its_side("HEIF")),
        ("drawing.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>"),
        ("cut.jpg", on_its_side("JPEG")[:3000]),
        ("vast.png", claiming(30_000, 30_000)),
        ("heavy.png", DOT + bytes(20 * 1024 * 1024)),
        ("कि" * 50 + ".png", DOT),
    ).json()
    assert [each["text"] for each in answer["pictures"]] == ["de hûn", "कि" * 40]
    causes = {each["name"]: each["message"].split(".")[0] for each in answer["errors"]}
    assert causes == dict.fromkeys(
        ["drawing.svg", "cut.jpg"], "This is not a picture, or it is damaged"
    ) | dict.fromkeys(["vast.png", "heavy.png"], "This picture is too large")
    url = answer["pictures"][0]["url"]
    assert (ada.get(url)["Content-Type"], "no-store" in ada.get(url)["Cache-Control"]) == ("image/webp", True)
    assert [browser(other).get(url).status_code for other in (None, account("Bo"))] == [404, 404]


def test_the_decoder_is_stopped_at_its_cap_on_memory(tmp_path, monkeypatch):
    tight = tmp_path / "redraw.py"
    tight.write_text(Path(redraw.__file__).read_text().replace("768 * 1024", "64 * 1024"))
    monkeypatch.setattr(redraw, "__file__", str(tight))
    answer = upload(browser(account()), ("dot.png", DOT), ("wall.png", saved(Image.new("1", (5000, 5000))))).json()
    assert (len(answer["pictures"]), "too large" in answer["errors"][0]["message"]) == (1, True)


def test_who_may_upload():
    ban(banned := account("Bo"))
    people = [guest(), banned, account(), account("Ms Lee", is_staff=True)]
    assert upload(browser(), ("dot.png", DOT)).json()["message"] == "Sign in to add pictures."
    for setting, allowed in {"on": [0, 0, 1, 1], "staff": [0, 0, 0, 1], "off": [0, 0, 0, 0]}.items():
        site.change(pictures=setting)
        assert [upload(browser(person)).status_code != 403 for person in people] == allowed


def test_the_same_picture_counts_once_against_the_quota_and_one_that_no_deck_took_goes(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_OWN", 1)
    answer = upload(browser(account()), ("a.png", DOT), ("b.png", DOT), ("c.png", saved(Image.new("L", (8, 8))))).json()
    assert [each["key"] for each in answer["pictures"]] == [Picture.objects.get().key] * 2
    assert "Delete some" in answer["errors"][0]["message"]
    for left, count in [(timedelta(minutes=1), 1), (timedelta(0), 0)]:
        Picture.objects.update(awaited_until=timezone.now() + left)
        call_command("prune")
        assert Picture.objects.count() == count


def test_a_picture_that_was_taken_down_cannot_be_sent_again():
    ada = browser(account())
    key = upload(ada, ("a.png", DOT)).json()["pictures"][0]["key"]
    Picture.objects.update(removed=True)
    ada.post("/decks/pictures/delete/", {"keys": key})
    assert "moderator" in upload(ada, ("a.png", DOT)).json()["errors"][0]["message"]
