"""Every pair of actions that can meet at a class, a match and a player, run against each other on PostgreSQL.

The two take their locks turn and turn about, so a wrong order shows every time and not by luck.
"""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import combinations_with_replacement
from types import SimpleNamespace

from django.apps import apps
from django.db import connection, models
from django.test import Client

from games.models import Match
from games.services.classes import roll, rounds
from games.services.common.refusals import Refused
from games.services.moderation import sanctions
from games.services.people import players
from games.services.storage import store
from tests.support.classes import class_of, play_round, tables
from tests.support.matches import guest, waiting_match

TAKES_A_LOCK = re.compile(r"^(UPDATE|DELETE|INSERT)|FOR (NO KEY )?UPDATE|pg_advisory")


def posting(who, path, **fields):
    def prepare(scene):
        client = Client(SERVER_NAME="localhost", headers={"Accept": "application/json"})
        if who:
            client.force_login(getattr(scene, who))

        def send():
            answer = client.post(path.format(**vars(scene)), {"member": scene.member.pk, **fields})
            assert answer.status_code < 500, answer.text

        return send

    return prepare


def ending(scene):
    Match.objects.filter(classroom=scene.classroom).update(host_token="test", stop_reason="owner")
    return lambda: store.end_if_stopped("test", scene.table.code)


ALWAYS = {
    "child deletes everything": posting("child", "/accounts/delete/"),
    "owner deletes everything": posting("owner", "/accounts/delete/"),
    "delete the class": posting("owner", "/c/{classroom}/delete/"),
    "remove": posting("owner", "/c/{classroom}/remove/"),
    "rename": posting("owner", "/c/{classroom}/rename/", name="Sam"),
    "next player": posting("child", "/accounts/next-player/"),
    "child signs in": lambda scene: lambda: players.merge(scene.child, scene.other),
    "ban": lambda scene: lambda: sanctions.ban(scene.child, timedelta(1), "Rude"),
}
BETWEEN_ROUNDS = {
    "start": posting("owner", "/c/{classroom}/start/"),
    "practise": posting("child", "/c/{classroom}/practise/"),
    "join": posting(None, "/c/{classroom}/join/"),
    "second on the device": posting("child", "/c/{classroom}/join/", shared="on"),
    "start a table of her own": posting("child", "/m/{room}/start/"),
}
IN_A_ROUND = {
    "pause": posting("owner", "/c/{classroom}/pause/"),
    "end": posting("owner", "/c/{classroom}/end/"),
    "give up": posting("child", "/m/{table}/give-up/"),
    "choose an animal": posting("child", "/animal/", animal="pig"),
    "the table ends": ending,
}


def set_the_scene(in_a_round):
    classroom = class_of(2)
    if in_a_round:
        rounds.start(classroom, classroom.owner)
    else:
        play_round(classroom)
    member = classroom.members.first()
    roll.join(classroom, other := guest("Late"))
    rounds.practise(classroom, other)
    return SimpleNamespace(
        classroom=classroom,
        owner=classroom.owner,
        member=member,
        child=member.player,
        other=other,
        table=tables(classroom)[0],
        room=waiting_match(member.player, bots=1),
    )


class Runner:
    """A thread with a connection of its own, which waits for leave before each statement that takes a lock."""

    def __init__(self):
        self._thread = ThreadPoolExecutor(1)
        self._pid = self._thread.submit(lambda: _ask("SELECT pg_backend_pid()")).result()
        self._leave, self._halted = threading.Semaphore(0), threading.Event()

    def begin(self, action):
        def wait_for_leave(execute, sql, *more):
            if TAKES_A_LOCK.search(sql):
                self._halted.set()
                self._leave.acquire()
            return execute(sql, *more)

        def run():
            with connection.execute_wrapper(wait_for_leave):
                action()

        self._halted.clear()
        self.outcome = self._thread.submit(run)

    def step(self):
        if self._halted.is_set():
            self._halted.clear()
            self._leave.release()
        while not (self._halted.wait(0.003) or self.outcome.done() or self._is_blocked()):
            pass

    def _is_blocked(self):
        return _ask(f"SELECT pg_blocking_pids({self._pid})")


def _ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


def orphans():
    keys = (
        field for model in apps.get_models() for field in model._meta.fields if isinstance(field, models.ForeignKey)
    )
    return [
        str(key)
        for key in keys
        if not key.db_constraint
        and key.model.objects.exclude(**{key.name: None}).exclude(
            **{f"{key.name}__in": key.related_model.objects.all()}
        )
    ]


def main(in_a_round):
    own = IN_A_ROUND if in_a_round else BETWEEN_ROUNDS
    actions = ALWAYS | own
    pairs = [pair for pair in combinations_with_replacement(actions, 2) if in_a_round or own.keys() & set(pair)]
    clash(actions, pairs, lambda: set_the_scene(in_a_round))


def clash(actions, pairs, new_scene, is_sound=lambda scene: True):
    """Prints how many pairs were run, and what went wrong."""
    runners, faults = [Runner(), Runner()], []
    for pair in pairs:
        scene = new_scene()
        for runner, action in zip(runners, [actions[name](scene) for name in pair], strict=True):
            runner.begin(action)
        while not all(runner.outcome.done() for runner in runners):
            for runner in runners:
                runner.step()
        errors = [runner.outcome.exception() for runner in runners]
        faults += [f"{pair}: {error!r}" for error in errors if error and not isinstance(error, Refused)]
        faults += [] if is_sound(scene) else [f"{pair}: not sound"]
        # Or the site would fill up.
        Match.objects.update(status=Match.Status.ENDED)
    print(json.dumps({"pairs": len(pairs), "faults": faults + orphans()}))
