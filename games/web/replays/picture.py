"""A photo finish as a PNG. templates/replays/finish.svg draws it, with the animals that the pages use."""

import json
import subprocess
import sys
import threading
from functools import cache, lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games.models.animals import Animal
from games.services.common.refusals import Refused
from games.web.matches.finish import Finish, Runner
from games.web.replays import lettering

PAINTER = Path(__file__).with_name("painter.py")
LONGEST_S = 10
# One is painted at a time. Each that waits holds a thread and a database connection.
MOST_IN_LINE = 4
KEPT = 64
# In the pixels of finish.svg.
TRACK_HEIGHT, TALLEST_LANE, SENTENCE_ROOM = 420, 260, 860
LINE_X, START_X = 1010, 90

_line, _easel = threading.BoundedSemaphore(MOST_IN_LINE), threading.Lock()


def png(finish: Finish) -> bytes:
    busy = _("Other pictures are being drawn. Please try again in a few seconds.")
    refusal = Refused("busy", busy, HTTPStatus.SERVICE_UNAVAILABLE, retry_after_s=5)
    if not _line.acquire(blocking=False):
        raise refusal
    try:
        with _easel:
            return _paint(svg(finish))
    except subprocess.TimeoutExpired as error:
        raise refusal from error
    finally:
        _line.release()


@lru_cache(KEPT)
def _paint(drawing: str) -> bytes:
    """Kept by all that it shows, so a name that has changed or gone is never served again."""
    command = [sys.executable, "-P", str(PAINTER), str(lettering.FONT)]
    return subprocess.run(command, input=drawing.encode(), stdout=subprocess.PIPE, timeout=LONGEST_S, check=True).stdout


def svg(finish: Finish) -> str:
    """In English for a reader whose script the font lacks."""
    texts = [_("Photo finish"), finish.sentence(_name), *map(_name, finish.runners)]
    with translation.override(translation.get_language() if all(map(lettering.writable, texts)) else "en"):
        return _svg(finish)


def _svg(finish: Finish) -> str:
    sentence = lettering.writable(finish.sentence(_name))
    context = {
        "lanes": [_lane(runner, index, len(finish.runners)) for index, runner in enumerate(finish.runners)],
        "sentence": sentence,
        "sentence_size": lettering.size_to_fit(sentence, SENTENCE_ROOM, 56),
        "wordmark": _static("img/wordmark.svg"),
        "colours": _artwork()["colours"],
    }
    return render_to_string("replays/finish.svg", context)


def _name(runner: Runner) -> str:
    """Somebody whose name the font cannot write goes by their animal."""
    seat = runner.seat
    animal = Animal(seat.face).label if seat.face in Animal.values else _(seat.face.title())
    return runner.called(lettering.writable(seat.display_name) or str(animal))


def _lane(runner: Runner, index: int, count: int) -> dict[str, Any]:
    seat, name, pitch = runner.seat, _name(runner), TRACK_HEIGHT / count
    size = min(pitch, TALLEST_LANE) * 0.84
    x = LINE_X - size * 0.9 - runner.behind * 280
    text_size = min(50, size * 0.6)
    # The name starts the lane, and the time runs just behind its animal.
    room = x - START_X - lettering.width_em(runner.time) * text_size - 60
    artwork = _artwork()
    return {
        "runner": runner,
        "name": name,
        "name_size": lettering.size_to_fit(name, room, text_size),
        "text_size": text_size,
        "top": pitch * index,
        "middle": pitch * (index + 0.5),
        "x": x,
        "scale": size / 100,
        "streak_y": size * 0.3,
        "streak_height": size * 0.12,
        "baseline": size * 0.14,
        "colour": artwork["colours"][f"seat-{seat.number}"],
        "figure": artwork["stand_ins" if runner.stand_in and seat.face in Animal.values else "faces"][seat.face],
    }


@cache
def _artwork() -> dict[str, dict[str, str]]:
    """scripts/build.js makes it of the pages' own drawings and colours."""
    return dict(json.loads(_static("bundles/artwork.json")))


@cache
def _static(name: str) -> str:
    return Path(settings.STATICFILES_DIRS[0], name).read_text(encoding="utf-8")
