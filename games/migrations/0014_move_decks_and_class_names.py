import hashlib
import secrets

from django.db import migrations
from django.utils import translation

MADE_UP = (
    "Brave Comet, Sunny Daisy, Jolly Jelly, Happy Cloud, Clever Clover, Speedy Rocket, Dancing Leaf, "
    "Singing Kettle, Bouncy Ball, Cosy Mitten, Lucky Pebble, Merry Muffin, Sleepy Moon, Fluffy Pillow, "
    "Giggly Bubble, Nimble Kite, Friendly Giant, Dizzy Windmill, Proud Castle, Kind Wizard, Busy Tractor, "
    "Zippy Scooter, Tall Tower, Cool Snowflake, Golden Key, Little Lantern, Playful Wave, Purple Planet, "
    "Curious Captain, Dreamy Island, Cheerful Cherry, Shiny Marble, Flying Carpet, Wise Willow, Pink Balloon, "
    "Chatty Teapot, Tiny Volcano, Silver Star, Jumping Bean, Cuddly Cactus, Magic Crayon, Smiling Sun, "
    "Bright Rainbow, Helpful Hero, Waving Flag, Starry Night, Bold Pirate, Daring Sailor"
).split(", ")


def store_decks_once(apps, schema_editor):
    StoredDeck = apps.get_model("games", "StoredDeck")
    for model in (apps.get_model("games", "Match"), apps.get_model("games", "Classroom")):
        for pk in list(model.objects.exclude(deck_copy="").values_list("pk", flat=True)):
            row = model.objects.filter(pk=pk)
            text = row.values_list("deck_copy", flat=True).get()
            digest = hashlib.sha256(text.encode()).hexdigest()
            StoredDeck.objects.only("pk").get_or_create(digest=digest, defaults={"json": text})
            row.update(stored_deck=digest)


def keep_names_in_their_classes(apps, schema_editor):
    """A guest whom a class made had its name for their own. The class keeps it, and elsewhere they get a made-up one."""
    Member, Seat = apps.get_model("games", "Member"), apps.get_model("games", "Seat")
    made_up = set()
    for language in ("en", "fy", "nl"):
        with translation.override(language):
            made_up.update(map(translation.gettext, MADE_UP))
    for member in Member.objects.filter(made_guest=True, shared=False, player__is_guest=True).select_related("player"):
        guest = member.player
        if guest.name == member.name and member.name.rstrip("0123456789 ") not in made_up:
            guest.name = secrets.choice(MADE_UP)
            guest.save(update_fields=["name"])
            outside = Seat.objects.filter(name=member.name, shared=False, match__classroom=None)
            for part in ("player", "ghost_of"):
                outside.filter(**{part: guest}).update(name=guest.name)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0013_long_codes_and_stored_decks'),
    ]

    operations = [
        migrations.RunPython(store_decks_once),
        migrations.RunPython(keep_names_in_their_classes),
    ]
