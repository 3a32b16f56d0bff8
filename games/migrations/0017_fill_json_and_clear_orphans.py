import json

from django.db import migrations
from django.db.models import CharField, F, Value
from django.db.models.functions import Cast, Concat

OPTIONS = {
    "piles": ["mode", "tie_ms", "pace_ms", "flip_timeout_ms", "time_limit_s", "ranks", "comeback", "even"],
    "one_pile": ["pairs", "pace_ms", "tie_ms", "even", "run"],
}
RESULTS = {"piles": ["cards"], "one_pile": ["stars", "pairs_found", "answers", "slips"]}
QUICK = dict(mode="call", tie_ms=20, flip_timeout_ms=5000, time_limit_s=180, ranks=13, comeback=True, even=False)
CLASS_PRESETS = {"quick": QUICK, "junior": QUICK | dict(mode="slap", ranks=6, even=True)}
BATCH = 2000


def clear_orphans(apps, schema_editor):
    """Finish each deletion that was made by a process that did not know of these rows."""

    def orphans(model, field):
        model = apps.get_model("games", model)
        parents = model._meta.get_field(field).related_model.objects.values("pk")
        return model.objects.filter(**{f"{field}__isnull": False}).exclude(**{f"{field}__in": parents})

    for model, field in [("HomeMadeDeck", "maker"), ("Classroom", "owner"), ("Match", "classroom")]:
        orphans(model, field).delete()
    for model, field in [("Match", "owner"), ("Match", "raced"), ("Seat", "member")]:
        orphans(model, field).update(**{field: None})
    orphans("Member", "player").update(player=None, name="Player", animal="")
    nameless = Concat(Value("Player "), Cast(F("number") + 1, CharField()))
    orphans("Seat", "ghost_of").update(ghost_of=None, name=nameless, animal="")


def fill_json(apps, schema_editor):
    Match, Seat, Classroom = (apps.get_model("games", name) for name in ("Match", "Seat", "Classroom"))

    def gather(rows, fields, column):
        last = 0
        while batch := list(rows.filter(pk__gt=last).order_by("pk").values("pk", *fields)[:BATCH]):
            last = batch[-1]["pk"]
            values = [(json.dumps({f: row[f] for f in fields if row[f] is not None}), row["pk"]) for row in batch]
            with schema_editor.connection.cursor() as cursor:
                cursor.executemany(f"UPDATE {rows.model._meta.db_table} SET {column} = %s WHERE id = %s", values)

    for game, fields in OPTIONS.items():
        gather(Match.objects.filter(game=game), fields, "stored_options")
        gather(Seat.objects.filter(match__game=game), RESULTS[game], "stored_result")
    for row in Classroom.objects.all():
        row.game = "one_pile" if row.stored_deck_id else "piles"
        rules = dict(pairs=row.pairs, tie_ms=20, even=True) if row.stored_deck_id else CLASS_PRESETS[row.preset]
        row.stored_options = rules | {"pace_ms": row.pace_ms}
        row.save(update_fields=["game", "stored_options"])


def free_matches(apps, schema_editor):
    """Every process has stopped, and some left a match without a lease of their own that could lapse."""
    apps.get_model("games", "Match").objects.exclude(host_token="").update(host_token="")
    apps.get_model("games", "Process").objects.filter(lease_until=None).update(lease_until=F("seen_at"))


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0016_options_and_results_as_json'),
    ]

    operations = [
        migrations.RunPython(clear_orphans),
        migrations.RunPython(fill_json),
        migrations.RunPython(free_matches),
    ]
