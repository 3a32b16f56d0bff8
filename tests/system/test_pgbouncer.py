from tests.support.programs import PgBouncer
from tests.support.servers import Server

# The pooler gives each transaction whichever connection is free, and what a session has set is not on the others.
ON_ANOTHER_CONNECTION = """
import psycopg
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

def timeout():
    with connection.cursor() as cursor:
        return cursor.execute("SHOW idle_in_transaction_session_timeout").fetchone()[0]

def hold_every_connection():
    held = [psycopg.connect("{url}") for _ in range(6)]
    for each in held:
        each.execute("SELECT 1")
    return held

recorder = MigrationRecorder(connection)
for name in "abc":
    recorder.record_applied("app", name)
rows = recorder.migration_qs.iterator(chunk_size=1)
next(rows)
held = hold_every_connection()
with transaction.atomic():
    print(timeout())
print(timeout(), len(list(rows)))
"""


def test_behind_pgbouncer_nothing_depends_on_the_session(tmp_path, postgres):
    with PgBouncer(postgres) as pooler:
        url = pooler.new_database()
        said = Server(tmp_path, DATABASE_URL=url).shell(ON_ANOTHER_CONNECTION.format(url=url))
    assert said.split() == ["4s", "0", "2"]
