"""Many people ask for the same thing at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from games.services.matches import finding
from tests.support.clients import Person


def test_twelve_joins_at_once_for_three_seats_seat_three(server, two_servers):
    twelve_join([server])
    twelve_join(two_servers)


def twelve_join(servers):
    code = Person(servers[0].url).open_table(seats=4)
    people = [Person(servers[number % len(servers)].url) for number in range(12)]
    for person in people:
        person.get("/")
    with ThreadPoolExecutor(12) as pool:
        answers = pool.map(lambda person: person.post(f"/m/{code}/join/").status_code, people)
    assert sorted(answers) == [302] * 3 + [409] * 9


def test_people_who_look_at_once_through_two_processes_meet_at_one_table(two_servers):
    two_servers[0].shell("Match.objects.filter(status='waiting').update(visibility='link')")
    addresses = [two_servers[number % 2].url for number in range(finding.FOUND_MATCH_SIZE)]
    together = Barrier(len(addresses))

    def look(address):
        (person := Person(address)).get("/")
        together.wait()
        return person.post("/tables/find/").headers["location"]

    with ThreadPoolExecutor(len(addresses)) as threads:
        for _ in range(4):
            assert len(set(threads.map(look, addresses))) == 1
