from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import AnimalField


class AnimalForm(forms.Form):
    animal = AnimalField(required=True)
    occupant = forms.IntegerField(label=_("Player"), min_value=1, max_value=2**63 - 1, required=False)
