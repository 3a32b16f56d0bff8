"""A tool is one thing that staff can do to one row. It is the only way in which the admin changes anything."""

from contextlib import nullcontext
from typing import Any, Generic, NamedTuple, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse

from games.models import Player
from games.services.refusals import Refused

Row = TypeVar("Row", bound=models.Model)


class Done(NamedTuple):
    # For the history and for whoever did it.
    message: str
    level: int = messages.SUCCESS
    # In place of the way back.
    response: HttpResponse | None = None


class Tool(Generic[Row]):
    slug: str
    label: str
    icon: str
    # Which of Django's rights to the model it takes: "view", "change" or "delete".
    right = "change"
    # A tool that has an explanation shows it, with its form, before it acts.
    explanation = ""
    form_class: type[forms.Form] = forms.Form
    is_drastic = False
    in_bulk = False
    leads_to_list = False

    def is_for(self, user: Player, model: type[Row]) -> bool:
        return user.has_perm(f"{model._meta.app_label}.{self.right}_{model._meta.model_name}")

    def obstacle(self, user: Player, row: Row) -> str:
        """Why it cannot be used on this row now, if there is a reason."""
        return ""

    def initial(self, row: Row) -> dict[str, Any]:
        return {}

    def act(self, request: HttpRequest, row: Row, fields: dict[str, Any]) -> Done:
        raise NotImplementedError

    def use(self, request: HttpRequest, row: Row, fields: dict[str, Any]) -> Done:
        """Act and write the history, both or neither."""
        user = staff(request)
        if obstacle := self.obstacle(user, row):
            raise Refused("not_possible", obstacle)
        # Reading a long log inside a transaction would hold up every table on SQLite.
        with nullcontext() if self.right == "view" else transaction.atomic():
            pk = row.pk
            done = self.act(request, row, fields)
            row.pk = pk
            kind = DELETION if self.right == "delete" else CHANGE
            LogEntry.objects.log_actions(user.pk, [row], kind, done.message)
        return done


def staff(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user
