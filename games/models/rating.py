from django.db import models

from games.models.player import Player
from games.models.stored_options import game_choices

# Where openskill starts a newcomer, and how its scale becomes the points that players see.
FIRST_MU = 25.0
FIRST_SIGMA = FIRST_MU / 3
POINTS_A_MU = 40
PROVISIONAL_MATCHES = 10


class Rating(models.Model):
    """An account's skill at one game, from its first rated match. Only `games.services.storage.ratings` writes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=10, choices=game_choices)
    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_rating_a_game")]
        indexes = [models.Index(fields=["game", "-mu", "player"], name="rating_by_game")]

    def __str__(self) -> str:
        return f"{self.get_game_display()}: {self.points}"

    @property
    def points(self) -> int:
        return round(self.mu * POINTS_A_MU)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES
