"""One of each kind of person, and one of each kind of match, for the table of who may do what."""

from datetime import timedelta

from django.db import transaction
from django.test import Client

from games.models import Match, Player
from games.services.classes import roll, rounds
from games.services.moderation import sanctions
from games.variants.one_pile.options import OnePileOptions
from tests.support.classes import BONDS
from tests.support.matches import ended_match, guest, running_match, waiting_match


@transaction.atomic
def build():
    """Returns the people, each one's session key, and the matches. The player runs every match, and has a deck.

    Among the matches is the player's class, in its first round, of which the guest and the banned player are members.
    """
    people = {role: guest(role.title()) for role in ("guest", "player", "outsider", "banned", "moderator")}
    Player.objects.filter(pk__in=[each.pk for role, each in people.items() if role != "guest"]).update(is_guest=False)
    Player.objects.filter(pk=people["player"].pk).update(on_leaderboard=True)
    people = {role: Player.objects.get(pk=each.pk) for role, each in people.items()}
    seated = people["player"], people["guest"], people["banned"]
    matches = {
        "room": waiting_match(*seated, size=5, visibility="private"),
        "running": running_match(*seated),
        "running_private": running_match(*seated, visibility="private"),
        "ended": ended_match(*seated),
        "ended_private": ended_match(*seated, visibility="private"),
        "one_pile": ended_match(*seated, options=OnePileOptions(pairs=5, pace_ms=300)),
        "hidden": ended_match(*seated, visibility="public"),
    }
    Match.objects.filter(pk=matches["hidden"].pk).update(hidden=True)
    people["player"].decks.create(title="123", groups=[[digit, digit] for digit in "1234"])
    classroom = roll.open_class(people["player"], "one_pile", BONDS, 3, "typed")
    for role in ("guest", "banned"):
        roll.join(classroom, people[role])
    rounds.start(classroom, people["player"])
    matches |= {"class": classroom, "class_table": classroom.matches.get()}
    sanctions.ban(people["banned"], timedelta(days=1), "A rude name")
    sanctions.appoint(people["moderator"])
    sessions = {"visitor": ""}
    for role, person in people.items():
        client = Client()
        client.force_login(person)
        sessions[role] = client.session.session_key
    return people, sessions, matches
