from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from games.engine import bots
from games.engine.options import Entrant, Ghost
from games.engine.results import BaseResult
from games.models.animals import Animal, bot_face, nth_animal
from games.models.classroom import Member
from games.models.match import Match
from games.models.player import MAX_NAME_LENGTH, Player
from games.variants import GAMES

RESULT_COLUMNS = ("place", "snap_ms", "races_won", "mistakes", "best_ms", "typical_ms")
# The names of `games.engine.simulation.BOT_NAMES`, marked for translation; the core cannot import Django to do it.
TRANSLATED_BOT_NAMES = (
    gettext_noop("Otter"),
    gettext_noop("Heron"),
    gettext_noop("Badger"),
    gettext_noop("Fox"),
    gettext_noop("Robin"),
    gettext_noop("Hare"),
    gettext_noop("Owl"),
    gettext_noop("Seal"),
    gettext_noop("Mole"),
    gettext_noop("Wren"),
    gettext_noop("Frog"),
    gettext_noop("Swan"),
)


class Seat(models.Model):
    """An occupied seat. A bot's has no player; neither has an imported one, or one whose player has been deleted."""

    class Level(models.TextChoices):
        GENTLE = "gentle", _("Gentle")
        STEADY = "steady", _("Steady")
        QUICK = "quick", _("Quick")
        LIGHTNING = "lightning", _("Lightning")

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="seats")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="seats")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    animal = models.CharField(max_length=10, choices=Animal, blank=True, default="")
    bot_level = models.CharField(max_length=10, choices=Level, blank=True)
    handicap_ms = models.PositiveSmallIntegerField(default=0)
    held = models.BooleanField(default=False, help_text="Kept for somebody who has yet to come.")
    left = models.BooleanField(default=False)
    shared = models.BooleanField(default=False, help_text="Somebody else's, on the player's device.")
    sibling = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="shared_seats", help_text="That somebody, by card."
    )
    pauses = models.PositiveSmallIntegerField(default=0)
    looked_at = models.DateTimeField(null=True, blank=True, help_text="When its page last looked for other players.")
    earlier_wins = models.PositiveIntegerField(default=0, help_text="In this series of rematches.")

    # A ghost is a bot that presses as somebody once did.
    presses = models.JSONField(null=True, blank=True)
    ghost_of = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="ghosts")

    # Its result, written with the match's last event. What is searched or added up has a column of the same name.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    snap_ms = models.PositiveIntegerField("Snap time", null=True, blank=True)
    races_won = models.PositiveIntegerField(default=0)
    mistakes = models.PositiveIntegerField(default=0)
    best_ms = models.PositiveIntegerField(null=True, blank=True)
    typical_ms = models.PositiveIntegerField(null=True, blank=True)
    stored_result = models.JSONField(default=dict, help_text="The other fields of its game's result.")
    closest_race = models.JSONField(null=True, blank=True, help_text="{} if it had none. Null until that is known.")

    rating_change = models.SmallIntegerField(null=True, blank=True, help_text="Empty if the seat was not rated.")
    rating_after = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_occupant_a_seat")]
        indexes = [models.Index(fields=["player"], condition=models.Q(held=True), name="seat_kept_for")]

    def __str__(self) -> str:
        return self.name

    @property
    def person_id(self) -> int | None:
        """Who played it, where `player` is whose device it was."""
        return self.sibling_id if self.shared else self.player_id

    @property
    def is_bot(self) -> bool:
        return bool(self.bot_level)

    @property
    def is_ghost(self) -> bool:
        return self.presses is not None

    @property
    def plays_as(self) -> bots.Level | bots.Recording:
        """For a bot."""
        return bots.LEVELS[self.bot_level] if self.presses is None else bots.Recording(dict(self.presses))

    @property
    def display_name(self) -> str:
        translated = self.is_bot and not self.ghost_of_id and self.name in TRANSLATED_BOT_NAMES
        return gettext(self.name) if translated else self.name

    @property
    def face(self) -> str:
        """A seat without an animal gets its player's usual one."""
        if self.is_bot:
            return self.animal or bot_face(self.name, self.number)
        if self.player_id and not self.shared:
            return self.animal or nth_animal(self.player_id)
        return self.animal or nth_animal((self.player_id or 0) + self.number)

    @property
    def result(self) -> BaseResult:
        return self.result_in(self.match.game)

    def result_in(self, game: str) -> BaseResult:
        """For a seat that was read without its match."""
        columns = {name: getattr(self, name) for name in RESULT_COLUMNS}
        return msgspec.convert(self.stored_result | columns, GAMES[game].result)

    @staticmethod
    def fields_for(result: BaseResult) -> dict[str, Any]:
        rest = msgspec.structs.asdict(result)
        return {name: rest.pop(name, None) for name in RESULT_COLUMNS} | {"stored_result": rest}

    @property
    def won(self) -> bool:
        """A lone player comes first, and has beaten nobody."""
        return self.place == 1 and self.match.size > 1

    @property
    def wins(self) -> int:
        return self.earlier_wins + self.won

    @property
    def entrant(self) -> Entrant:
        return (Ghost if self.is_ghost else Entrant)(self.name, self.is_bot, self.handicap_ms)
