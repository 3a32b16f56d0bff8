import regex
from django.db import migrations, models


def make_covers(apps, schema_editor):
    decks = apps.get_model("games", "HomeMadeDeck").objects
    for pk in list(decks.values_list("pk", flat=True)):
        groups = decks.get(pk=pk).groups
        faces = [{"text": face} if isinstance(face, str) else face for group in groups for face in group]
        is_long = any(len(regex.findall(r"\X", face["text"])) > 16 for face in faces if not face.get("picture"))
        pair = [cell for group in groups[:1] for cell in group[:2]]
        cover = {"pair": pair, "size": len(faces), "pace_ms": 4000 if is_long else 3000}
        decks.filter(pk=pk).update(cover=cover)


class Migration(migrations.Migration):
    dependencies = [("games", "0026_first_run_and_backups")]

    operations = [
        migrations.AddField(
            model_name="homemadedeck",
            name="cover",
            field=models.JSONField(
                default=dict, editable=False, help_text="All that a list of decks needs of the groups."
            ),
        ),
        migrations.RunPython(make_covers, migrations.RunPython.noop),
    ]
