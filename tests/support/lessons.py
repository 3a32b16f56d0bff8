"""Lessons, played out by hand, and a tally of their logs that shares no code with the site's."""

import csv
import io
from collections import defaultdict
from statistics import median

from django.test import Client
from django.utils import timezone

from games.models import Classroom, Role
from games.services.classes import rounds
from games.services.clubs import lessons, lessons_roll
from tests.support.classes import BONDS, by_number, fresh, play_round
from tests.support.clubs import children_of, club_led_by

JSON = {"headers": {"Accept": "application/json"}}


def school(size=3):
    """A leader, and children who are called "Child 0" and so on."""
    leader = club_led_by(title="Group 5", standings=False)
    return leader, children_of(leader, *(f"Child {number}" for number in range(size)))


def device(place=None):
    client = Client()
    # For the cookie by which a browser's repeats are known.
    client.get("/accounts/login/")
    if place:
        client.force_login(place.player)
    return client


def open_lesson(leader, *present, options=BONDS, planned=3):
    lesson = lessons.start(leader, "one_pile", options, planned, "", {})
    # A field's default does not follow a clock that a test has moved.
    Classroom.objects.filter(pk=lesson.pk).update(changed_at=timezone.now())
    for place in present:
        lessons_roll.join(lesson, place.player)
    return fresh(lesson)


def teach(leader, press=by_number, *, options=BONDS, away=(), present=None):
    present = present or leader.club.people.filter(role=Role.CHILD)
    lesson = play_round(open_lesson(leader, *present, options=options, planned=1), press, away)
    rounds.end(lesson, leader.player)
    return Classroom.objects.get(pk=lesson.pk)


def progress_file(leader):
    text = device(leader).get(f"{leader.club.get_absolute_url()}progress.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def figures_in(rows):
    """By member and faces, for the facts that were met."""
    columns = ("pairs_seen", "pairs_found", "mistakes", "median_ms", "state")
    return {
        (int(row["member"]), frozenset(row["fact"].removesuffix(" = 10").replace(" + ", " = ").split(" = "))): tuple(
            row[column] for column in columns
        )
        for row in rows
        if row["last_played"]
    }


def tally(logs):
    """The same, from exported logs, oldest first. Each comes with the member at each seat."""
    times, clean, mistakes = defaultdict(list), defaultdict(list), defaultdict(int)
    for log, members in logs:
        cards = log["deck"]["cards"]
        faces = {
            card: frozenset(each["text"] for each in cards.values() if each["group"] == face["group"])
            for card, face in cards.items()
        }
        flips, found, slipped, gone = {}, {}, set(), set()
        for event in log["events"]:
            if event["type"] == "flipped":
                flips[event["seq"]] = faces[event["card"]]
            elif event["type"] == "left":
                gone.add(event["seat"])
            elif event["type"] == "called" and event["seat"] in members.keys() - gone:
                key = members[event["seat"]], flips[event["flip"]]
                if event["verdict"] == "right":
                    found[key] = event["credited_ms"]
                elif event["verdict"] == "wrong":
                    mistakes[key] += 1
                    slipped.add(key)
            elif event["type"] == "scored":
                for seat, member in members.items():
                    key = member, flips[event["flip"]]
                    if key in found or seat not in {*gone, *event.get("away", ())}:
                        times[key] += [found[key]] if key in found else []
                        clean[key].append(key in found and key not in slipped)
                found, slipped = {}, set()
    return {
        key: (
            str(len(clean[key])),
            str(len(times[key])),
            str(mistakes[key]),
            str(round(median(times[key]))) if times[key] else "",
            "known" if sum(clean[key][-3:]) >= 2 else "learning" if clean[key] else "new",
        )
        for key in {*clean, *mistakes}
    }


def logs_of(leader, matches=None):
    ids, client = dict(leader.club.people.values_list("player", "pk")), device(leader)
    return [
        (
            client.get(f"{match.get_absolute_url()}log.json").json(),
            {seat.number: ids[seat.person_id] for seat in match.seats.all() if seat.person_id in ids},
        )
        for match in (matches or leader.club.matches).filter(status="ended").order_by("ended_at")
    ]
