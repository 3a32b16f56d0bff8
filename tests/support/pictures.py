import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.models import Picture
from games.services.decks import pictures

COLOURS = ["red", "green", "blue", "gold"]


def saved(image, kind="PNG", **how):
    image.save(file := io.BytesIO(), kind, **how)
    return file.getvalue()


def upload(client, *files):
    """Each is its name and its bytes."""
    sent = [SimpleUploadedFile(*file) for file in files]
    return client.post("/decks/pictures/", {"files": sent}, headers={"Accept": "application/json"})


def picture_deck(maker):
    """Each colour beside its name. The rows are made here, since a decoder takes a moment to start."""
    groups = []
    for colour in COLOURS:
        webp = saved(Image.new("RGB", (40, 30), colour), "WEBP")
        picture = Picture.objects.create(uploader=maker, digest=colour, webp=webp)
        groups.append([{"text": colour, "picture": picture.key}, {"text": colour, "lang": "en"}])
    made = maker.decks.create(title="Colours", groups=groups)
    pictures.note_deck_saved(made)
    return made
