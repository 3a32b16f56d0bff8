"""The rows that each release wrote in a little play, and the logs and files that it gave out."""

import gzip
import json
from pathlib import Path

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

FIRST, SECOND = (
    json.loads(gzip.decompress((Path(__file__).parent.parent / f"{name}.json.gz").read_bytes()))
    for name in ("released_database", "released_database_2")
)


def fill(release=FIRST):
    """Make this process's empty database what that release left."""
    call_command("migrate", "games", last := release.get("migration", "0001_initial"), verbosity=0)
    apps = MigrationExecutor(connection).loader.project_state(("games", last)).apps
    with transaction.atomic():
        for row in release["rows"]:
            model, fields = apps.get_model(row["model"]), dict(row["fields"])
            related = {field.name: fields.pop(field.name) for field in model._meta.many_to_many}
            columns = {model._meta.get_field(name).attname: value for name, value in fields.items()}
            made = model.objects.create(pk=row["pk"], **columns)
            for name, keys in related.items():
                getattr(made, name).set(keys)
        for sql in connection.ops.sequence_reset_sql(no_style(), apps.get_app_config("games").get_models()):
            connection.cursor().execute(sql)
