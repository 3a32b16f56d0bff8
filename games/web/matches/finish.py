"""A photo finish as a page or a picture shows it. Names and animals are the seats' own, as they are now."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.engine.photo_finish import Photo
from games.models import Match, Seat
from games.services.matches import access
from games.web.common import links

# A runner-up who is so far behind is drawn halfway down the track, so that the smallest gap still shows.
HALF_TRACK_MS = 150


class Runner(NamedTuple):
    seat: Seat
    stand_in: bool
    cheers: bool
    # Empty in Junior.
    time: str
    # The share of the track that it still had to go.
    behind: float

    def called(self, name: str) -> str:
        return _("A bot for %(name)s") % {"name": name} if self.stand_in else name


class Finish:
    def __init__(self, request: HttpRequest, match: Match, photo: Photo) -> None:
        self._photo, self._junior = photo, match.options.junior
        self.replay_path = f"{reverse('replay', args=[match.code])}?at={photo['seq']}"
        self.link = links.shareable(request, self.replay_path)
        # The match's own is drawn without reading its log.
        query = "" if photo == match.photo_finish else f"?at={photo['seq']}"
        self.picture_path = reverse("finish", args=[match.code]) + query
        self.is_open_to_all = access.is_open_to_all(match)
        # A chat keeps a preview and shows it to strangers, even one that was made from a player's own page.
        self.preview = links.shareable(request, self.picture_path) if self.is_open_to_all else ""

        seats, first = list(match.seats.all()), photo["lanes"][0]
        self.runners = []
        for lane in photo["lanes"]:
            gap_ms = lane["press_ms"] + lane["handicap_ms"] - first["press_ms"] - first["handicap_ms"]
            time = f"{lane['press_ms']} + {lane['handicap_ms']} ms" if lane["handicap_ms"] else f"{lane['press_ms']} ms"
            runner = Runner(
                seats[lane["seat"]],
                stand_in=lane.get("stand_in", False),
                cheers=lane is first or lane["seat"] in photo["winners"],
                time="" if self._junior else time,
                behind=gap_ms / (gap_ms + HALF_TRACK_MS),
            )
            self.runners.append(runner)

    def sentence(self, name_of: Callable[[Runner], str], quote: Callable[[str], str] = str) -> str:
        """static/js/pages/replays/finish.js says the same."""
        winners, gap_ms = self._photo["winners"], self._photo["margin_ms"]
        if len(winners) > 1:
            words = _("Too close to call: a tie!")
        elif not winners:
            words = _("%(name)s found the pair.")
        elif self._junior or not gap_ms:
            words = _("%(name)s won this race.")
        else:
            words = _("%(name)s beat %(other)s by %(gap)s ms.")
        return quote(words) % {"name": name_of(self.runners[0]), "other": name_of(self.runners[-1]), "gap": gap_ms}

    @property
    def html(self) -> str:
        def isolated(runner: Runner) -> str:
            return format_html("<bdi>{}</bdi>", runner.called(runner.seat.display_name))

        return mark_safe(self.sentence(isolated, escape))
