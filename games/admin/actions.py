"""Admin actions that are written for one row. They are the only way in which the admin changes anything."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import Player
from games.services.common import locks
from games.services.common.refusals import Refused
from games.services.retention import lots
from games.services.retention.lots import Lot

MAX_IN_BULK = 100
SECOND_TAP_WITHIN = timedelta(seconds=10)
GONE = "That is not here any more."

# Why this person cannot act on this row now, or "".
Obstacle = Callable[[Player, Any], str]


class Done(NamedTuple):
    # For the history and for whoever did it.
    message: str
    level: int = messages.SUCCESS
    # In place of the way back.
    response: HttpResponse | None = None
    # False keeps it out of the history.
    is_news: bool = True


@dataclass
class RowAction:
    function: Callable[..., Done]
    description: str
    permission: str
    obstacle: Obstacle
    confirm: str
    form: type[forms.Form]
    erases: Callable[[Any], list[Lot]]
    do_not_call_in_templates = True

    def __post_init__(self) -> None:
        self.__name__ = self.slug = self.function.__name__
        admin.action(self, description=self.description, permissions=[self.permission])

    def check(self, request: HttpRequest, row: models.Model) -> None:
        if obstacle := self.obstacle(staff(request), row):
            raise Refused("not_possible", obstacle)

    def run(self, request: HttpRequest, row: models.Model, **fields: Any) -> Done:
        """Act and write the history. A change does both or neither."""
        # In one transaction, reading a long log or erasing a class would hold up every table on SQLite.
        if is_slow := self.permission in ("view", "erase"):
            self.check(request, row)
            lots.erase_all(self.erases(row))
            done = self.function(request, row, **fields)
        with transaction.atomic():
            if not is_slow:
                row = _locked(row)
                self.check(request, row)
                pk = row.pk
                done = self.function(request, row, **fields)
                row.pk = pk
            if done.is_news and done.message != just_did(request, row):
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
    erases: Callable[[Any], list[Lot]] = lambda row: [],
) -> Callable[[Callable[..., Done]], RowAction]:
    """Like `admin.action`, for a `function(request, row, **cleaned_data)`, whose name is the action's slug.

    With `confirm`, the row's button leads to a page that shows that text and the `form`. Without, it acts at once.
    That page counts what it `erases`, which goes before the function is called.
    """
    return lambda function: RowAction(function, description, permission, obstacle, confirm, form, erases)


def staff(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def just_did(request: HttpRequest, row: models.Model) -> str:
    """The last thing that happened to this row, if this person did it a moment ago."""
    last = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(row),
        object_id=str(row.pk),
        action_time__gt=timezone.now() - SECOND_TAP_WITHIN,
    ).first()
    return last.change_message if last and last.user_id == request.user.pk else ""


def _locked(row: models.Model) -> models.Model:
    """As it is now. Two taps, or two moderators, are served one after the other."""
    if isinstance(row, Player):
        return locks.player_with_all_theirs(row)
    if fresh := type(row)._default_manager.select_for_update(no_key=True).filter(pk=row.pk).first():
        return fresh
    raise Refused("not_found", GONE)
