from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models.functions import Now

SILENCE = timedelta(seconds=15)


class ProcessQuerySet(models.QuerySet["Process"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gte=Now() - SILENCE)

    def players_online(self) -> set[int]:
        return {pk for ids in self.alive().values_list("online", flat=True) for pk in ids}


class Process(models.Model):
    """A running server's report of itself, from which the site knows its capacity and how many people are online."""

    token = models.CharField(max_length=32, primary_key=True)
    seen_at = models.DateTimeField()
    capacity = models.PositiveIntegerField()
    people = models.PositiveIntegerField()
    online = models.JSONField(default=list, help_text="The ids of those people who are players.")
    lease_until = models.DateTimeField(help_text="After this, its matches are free to take.")

    objects = ProcessQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "processes"

    def __str__(self) -> str:
        return self.token
