from tests.support.clients import Person
from tests.support.servers import started_together
from tests.support.waiting import until

OLD_MATCH = """
from datetime import timedelta
from django.utils import timezone
from tests.support.matches import ended_match, guest
from games.services.moderation import concerns
match = ended_match(guest("Zoe"), bots=1)
concerns.report(match, match.seats.first(), "name")
then = timezone.now() - timedelta(9)
Match.objects.update(ended_at=then)
Player.objects.update(seen_at=then)
Player.objects.create_superuser("grace", password="three silly words")
print(match.code)
"""


def test_on_postgresql_one_command_closes_every_process_and_erases_within_seconds(tmp_path, postgres, redis):
    with started_together(tmp_path, DATABASE_URL=postgres.migrated_database(), REDIS_URL=redis.url) as servers:
        code = servers[0].shell(OLD_MATCH)
        one, other = (Person(server.url, "Quentin") for server in servers)
        room = one.open_table()
        said = servers[0].run(
            "site", "--set", "strangers=off", "--set", "typed_names=off", "--set", "keep_days=7", "--yes"
        )
        assert "Finished matches: 1\n  Classes, with their reports: 0\n  Guests with nothing else: 1" in said.stdout
        until(lambda: {person.get("/tables/").status_code for person in (one, other)} == {403}, "both to close")
        assert "Quentin" not in other.get(f"/m/{room}/").text
        other.post("/admin/login/", username="grace", password="three silly words")
        until(lambda: "Deleted player" in other.get("/admin/games/report/").text, "the guest to be erased")
        assert other.get(f"/m/{code}/").status_code == 404
        servers[0].run("backup", "--record")
        page = other.get("/admin/").text
        assert all(words in page for words in ("healthy, on 2 processes", "B (PostgreSQL)", "The last backup was"))
    assert not any("Traceback" in server.log for server in servers)
