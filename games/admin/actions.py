"""Admin actions that are written for one row. They are the only way in which the admin changes anything."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse

from games.models import Player
from games.services.refusals import Refused

MAX_IN_BULK = 100

# Why this person cannot act on this row now, or "".
Obstacle = Callable[[Player, Any], str]


class Done(NamedTuple):
    # For the history and for whoever did it.
    message: str
    level: int = messages.SUCCESS
    # In place of the way back.
    response: HttpResponse | None = None


@dataclass
class RowAction:
    function: Callable[..., Done]
    description: str
    permission: str
    obstacle: Obstacle
    confirm: str
    form: type[forms.Form]
    do_not_call_in_templates = True

    def __post_init__(self) -> None:
        self.__name__ = self.slug = self.function.__name__
        admin.action(self, description=self.description, permissions=[self.permission])

    def check(self, request: HttpRequest, row: models.Model) -> None:
        if obstacle := self.obstacle(staff(request), row):
            raise Refused("not_possible", obstacle)

    def run(self, request: HttpRequest, row: models.Model, **fields: Any) -> Done:
        """Act and write the history, both or neither."""
        self.check(request, row)
        # Reading a long log inside a transaction would hold up every table on SQLite.
        with nullcontext() if self.permission == "view" else transaction.atomic():
            pk = row.pk
            done = self.function(request, row, **fields)
            row.pk = pk
            kind = DELETION if self.permission == "erase" else CHANGE
            LogEntry.objects.log_actions(staff(request).pk, [row], kind, done.message)
        return done

    def __call__(self, model_admin: Any, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        """As a list's action: do what can be done, and say what could not."""
        rows = list(queryset[: MAX_IN_BULK + 1])
        if len(rows) > MAX_IN_BULK:
            messages.error(request, f"Nothing was done: choose {MAX_IN_BULK} or fewer at a time.")
            return
        by_outcome: dict[Done, list[str]] = {}
        for row in rows:
            try:
                done = self.run(request, row)
            except Refused as refusal:
                done = Done(refusal.message, messages.ERROR)
            by_outcome.setdefault(done, []).append(str(row))
        for done, names in by_outcome.items():
            messages.add_message(request, done.level, f"{', '.join(names)}: {done.message}")


def row_action(
    description: str,
    *,
    obstacle: Obstacle,
    permission: str = "moderate",
    confirm: str = "",
    form: type[forms.Form] = forms.Form,
) -> Callable[[Callable[..., Done]], RowAction]:
    """Like `admin.action`, for a `function(request, row, **cleaned_data)`, whose name is the action's slug.

    With `confirm`, the row's button leads to a page that shows that text and the `form`. Without, it acts at once.
    """
    return lambda function: RowAction(function, description, permission, obstacle, confirm, form)


def staff(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user
