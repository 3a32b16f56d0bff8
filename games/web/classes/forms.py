"""The forms of a class. Every field may be left out, and then takes its default."""

from collections.abc import Mapping
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Classroom
from games.models.club import MAX_TITLE_LENGTH
from games.services.classes.rounds import MAX_ROUNDS, MOST_PLANNED
from games.services.decks.shelf import Shelf
from games.services.people.names import MAX_TYPED_LENGTH, tidy_name
from games.services.people.rudeness import is_rude
from games.variants import PRESETS
from games.web.common.fields import AnimalField, NameField, SwitchField
from games.web.matches.forms import MAX_ID, NewMatchForm
from games.web.matches.options_form import preset_choices

USUAL_ROUNDS = 3
# Any other can go on for an hour.
TIMED = [name for name, options in PRESETS.items() if options.longest_ms()]


class TitleField(forms.CharField):
    def __init__(self, *, required: bool = False) -> None:
        super().__init__(label=_("Name of the class"), max_length=MAX_TITLE_LENGTH, required=required)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        title = typed if len(typed) > MAX_TYPED_LENGTH else tidy_name(typed)
        if len(title) <= MAX_TITLE_LENGTH and is_rude(title):
            raise forms.ValidationError(_("That name could upset someone. Please pick another."))
        return title


class NewClassForm(NewMatchForm):
    """The fields of a new table that make sense for many, and three of its own."""

    usual_preset = "one_pile"
    KEPT: tuple[str, ...] = ("name", "once", "preset", "tables", "deck", "pairs", "pace_ms", "rounds", "names", "title")

    preset = forms.ChoiceField(
        label=_("Kind of game"),
        choices=preset_choices(sorted(TIMED, key=lambda name: not PRESETS[name].game.has_facts)),
        initial=usual_preset,
        required=False,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=MOST_PLANNED, initial=USUAL_ROUNDS, required=False
    )
    names = forms.ChoiceField(
        label=_("Names"), choices=Classroom.Names.choices, initial=Classroom.Names.MADE_UP, required=False
    )
    title = TitleField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: self.fields[name] for name in self.KEPT}

    @classmethod
    def asked_for(cls, query: Mapping[str, Any], shelf: Shelf) -> Self:
        form = super().asked_for(query, shelf)
        if query.get("preset") in TIMED:
            form.initial["preset"] = query["preset"]
        return form

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data["options"] = self._options(dict.fromkeys(self.base_fields) | data)
            data["preset"] = data["preset"] or self.usual_preset
            data["rounds"] = data["rounds"] or USUAL_ROUNDS
            data["names"] = data["names"] or Classroom.Names.MADE_UP
        return data


class DeckForm(NewClassForm):
    KEPT = ("tables", "deck")

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data


class TitleForm(forms.Form):
    title = TitleField()


class JoinLessonForm(forms.Form):
    member = forms.IntegerField(label=_("Player"), min_value=1, max_value=MAX_ID, required=False)
    shared = SwitchField()


class JoinClassForm(forms.Form):
    name = NameField()
    animal = AnimalField()
    shared = SwitchField()


class StartForm(forms.Form):
    dwell = SwitchField()
    round = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS + 1, required=False)
    deck = forms.CharField(label=_("Deck"), max_length=64, required=False)


class MemberForm(forms.Form):
    member = forms.IntegerField(label=_("Player"), min_value=1, max_value=MAX_ID)


class RenameForm(MemberForm):
    # The owner knows the children's names better than a filter does.
    name = NameField(filtered=False)
