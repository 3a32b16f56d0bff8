from django.db import models


class DailyRun(models.Model):
    """Drawn by chance when it is first asked for, so nobody can work it out, and it is the same in every process."""

    day = models.DateField(primary_key=True)
    run = models.JSONField()

    def __str__(self) -> str:
        return str(self.day)
